"""Judges what a student shows besides the due values and outcomes, if it seems to be false.

A student may add whatever they like, so most of this only raises a question. But "The sum of 5 and
8 is 8" is false for the answers 5 and 3, and must not pass on the strength of its result. It fails
where that sentence is the solution's.
"""
