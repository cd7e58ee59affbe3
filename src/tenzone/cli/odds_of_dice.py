"""What `tenzone odds` prints of a dice expression."""

from decimal import Decimal
from fractions import Fraction

from tenzone.cli.bar_chart import bar_chart
from tenzone.cli.console import print_json
from tenzone.dice import Expression, parse
from tenzone.lab.odds import (
    Contest,
    Distribution,
    contest,
    cut_off_note,
    distribution,
    percent,
    rows,
)
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Teller
from tenzone.wording.message import say


def show_dice(typed: str, against: str | None, json: bool, tell: Teller) -> None:
    dice, rival = parse(typed), None if against is None else parse(against)
    found = distribution(dice)
    result = None if rival is None else contest(found, rival)
    if json:
        print_json(_as_json(dice, found, rival, result))
        return
    lines = [tell(say("{dice}: mean {mean}", dice=dice.text, mean=float(found.mean)))]
    lines += bar_chart(say("total"), rows(found), tell)
    if rival and result:
        outcome = say(
            "Against {dice}: higher {win}, equal {tie}, lower {lose}",
            dice=rival.text,
            win=percent(result.win),
            tie=percent(result.tie),
            lose=percent(result.lose),
        )
        lines.append(tell(outcome))
    if cut_off := _cut_off(found, result):
        lines.append(tell(cut_off_note(cut_off)))
    print("\n".join(map(harmless, lines)))


def _cut_off(found: Distribution, result: Contest | None) -> Fraction:
    return max(found.cut_off, result.cut_off) if result else found.cut_off


def _as_json(
    dice: Expression, found: Distribution, rival: Expression | None, result: Contest | None
) -> dict[str, object]:
    """`exact` holds only what no cut has touched."""
    chances, whole = found.chances(), found.whole
    left, at_least = whole, {}
    for total, weight in found.weights.items():
        if found.is_exact(total):
            at_least[str(total)] = _in_full(Fraction(left, whole))
        left -= weight
    exact: dict[str, object] = {} if found.cut_off else {"mean": _in_full(found.mean)}
    exact["distribution"] = {str(t): _in_full(p) for t, p in chances.items() if found.is_exact(t)}
    exact["at_least"] = at_least
    shown: dict[str, object] = {"expression": dice.text, "mean": float(found.mean)}
    if rival and result:
        outcomes = {"win": result.win, "tie": result.tie, "lose": result.lose}
        shown |= {"against": rival.text} | {key: float(p) for key, p in outcomes.items()}
        if not result.cut_off:
            exact |= {key: _in_full(p) for key, p in outcomes.items()}
    return shown | {
        "cut_off": float(_cut_off(found, result)),
        "distribution": {str(total): float(chance) for total, chance in chances.items()},
        "exact": exact,
    }


def _in_full(fraction: Fraction) -> str:
    """As `str` would, but that refuses a number of more than 4,300 digits."""
    top, bottom = map(Decimal, fraction.as_integer_ratio())
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"
