"""Runs on a student's own machine, behind check.py, pytest and a notebook's test cells."""
