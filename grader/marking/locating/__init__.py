"""Finds the lines at which a student should look. It never has a say in a mark."""
