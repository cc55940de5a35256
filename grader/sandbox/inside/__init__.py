"""Runs in the guest and the fork server. Imports are relative, as `boot` renames the package."""
