"""The duel alone is small enough to compile and to solve.

`kernel` plays it fast, `solver` gives its exact chances, and `coach` turns those into advice.
The first two load Numba, so import them only where they are needed.
"""
