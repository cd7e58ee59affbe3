"""What the moves cost. The rules, their wording, the form and the computer all read it here."""

from tenzone.rules.wounds.state import Blow, Ninja

SOAK_NINDO = 1


def endure(blow: Blow) -> int:
    """In vitality, as are the others."""
    return 2 * blow.over


def recovery(ninja: Ninja) -> int:
    return ninja.wounds + 1


def push(points: int) -> int:
    return 2 * points
