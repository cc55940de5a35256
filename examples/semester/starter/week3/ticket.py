ADULT = 12
CHILD = 5
GROUP = 40  # the most that any group pays

# Your code goes here.
