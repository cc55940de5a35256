"""Lets a check use objects that stay in the guest, through handles. Start at `steps.py`."""
