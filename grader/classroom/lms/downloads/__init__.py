"""Has what the readers of all systems' downloads share."""
