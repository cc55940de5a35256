"""The pages of `grade review`."""
