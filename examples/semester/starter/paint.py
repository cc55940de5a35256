"""Works out the paint for one wall."""

import math

COVERAGE = 12  # square metres that one tin covers
PRICE = 18.95  # of one tin

# Your code goes here.
