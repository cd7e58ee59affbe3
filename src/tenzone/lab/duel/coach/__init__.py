"""Hints and the review of a solo duel, for every front end."""

from tenzone.lab.duel.coach.history import Decision, decisions
from tenzone.lab.duel.coach.messages import HEADINGS, Row, hint_lines, row_of, summary
from tenzone.lab.duel.coach.verdicts import Verdict, hint, review

__all__ = [
    "HEADINGS",
    "Decision",
    "Row",
    "Verdict",
    "decisions",
    "hint",
    "hint_lines",
    "review",
    "row_of",
    "summary",
]
