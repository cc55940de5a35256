"""Draws a flight of stairs."""

import turtle

RISE = 20
TREAD = 30

# Your code goes here.

turtle.done()
