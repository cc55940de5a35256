"""Runs and checks a student's program in their browser. Start at `requests.py`."""
