"""Draws a flight of stairs."""

import turtle

RISE = 20
TREAD = 30

### BEGIN SOLUTION
for _ in range(int(input("Steps: "))):
    turtle.sety(turtle.ycor() + RISE)
    turtle.forward(TREAD)
turtle.sety(0)
turtle.home()
### END SOLUTION

turtle.done()
