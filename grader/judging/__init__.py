"""Judges one program by one check."""
