"""The words in which checks are written, a file for each."""
