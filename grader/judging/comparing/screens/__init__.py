"""Reads the prints of a program as lines of tokens, and gathers the tokens into slots."""
