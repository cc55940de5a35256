"""Compares what runs make besides text. `comparing/products.py` calls a comparer for each kind."""
