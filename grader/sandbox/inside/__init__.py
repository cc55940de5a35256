"""Runs in the guest and the fork server. Imports are relative, because `boot` renames us."""
