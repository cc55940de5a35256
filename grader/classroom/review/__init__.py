"""What `grade review` shows and does, whatever draws its pages."""
