"""The solver's compiled loops. Every number of the rules comes to them as an argument.

"Our" fighter is the one who may choose, and "they" are always a computer. A value has one or two
lanes: our chance of winning, then theirs. A plane holds a value for each [their breath, our
breath], and a row holds one for each of their breaths but the fainted one.

Indices in inner loops are unsigned: a signed one might count from the end, which stops the
compiler from using vector instructions.
"""

import numpy as np
from numba import njit
from numpy import uint64 as u
from numpy.typing import NDArray

from tenzone.rules.duel.compiling import compiled
from tenzone.rules.duel.solver import merit
from tenzone.rules.duel.solver.merit import AVERSION

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Sparse = tuple[Ints, Ints, Floats]
"""Where each group's entries start, and each entry's index and weight."""

_compiled = compiled(merit, fastmath={"contract", "reassoc", "nsz", "nnan", "ninf"})


@_compiled
def spread(planes: Floats, exact: Floats, at_least: Floats, first: int, out: Floats) -> None:
    """For each kind of roll, the mean plane after a wound. `planes` go from dead to unhurt.

    The chances are by [damage, kind, their breath spent]. No damage is left out, and so are
    their breaths below `first`.
    """
    life, steps, width = planes.shape[0] - 1, planes.shape[1], planes.shape[2]
    costs = exact.shape[2]
    padded = np.empty((costs + steps) * width)
    size, start = u(max(0, steps - first) * width), u(first * width)
    for kind in range(out.shape[0]):
        for i in range(size):
            out[kind, start + i] = 0
    for damage in range(1, life + 1):
        chances = at_least if damage == life else exact
        for step in range(costs + steps):
            source, at = max(0, step - costs), u(step * width)
            for i in range(u(width)):
                padded[at + i] = planes[life - damage, source, i]
        for kind in range(out.shape[0]):
            for cost in range(costs):
                chance = chances[damage, kind, cost]
                if chance > 0:
                    at = u((costs + first - cost) * width)
                    for i in range(size):
                        out[kind, start + i] += chance * padded[at + i]


