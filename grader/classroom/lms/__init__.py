"""Reads the downloads and exports of each system that classes come from. See `systems`."""
