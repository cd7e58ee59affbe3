"""Hints and reviews in the terminal. Another process solves the duel while the player reads."""

from collections.abc import Callable, Sequence
from typing import ParamSpec, TypeVar

from tenzone.cli.play.keyboard import is_terminal
from tenzone.core.lines import Line
from tenzone.lab.solo_duel import jobs
from tenzone.lab.worker import Worker
from tenzone.rules.duel import coach
from tenzone.rules.duel.budget import BUDGET
from tenzone.rules.duel.state import DuelState

P = ParamSpec("P")
T = TypeVar("T")
_A_DAY = 24 * 3_600


class Coach:
    """`hint` and `review` raise Mistake for a duel that is too big to solve."""

    def __init__(self) -> None:
        # A pipe never stops to think, so nothing could be solved ahead of it. A person who is
        # tired of waiting has Ctrl+C.
        self._worker = Worker(seconds=_A_DAY) if is_terminal() else None

    def prepare(self, state: DuelState) -> None:
        if self._worker:
            self._worker.start(jobs.prepare, state)

    def has_prepared(self, state: DuelState) -> bool:
        return self._worker is not None and self._worker.has_done(jobs.prepare, state)

    def hint(self, state: DuelState) -> list[Line]:
        return self._run(jobs.hint, state, BUDGET)

    def review(self, made: Sequence[coach.Decision]) -> list[coach.Verdict]:
        return self._run(jobs.review, made, BUDGET)

    def _run(self, job: Callable[P, T], *values: P.args, **named: P.kwargs) -> T:
        return self._worker.run(job, *values, **named) if self._worker else job(*values, **named)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
