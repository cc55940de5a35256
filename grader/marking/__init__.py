"""Turns one submission into one result."""
