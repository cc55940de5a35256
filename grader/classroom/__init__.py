"""Does what an instructor does with a class, such as grading. It returns data and never prints."""
