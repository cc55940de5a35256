"""What the systems' gradebook exports have in common. Bytes in and out."""
