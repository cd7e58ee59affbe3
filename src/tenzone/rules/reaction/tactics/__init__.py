"""How the computer weighs a post. Its unit is the fighter: felling one is worth 1.

Everything here is a pure function of small hashable summaries, and is cached, since a simulation
meets the same positions again and again.

A fight is verified by replaying these choices, so they must be the same on every machine. That
rules out `sum`, `**` and `math.log` on floats, whose last digit depends on the Python or C library.
"""
