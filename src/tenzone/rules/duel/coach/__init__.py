"""Hints and the review of a solo duel, for every front end."""

from tenzone.rules.duel.coach.history import Decision, decisions
from tenzone.rules.duel.coach.messages import HEADINGS, ReviewRow, hint_lines, row_of, summary
from tenzone.rules.duel.coach.reasons import advice
from tenzone.rules.duel.coach.verdicts import Verdict, hint, review

__all__ = [
    "HEADINGS", "Decision", "ReviewRow", "Verdict", "advice", "decisions", "hint", "hint_lines",
    "review", "row_of", "summary",
]  # fmt: skip
