"""The exact chances of one move, before any of its dice are rolled.

The referee's own steps are played on scratch scenes with chosen dice, so no rule is stated twice.
"""

from tenzone.lab.move_odds.asking import MoveOdds, of_moves, of_text

__all__ = ["MoveOdds", "of_moves", "of_text"]
