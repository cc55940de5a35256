"""Holds the code that the readers of all exports share. It takes and returns bytes, not files."""
