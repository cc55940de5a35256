"""Runs one loaded program, the student's or the solution, and words its values and crashes."""
