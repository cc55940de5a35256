"""The solution's recorded answers, and the stand-ins made from them."""
