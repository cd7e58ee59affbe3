"""The parts of a system's “how to play”."""

from tenzone.core.guide import Guide, Point, last_side_wins

__all__ = ["Guide", "Point", "last_side_wins"]
