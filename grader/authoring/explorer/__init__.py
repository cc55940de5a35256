"""Finds cases for a solution by running it thousands of times.

This package is sent into a guest, so it needs only the standard library and imports nothing else
of the grader's. `entry.py` is its start. Each of these folders imports only those below it:

- `search/` runs new cases until they reach all that they can, and chooses a few of them.
- `inputs/` works out from the code which arguments, answers and files a case needs.
- `running/` runs the solution on one case, and records what it did.
- `usage/` reads from the code, without running it, what kind of value each input is.
- `values/` makes up the numbers, texts and collections.
"""
