"""What a program's code uses, read from its syntax trees. Start at `survey.py`."""
