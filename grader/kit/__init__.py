"""What runs on a student's own machine: check.py, pytest and the notebook's test cells."""
