"""Techniques with effects, for every system that has them.

`docs/masters/effects.md` gives the rules.
A system calls these from its own steps. For one use of a row, in this order:

    aim, must_be_allowed, costs, pay     before any dice
    added, with_parts                    in its sums
    end_on(who, "attack"), used          once the attack is made, or the row used
    scaled, hit; or stopped              once it lands, or is kept out

and `start_turn` and `end_turn` around each turn. With a row and a fighter that use none of this,
they add no event and no step, so such a fight is stored as it would be without them.
"""

from tenzone.core.effects import (
    applying,
    conditions,
    describing,
    estimates,
    events,
    formulas,
    linking,
    masters,
    turns,
)
from tenzone.core.effects.applying import adjust, after_takes, hit, scaled, stopped, used
from tenzone.core.effects.conditions import added, end_on, release, with_parts
from tenzone.core.effects.linking import Linker
from tenzone.core.effects.turns import end_turn, start_turn
from tenzone.core.effects.using import (
    aim,
    costs,
    hindrance,
    must_be_allowed,
    must_be_free,
    must_be_ready,
    must_cover,
    pay,
    uses_left,
    ways,
)

STORED = (
    *events.STORED,
    applying.Apply,
    turns.Tick,
    turns.CountDown,
    masters.MastersChange,
    masters.MastersGift,
)

__all__ = [
    "STORED", "Linker", "added", "adjust", "after_takes", "aim", "applying", "conditions", "costs",
    "describing", "end_on", "end_turn", "estimates", "events", "formulas", "hindrance", "hit",
    "linking", "masters", "must_be_allowed", "must_be_free", "must_be_ready", "must_cover", "pay",
    "release", "scaled", "start_turn", "stopped", "turns", "used", "uses_left", "ways",
    "with_parts",
]  # fmt: skip
