"""Writes what is handed out: the student kit, an nbgrader course, a Gradescope autograder."""
