"""Has what `grade review` shows and does, apart from drawing its pages."""
