"""The coach's work, as jobs for a `Worker`. What they solve is kept in the user's cache folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from tenzone.core.lines import Line
from tenzone.rules.duel import coach
from tenzone.rules.duel.budget import WEB_BUDGET, SolverLimits
from tenzone.rules.duel.state import DuelState


def solved_folder() -> Path:
    cache = os.environ.get("TENZONE_CACHE") or user_cache_path("tenzone", appauthor=False)
    return Path(cache) / "solved"


def prepare(state: DuelState) -> None:
    """Solves a duel before any hint is asked for. Raises Mistake if that would take long."""
    coach.hint(state, WEB_BUDGET, solved_folder())


def hint(state: DuelState, budget: SolverLimits = WEB_BUDGET) -> list[Line]:
    options = coach.hint(state, budget, solved_folder())
    return [*coach.advice(state, options), *coach.hint_lines(options)]


def review(
    made: Sequence[coach.Decision], budget: SolverLimits = WEB_BUDGET
) -> list[coach.Verdict]:
    return coach.review(made, budget, solved_folder())
