"""Talks to a running program, and words what was on its screen."""
