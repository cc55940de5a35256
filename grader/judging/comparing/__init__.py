"""Compares a whole program's runs with the solution's.

`target` holds what the solution did. `search` tries ways of running the student's program, and
`trial` judges each by its `ending`, its `draws`, its `products` and its screens. For
match="facts", `facts` reads the `screens` and asks three things of them:

1. `values`: does each thing that the solution works out have one place that is right in every run?
2. `outcomes`: do the screens differ wherever the solution's messages do, and the right way round?
3. `extras`: does anything else on them seem false?

Every rule yields a `Fault`. A fault that has a question holds the student, and any other fails the
check. A rule may fail a program only on what holds however the screen is read, and else it asks.
"""
