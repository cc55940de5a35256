"""Finds new cases with the explorer, and tries them on programs as `agree` would."""
