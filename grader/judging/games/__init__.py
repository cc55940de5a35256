"""Plays dice games and reads their screens. The rest of the engine knows no game."""
