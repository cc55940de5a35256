"""Works out the paint for one wall."""

import math

COVERAGE = 12  # square metres that one tin covers
PRICE = 18.95  # of one tin

### BEGIN SOLUTION
width = float(input("Width in metres: "))
height = float(input("Height in metres: "))
area = width * height
tins = math.ceil(area / COVERAGE)
print(f"Area: {area:.1f}")
print(f"Tins: {tins}")
print(f"Cost: ${tins * PRICE:.2f}")
### END SOLUTION
