"""Adds up each town's rain."""

import csv

# Your code goes here.
