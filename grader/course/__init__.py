"""Finds a course and loads its assignments."""
