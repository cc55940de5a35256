"""Random turtle programs, and what Python's own turtle does for them.

With a display, `python tests/sandbox/turtle_moves.py N` prints that for the first N as JSON.
tests/golden/turtle.json was written so, by Python 3.11 under Xvfb.
"""

import json
import random
import sys

MOVES = """
    t.forward(N) t.forward(N) t.back(N) t.left(N) t.right(N) t.goto(N,N) t.goto((N,N)) t.setx(N)
    t.sety(N) t.setheading(N) t.home() t.circle(N) t.circle(N,N) t.circle(N,N,3) t.penup()
    t.pendown() t.pendown() t.setheading(t.towards(N,N)) t.forward(t.distance(N,N))
    t.goto(t.pos().rotate(N)*0.5) t.degrees(400) t.degrees() t.pencolor("red") t.color(0.2,0.4,1)
    t.pencolor("SlateBlue3") t.begin_fill() t.end_fill() t.fd(N);t.undo() t.circle(N);t.undo()
    t.lt(N);t.undo()
"""
MODES = ["", "", "", "turtle.mode('logo')", "turtle.setworldcoordinates(-90, -90, 90, 90)"]
REPORT = "print([round(one, 4) for one in (*t.pos(), t.heading())], t.color(), t.isdown())"


def program(seed):
    chance = random.Random(seed)
    mode = chance.choice(MODES)
    # In world coordinates, `degrees` turns the compass of Python's own turtle, which is a bug.
    usable = [move for move in MOVES.split() if not ("world" in mode and "degrees" in move)]
    moves = "\n".join(chance.choices(usable, k=12))
    numbered = "".join(str(chance.randint(-60, 120)) if c == "N" else c for c in moves)
    start = f"import turtle\nturtle.setup(620, 420)\n{mode}\nt = turtle.Turtle()"
    return f"{start}\nt.speed(0)\n{numbered}\n{REPORT}\n"


def with_tk(seed):
    """The last line that is printed, and the coloured lines and fills on the canvas."""
    import turtle

    screen, printed = turtle.Screen(), []
    screen.clear()
    screen.mode("standard")
    screen.delay(0)
    exec(program(seed), {"print": lambda *parts: printed.append(" ".join(map(str, parts)))})
    screen.turtles()[-1].hideturtle()
    canvas, marks = screen.getcanvas(), []
    for item in canvas.find_all():
        if canvas.type(item) != "image" and (colour := canvas.itemcget(item, "fill")):
            digits = bytes(part >> 8 for part in canvas.winfo_rgb(colour)).hex()
            points = [round(one * (-1) ** at, 1) for at, one in enumerate(canvas.coords(item))]
            marks.append([canvas.type(item), f"#{digits}", points])
    return printed[0], marks


if __name__ == "__main__":
    print(json.dumps([with_tk(seed) for seed in range(int(sys.argv[1]))], separators=",:"))
