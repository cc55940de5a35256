"""Finds the outcomes of the solution, and judges what a student says in their place."""
