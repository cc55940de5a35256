"""Compares a whole program's runs with the solution's.

`target` holds what the solution did. `search` tries ways of running the student's program, and
`trial` judges each by the course of the dialogue, the draws, the files and the screen. For
match="facts", `value_facts` and `word_facts` find the facts. Then `single_values`, `labels`,
`series` and `outcomes` look for them on the student's screen.
"""
