"""Turns a folder, a zip or one file into submissions. It only reads, and runs nothing."""
