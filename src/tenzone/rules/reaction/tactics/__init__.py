"""How the computer weighs a post. Its unit is the fighter: felling one is worth 1.

Everything here is a pure function of small hashable summaries, and is cached, since a simulation
meets the same positions again and again.
"""
