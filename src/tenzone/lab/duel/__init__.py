"""The duel alone is small enough to compile and to solve."""
