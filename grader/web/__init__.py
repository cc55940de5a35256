"""Serves the pages of `grade review`."""
