"""Searches for cases by running the solution thousands of times.

This package is sent into a guest as a program, so it needs only the standard library, and imports
nothing else of the grader's. `entry.py` is its start.
"""
