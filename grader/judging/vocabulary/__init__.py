"""Holds the functions with which authors write checks, each in the file of its name."""
