"""Stores runs and decisions, and derives the marks that follow from them."""
