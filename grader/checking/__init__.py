"""Runs an assignment's checks on one program and words what they found."""
