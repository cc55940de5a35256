"""Holds the code that the readers of all systems' downloads share."""
