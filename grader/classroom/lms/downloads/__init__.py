"""What the systems' downloads have in common."""
