"""Records the solution's answers, and makes stand-ins from them."""
