"""Objects stay in the guest, and a check holds handles. Start at `steps.py`, then `story.py`."""
