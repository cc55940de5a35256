"""Helps those who write assignments, behind `grade new`, `grade verify` and `grade release`."""
