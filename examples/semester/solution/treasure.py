"""Find the treasure that is buried along the beach."""

import random

LAST_SPOT = 20
DIGS = 4

### BEGIN SOLUTION
secret = random.randint(1, LAST_SPOT)
for _ in range(DIGS):
    spot = int(input("Where do you dig? "))
    if spot == secret:
        print("Gold!")
        break
    if spot < secret:
        print("Go east.")
    else:
        print("Go west.")
else:
    print(f"It was at {secret}.")
### END SOLUTION
