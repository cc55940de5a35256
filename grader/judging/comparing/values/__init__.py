"""Finds the values of the solution, and looks for each on the screens of a student."""
