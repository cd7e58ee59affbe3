"""What `tenzone odds` prints of a dice expression."""

from decimal import Decimal
from fractions import Fraction

from tenzone.cli.console import print_json
from tenzone.odds.columns import written
from tenzone.odds.expressions import DiceOdds
from tenzone.telling.sentences import Translator


def show_dice(typed: str, against: str | None, json: bool, tell: Translator) -> None:
    report = DiceOdds.of(typed, against)
    if json:
        print_json(_as_json(report))
    else:
        print(written(report.section(), tell))


def _as_json(report: DiceOdds) -> dict[str, object]:
    """`exact` holds only what no cut has touched."""
    found = report.found
    chances, whole = found.chances(), found.whole
    left, at_least = whole, {}
    for total, weight in found.weights.items():
        if found.is_exact(total):
            at_least[str(total)] = _in_full(Fraction(left, whole))
        left -= weight
    exact: dict[str, object] = {} if found.cut_off else {"mean": _in_full(found.mean)}
    exact["distribution"] = {str(t): _in_full(p) for t, p in chances.items() if found.is_exact(t)}
    exact["at_least"] = at_least
    shown: dict[str, object] = {"expression": report.dice, "mean": float(found.mean)}
    if report.rival:
        rival, result = report.rival
        outcomes = {"win": result.win, "tie": result.tie, "lose": result.lose}
        shown |= {"against": rival} | {key: float(p) for key, p in outcomes.items()}
        if not result.cut_off:
            exact |= {key: _in_full(p) for key, p in outcomes.items()}
    return shown | {
        "cut_off": float(report.cut_off),
        "distribution": {str(total): float(chance) for total, chance in chances.items()},
        "exact": exact,
    }


def _in_full(fraction: Fraction) -> str:
    """As `str` would, but that refuses a number of more than 4,300 digits."""
    top, bottom = map(Decimal, fraction.as_integer_ratio())
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"
