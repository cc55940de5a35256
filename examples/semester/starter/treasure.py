"""Find the treasure that is buried along the beach."""

import random

LAST_SPOT = 20
DIGS = 4

# Your code goes here.
