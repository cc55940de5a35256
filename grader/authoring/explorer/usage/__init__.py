"""Reads from the solution's code what kind of value each parameter and data file must be."""
