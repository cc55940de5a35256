"""Marks that last: stored runs and adjustments, and the marks that follow from them."""
