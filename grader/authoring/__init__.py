"""Tools for those who write assignments: `grade new` and `grade verify`."""
