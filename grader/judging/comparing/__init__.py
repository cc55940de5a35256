"""Compares a whole program's runs with the solution's.

`target` holds what the solution did. `search` tries ways of running the student's program, and
`trial` judges each by its `ending`, its `drawing`, its `products` and its screens. For
match="facts", `facts` reads the `screens` and judges their `values` and their `outcomes`.
"""
