"""Runs the solution, or a copy with a planted bug, on one case, and records what it did."""
