"""Runs new cases until they reach all that they can, and chooses a few of them for a check."""
