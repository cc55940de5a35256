"""What an instructor does: grade, adjust, undo, hand back. It returns data and never prints."""
