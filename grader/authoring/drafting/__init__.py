"""Writes an assignment from its solution alone, for `grade new --solution`."""
