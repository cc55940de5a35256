"""Has what the readers of all systems' exports share. It takes and returns bytes, not files."""
