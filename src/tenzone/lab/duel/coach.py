"""Hints and the review of a solo duel, for every front end.

Only `hint` and `review` load the solver. They take and give values that can be pickled, so that a
server can call them in another process.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tenzone.core import events as ev
from tenzone.core.lines import Line, detail
from tenzone.core.log import Log
from tenzone.core.messages import aside
from tenzone.core.move import Move
from tenzone.core.state import AnyState
from tenzone.rules.duel import events as duel
from tenzone.rules.duel import offers
from tenzone.rules.duel.state import DuelState
from tenzone.wording.message import Message, Percent, row, say

if TYPE_CHECKING:
    from tenzone.lab.duel.solver import Budget

DIGITS = 2
UNSEEN = 0.5 / 10.0 ** (DIGITS + 2)
"""A difference that would be printed as 0. A choice that costs less counts as a best one."""

Hint = list[tuple[Move, float]]
"""Each legal move, with the chance of winning by best play after it. The best comes first."""


class Decision(NamedTuple):
    state: DuelState
    """Just before the choice."""
    who: str
    move: Move
    after: DuelState | None = None
    """Where the dice then led: to the next choice, or to the end. None while dice are owed, or if
    the master stepped in before they fell."""


class Verdict(NamedTuple):
    round: int
    move: Move
    roll: int | None
    """The total that was kept or rerolled."""
    chance: float
    best: Move
    best_chance: float
    luck: float | None
    """What the dice, the computer's included, then added to `chance`."""

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def was_best(self) -> bool:
        return self.cost < UNSEEN


class Row(NamedTuple):
    """A verdict's cells, under `HEADINGS`. Each is a value that a Teller can say."""

    round: int
    move: Message
    chance: Percent
    best: object
    cost: object
    luck: object


HEADINGS = (
    say("Round"),
    say("Your choice"),
    say("Chance of winning"),
    say("Best choice"),
    say("Cost of the choice"),
    say("What the dice did"),
)
CAVEAT = say("Each chance of winning assumes best play from then on.")


def decisions(log: Log[AnyState]) -> list[Decision]:
    """What the person of a duel chose against the computer, in order.

    Posts that were taken back don't count, nor do the moves made for a skipped fighter.
    """
    made: list[Decision] = []
    unsettled = False
    before: dict[int, AnyState] = {}

    def settle(after: DuelState) -> None:
        if unsettled:
            made[-1] = made[-1]._replace(after=after)

    state = log.pages[0].state
    if not isinstance(state, DuelState):
        return []
    for page in log.pages[1:]:
        stands, skipped = page.entry.number not in log.undone, False
        before[page.entry.number] = state
        for event in page.entry.events:
            if isinstance(event, ev.Undone):
                state = before[page.entry.number] = before[event.post]
                continue
            assert isinstance(state, DuelState)
            skipped = skipped or isinstance(event, ev.Skipped)
            if stands and (skipped or _steps_in(event)):
                unsettled = False
            if stands and not skipped and (decision := _decision(state, event)):
                settle(state)
                made.append(decision)
                unsettled = True
            state = event.record(state)
        state = page.state
        if stands and not state.queue and isinstance(state, DuelState):
            settle(state)
            unsettled = False
    return made


def _steps_in(event: ev.Event) -> bool:
    match event:
        case ev.Ended(cause=cause):
            return cause != "fought"
        case ev.Left(how=how):
            return how not in ("dead", "fainted", "fled")
    return isinstance(event, ev.Edited)


def _decision(state: DuelState, event: ev.Event) -> Decision | None:
    match event:
        case duel.Chose(who, choice):
            name = choice.action
        case duel.Rerolled(who):
            name = "reroll"
        case duel.Kept(who):
            name = "keep"
        case _:
            return None
    solo = state[who].is_person and not state.opponent(who).is_person
    return Decision(state, who, offers.BUTTONS[name].move) if solo else None


def hint(state: DuelState, budget: "Budget | None" = None) -> Hint:
    """Empty if no choice is awaited. Raises Mistake if the duel can't be solved in the budget."""
    from tenzone.lab.duel.solver import BUDGET, options

    return options(state, budget or BUDGET)


def review(made: Sequence[Decision], budget: "Budget | None" = None) -> list[Verdict]:
    """Raises Mistake if the duel can't be solved in the budget."""
    return [_verdict(decision, budget) for decision in made]


def _verdict(decision: Decision, budget: "Budget | None") -> Verdict:
    state, who, move, after = decision
    options = hint(state, budget)
    chance = next(chance for option, chance in options if type(option) is type(move))
    choice = state.choices.get(who)
    roll = choice.throws[-1].total if choice else None
    luck = None if after is None else _prospect(after, who, budget) - chance
    return Verdict(state.round, move, roll, chance, *options[0], luck)


def _prospect(state: DuelState, who: str, budget: "Budget | None") -> float:
    return float(state.winner == state[who].side) if state.over else hint(state, budget)[0][1]


def hint_lines(options: Hint) -> list[Line]:
    best = max((chance for _, chance in options), default=0.0)
    return [
        Line(CAVEAT),
        *(
            Line(_with_chance(move, chance), detail=True, strong=best - chance < UNSEEN)
            for move, chance in options
        ),
    ]


def row_of(verdict: Verdict) -> Row:
    """`best` and `cost` are empty for a best choice, so that the mistakes stand out."""
    return Row(
        verdict.round,
        _chosen(verdict),
        Percent(verdict.chance, DIGITS),
        "" if verdict.was_best else _with_chance(verdict.best, verdict.best_chance),
        "" if verdict.was_best else _signed(-verdict.cost),
        "" if verdict.luck is None else _signed(verdict.luck),
    )


def summary(verdicts: Sequence[Verdict]) -> list[Line]:
    if not verdicts:
        return [Line(say("There is no choice to review."))]
    count = say(
        "Best choices: {best} of {made}.",
        best=sum(verdict.was_best for verdict in verdicts),
        made=len(verdicts),
    )
    balance = say(
        "Your chance began at {start}. Your choices moved it by {choices}, and the dice by {dice}.",
        start=Percent(verdicts[0].best_chance, DIGITS),
        choices=_signed(-sum(verdict.cost for verdict in verdicts)),
        dice=_signed(sum(verdict.luck or 0 for verdict in verdicts)),
    )
    lines = [Line(count, strong=True), Line(balance)]
    if not (worst := max(verdicts, key=lambda verdict: verdict.cost)).was_best:
        mistake = say(
            "The costliest mistake was in round {round}: {move} gave {chance}, "
            "and {best} would have given {best_chance}.",
            round=worst.round,
            move=_chosen(worst),
            chance=Percent(worst.chance, DIGITS),
            best=offers.label(worst.best),
            best_chance=Percent(worst.best_chance, DIGITS),
        )
        lines.append(Line(mistake))
    return [*lines, detail(CAVEAT)]


def _chosen(verdict: Verdict) -> Message:
    label = offers.label(verdict.move)
    return label if verdict.roll is None else aside(label, verdict.roll)


def _with_chance(move: Move, chance: float) -> Message:
    return row([offers.label(move), Percent(chance, DIGITS)], " ")


def _signed(change: float) -> Message:
    sign = "" if abs(change) < UNSEEN else "+" if change > 0 else "−"
    return row([sign, Percent(abs(change), DIGITS)], "")