@_compiled
def mix(parts: Floats, habits: Floats, flown: Floats, first: int, out: Floats) -> None:
    """Weigh planes by [their action, kind], and lay them as rows by [our breath, kind]."""
    lanes, ours = u(out.shape[2] // (habits.shape[1] - 1)), u(out.shape[0])
    mixed = np.empty(parts.shape[2])
    for kind in range(parts.shape[1]):
        for step in range(1, habits.shape[1]):
            at = u(step) * ours * lanes
            attack, defend, rest = habits[0, step], habits[1, step], habits[2, step]
            for i in range(at, at + ours * lanes):
                mixed[i] = (
                    attack * parts[0, kind, i]
                    + defend * parts[1, kind, i]
                    + rest * parts[2, kind, i]
                )
            for lane in range(lanes):
                column, gone = u(step - 1) * lanes + lane, habits[3, step] * flown[lane]
                for row in range(ours):
                    out[row, first + kind, column] = mixed[at + row * lanes + lane] + gone


@_compiled
def sweep(
    values: Floats,
    fainted: Floats,
    wounding: Floats,
    blows: int,
    harmless: Sparse,
    habits: Floats,
    rolls: Sparse,
    rests: Floats,
    ours: Floats,
    rerolled: Floats,
    actions: Floats,
    after: Floats,
    quiet: Floats,
    able: int,
    opening: bool,
) -> None:
    """Improve one block's `values`, a row at a time from our lowest breath upwards.

    Kinds of roll are our `blows` kinds of attack, then no guard, then our kinds of guard.
    `after[breath, kind]` is a roll's value once it is paid for, and `wounding` is the part of
    that from rounds that leave the block. `harmless` gives the rest by their change of breath:
    first for their guard and their rest alone, whose means go to `quiet`, then for each kind as
    its difference from the one before. `rolls` has the kinds by [attack or defence, cost].

    `ours` is a computer's habits, or empty for the best move. `rerolled` is the value of
    attacking or defending with one fate less. `actions` has the values of attack, defence, rest,
    flight and healing, of which the last two are given; the first two need `able` breath.
    An `opening` sweep only fills what a first sweep reads from `after` before writing it.
    """
    steps, width, lanes = values.shape[0], u(values.shape[1]), fainted.shape[1]
    reach = values.shape[1] + lanes
    padded, running = np.empty(3 * reach), np.empty(width)
    starts, shifts, weights = harmless
    firsts, kinds, chances = rolls
    for row in range(0 if opening else 1, steps):
        if row and not opening:
            for action in range(2 if row >= able else 0):
                for j in range(width):
                    running[j] = 0
                for cost in range(steps):
                    paid, group = max(0, row - cost), action * steps + cost
                    for entry in range(firsts[group], firsts[group + 1]):
                        kind, chance = kinds[entry], chances[entry]
                        if lanes == 1:
                            for j in range(width):
                                running[j] += chance * max(
                                    after[paid, kind, j], rerolled[action, row, j]
                                )
                            continue
                        for pair in range(width >> u(1)):
                            j, k = pair + pair, pair + pair + u(1)
                            won, lost = after[paid, kind, j], after[paid, kind, k]
                            win, loss = rerolled[action, row, j], rerolled[action, row, k]
                            keep = won - win >= AVERSION * (lost - loss)
                            running[j] += chance * (won if keep else win)
                            running[k] += chance * (lost if keep else loss)
                for j in range(width):
                    actions[action, row, j] = running[j]
            for j in range(width):
                actions[2, row, j] = 0
            for gain in range(1, len(rests)):
                chance, risen = rests[gain], min(steps - 1, row + gain)
                for j in range(width):
                    actions[2, row, j] += chance * after[risen, blows, j]
            _choose(values, row, lanes, ours, actions)

        for i in range(reach):
            padded[i] = fainted[min(row, 1), i & (lanes - 1)]
            padded[2 * reach - lanes + i] = values[row, reach - 2 * lanes + (i & (lanes - 1))]
        for j in range(width):
            padded[u(reach) + j] = values[row, j]
        for group in range(len(starts) - 1):
            kind = group - 2
            if opening and row and kind >= 0 and kind != blows:
                continue
            if kind <= 0 or kind == blows:
                for j in range(width):
                    running[j] = 0
            for entry in range(starts[group], starts[group + 1]):
                at, weight = u(reach + shifts[entry] * lanes), weights[entry]
                for j in range(width):
                    running[j] += weight * padded[at + j]
            if kind < 0:
                for j in range(width):
                    quiet[group, row, j] = running[j]
            elif kind < blows:
                for j in range(width):
                    after[row, kind, j] = wounding[row, kind, j] + habits[1, j] * running[j]
            else:
                for j in range(width):
                    after[row, kind, j] = (
                        wounding[row, kind, j]
                        + habits[0, j] * running[j]
                        + habits[1, j] * quiet[0, row, j]
                        + habits[2, j] * quiet[1, row, j]
                    )


@njit(inline="always")
def _choose(values: Floats, row: int, lanes: int, ours: Floats, actions: Floats) -> None:
    for j in range(0, values.shape[1], lanes):
        k = j + lanes - 1
        won, lost = 0.0, 0.0
        for action in range(len(ours)):
            won += ours[action, row] * actions[action, row, j]
            lost += ours[action, row] * actions[action, row, k]
        if not len(ours):
            won = -1.0
            for action in range(len(actions)):
                win, loss = actions[action, row, j], actions[action, row, k]
                if win - won > AVERSION * (loss - lost):
                    won, lost = win, loss
        values[row, j], values[row, k] = won, lost


@_compiled
def note(values: Floats, before: Floats, step: Floats, result: Floats) -> float:
    """Record a sweep, and return its greatest change."""
    change = 0.0
    for i in range(len(values)):
        step[i] = values[i] - before[i]
        result[i] = before[i] = values[i]
        change = max(change, abs(step[i]))
    return change
