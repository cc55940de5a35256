"""Finds what a program's code uses, from its syntax trees. Start at `survey.py`."""
