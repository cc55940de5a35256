"""Finds programs that share too much. Texts go in and pairs come out; nothing is run."""
