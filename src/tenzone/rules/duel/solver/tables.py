"""Solves a table within a budget, and keeps the last few. Only solving loads the compiler."""

from collections import OrderedDict
from pathlib import Path
from threading import Lock

from tenzone import sdk
from tenzone.rules.duel.budget import SolverLimits
from tenzone.rules.duel.solver import table_files
from tenzone.rules.duel.solver.chances import Floats, Seat
from tenzone.rules.duel.solver.lookahead import AT_ONCE
from tenzone.sdk import say

_KEPT = 6
_USUAL_SWEEPS = 14

_solved: OrderedDict[tuple[Seat, Seat], Floats] = OrderedDict()
_lock = Lock()


def table(
    us: Seat, them: Seat, fate: int, lanes: int, budget: SolverLimits, folder: Path | None = None
) -> Floats:
    """`blocks.table`, with at least this much fate and this many lanes. Raises Mistake.

    With a `folder`, it is looked for there before it is solved, and kept there after.
    """
    setting_up, each_sweep, megabytes = _estimate(us, them, fate, lanes)
    most_sweeps = int((budget.seconds - setting_up) / each_sweep)
    usual_sweeps = _USUAL_SWEEPS * (fate + 1) * us.life * them.life
    if megabytes > budget.megabytes or most_sweeps < usual_sweeps:
        raise _too_big()

    def serves(found: Floats) -> bool:
        return len(found) > fate and found.shape[-1] >= lanes

    with _lock:
        found = _solved.pop((us, them), None)
        if found is None or not serves(found):
            found = None
            while _solved and (len(_solved) >= _KEPT or _held() + megabytes > budget.megabytes):
                _solved.popitem(last=False)
            found = table_files.read(folder, us, them) if folder else None
        if found is None or not serves(found):
            found = _solve(us, them, fate, lanes, most_sweeps)
            if folder:
                table_files.write(folder, us, them, found)
        _solved[us, them] = found
        return found


def _solve(us: Seat, them: Seat, fate: int, lanes: int, most_sweeps: int) -> Floats:
    from tenzone.rules.duel.solver import blocks, settling

    try:
        return blocks.table(us, them, fate, lanes, most_sweeps)
    except settling.Unsettled:
        raise _too_big() from None


def _too_big() -> sdk.Mistake:
    return sdk.Mistake(say("This duel is too big to solve exactly. Use tenzone simulate instead."))


def _held() -> float:
    return sum(solved.nbytes for solved in _solved.values()) / 1e6


def _estimate(us: Seat, them: Seat, fate: int, lanes: int) -> tuple[float, float, float]:
    """A table's cost, from its size: seconds for all but the sweeps, for one sweep, and peak MB."""
    count, plane = (us.life + 1) * (them.life + 1), (us.top + 1) * (them.top + 1) * lanes
    our_totals, their_totals = (s.highest("attack") + s.highest("defend") for s in (us, them))
    our_rolls, their_rolls = _rolls(us), _rolls(them)
    our_costs, their_costs = (sum(_costs(s, a) for a in ("attack", "defend")) for s in (us, them))
    kinds = our_totals if fate else our_costs
    lives = us.life + them.life
    wounds = min(lives, their_totals + our_totals) * their_costs
    terms = our_rolls + their_rolls + kinds if fate else 2 * our_costs * their_costs // 3
    each_sweep = 5e-6 + plane * (terms + us.top + them.top) * 1.0e-10
    each_block = 2e-4 + plane * (kinds * (wounds / 25 + 20) + 10 * lives) * 1.0e-10
    pairing = lives * kinds * our_totals * them.top * 5e-10
    sides = [sum(die.sides for die in s.dice("defend") + s.dice("attack")) for s in (us, them)]
    throwing = (sides[0] * our_totals * us.top + sides[1] * their_totals * them.top) * 5e-9
    looking = 0 if us.sheet.ai else (fate + 1) * our_rolls * their_rolls * 2e-8
    numbers = (
        plane * (count * (fate + 4 + 2 * bool(fate)) + 5 * kinds + lives + 40)
        + 4 * lives * kinds * (them.top + 1)
        + 4 * kinds * (our_totals + us.top + them.top)
        + 3 * (our_totals * us.top + their_totals * them.top)
        + (0 if us.sheet.ai else 8 * AT_ONCE * their_rolls)
    )
    setting_up = (fate + 1) * count * each_block + pairing + throwing + looking
    return setting_up, each_sweep, numbers * 8e-6


def _costs(seat: Seat, action: str) -> int:
    """How many different amounts of breath an action can cost, at most."""
    highest = [d.sides if seat.by_face or not d.explodes else seat.top for d in seat.dice(action)]
    return min(seat.top, max(highest) if action == "attack" else min(highest))


def _rolls(seat: Seat) -> int:
    """About how many different pairs of a total and a cost an attack or a defence can give."""
    spans = {"attack": min(seat.sheet.weapon, seat.top), "defend": _costs(seat, "defend")}
    return sum(seat.highest(action) * span for action, span in spans.items())
