"""What makes one move better than another."""

from tenzone.rules.duel.solver.chances import Floats

AVERSION = 1e-9
"""What a loss counts against a win: only enough to choose between moves that win equally often."""


def merit(values: Floats) -> Floats:
    """What best play makes as great as it can."""
    return values[..., 0] - AVERSION * values[..., -1]
