"""Marks that last, and their way into an LMS or nbgrader."""
