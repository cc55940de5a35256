"""Reads screens: text in, data out."""
