"""Hints and verdicts in words."""

from collections.abc import Sequence
from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.duel import offers
from tenzone.rules.duel.coach.verdicts import DIGITS, TOO_SMALL, Hint, Verdict
from tenzone.sdk import Line, Message, Move, row, say


class ReviewRow(NamedTuple):
    """A verdict's cells, or their headings. Each is a value that a Translator can say."""

    round: object
    move: object
    chance: object
    best: object
    cost: object
    luck: object


HEADINGS = ReviewRow(
    say("Round"),
    say("Your choice"),
    say("Chance of winning"),
    say("Best choice"),
    say("Cost of the choice"),
    say("What the dice did"),
)


CAVEAT = say("Each chance of winning assumes best play from then on.")


def hint_lines(options: Hint) -> list[Line]:
    best = max((chance for _, chance in options), default=0.0)
    lines = [Line(CAVEAT)]
    for move, chance in options:
        lines.append(
            Line(_with_chance(move, chance), detail=True, strong=best - chance < TOO_SMALL)
        )
    return lines


def row_of(verdict: Verdict) -> ReviewRow:
    """`best` and `cost` are empty for a best choice, so that the mistakes stand out."""
    return ReviewRow(
        verdict.round,
        _chosen(verdict),
        sdk.Percent(verdict.chance, DIGITS),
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
        start=sdk.Percent(verdicts[0].best_chance, DIGITS),
        choices=_signed(-sum(verdict.cost for verdict in verdicts)),
        dice=_signed(sum(verdict.luck or 0 for verdict in verdicts)),
    )
    lines = [Line(count, strong=True)]
    if close := sum(not (verdict.was_best or verdict.was_mistake) for verdict in verdicts):
        lines.append(Line(say("Close to the best: {count}.", count=close)))
    lines.append(Line(balance))
    if (worst := max(verdicts, key=lambda verdict: verdict.cost)).was_mistake:
        mistake = say(
            "The costliest mistake was in round {round}: {move} gave {chance}, "
            "and {best} would have given {best_chance}.",
            round=worst.round,
            move=_chosen(worst),
            chance=sdk.Percent(worst.chance, DIGITS),
            best=offers.label(worst.best),
            best_chance=sdk.Percent(worst.best_chance, DIGITS),
        )
        lines.append(Line(mistake))
    return [*lines, sdk.detail(CAVEAT)]


def _chosen(verdict: Verdict) -> Message:
    label = say("Yield") if verdict.move is None else offers.label(verdict.move)
    return label if verdict.roll is None else sdk.aside(label, verdict.roll)


def _with_chance(move: Move, chance: float) -> Message:
    return row([offers.label(move), sdk.Percent(chance, DIGITS)], " ")


def _signed(change: float) -> Message:
    sign = "" if abs(change) < TOO_SMALL else "+" if change > 0 else "−"
    return row([sign, sdk.Percent(abs(change), DIGITS)], "")
