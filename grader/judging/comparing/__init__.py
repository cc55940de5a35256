"""Compares a whole program's runs with the solution's.

`target` holds what the solution did. `search` tries ways of running the student's program, and
`trial` judges each by its `ending`, its `drawing`, its `files` and its screens.

For match="facts", `facts` judges the screens. `lines` reads the prints as tokens, and `slots`
gathers the tokens by their place in the wording. From the solution's come its `values` and its
`outcomes`. `finding`, `labels` and `value_faults` look for the values on the student's screens,
and `outcome_faults` for the outcomes.
"""
