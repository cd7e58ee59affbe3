"""True odds: of one roll, of one move, and of a whole fight."""
