"""Holds programs that open a student's file beside the solution's. Only a guest runs them."""
