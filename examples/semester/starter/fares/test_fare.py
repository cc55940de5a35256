"""Tests fare.py."""

import pytest
from fare import fare

# Your code goes here.
