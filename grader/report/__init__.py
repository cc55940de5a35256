"""Every report, drawn from the one result record."""
