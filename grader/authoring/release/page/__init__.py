"""Builds the students' page: the kit, Python and an editor in one HTML file."""
