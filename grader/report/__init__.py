"""Turns results into text, pages and files."""
