"""The dice of a roll as they lie on the table, each with what became of it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tenzone.dice import nodes
from tenzone.dice.die import Rolled
from tenzone.dice.expression import Roll

Mark = Literal["counted", "kept", "dropped", "success", "failure"]


class Face(NamedTuple):
    rolled: Rolled
    mark: Mark = "counted"
    label: object = None
    """What it was rolled for, such as a weapon."""


def faces_of(roll: Roll) -> Iterator[Face]:
    """In the order that they were rolled."""
    rolled = iter(roll.dice)
    for pool in _pools(roll.expression.root):
        dice = [next(rolled) for _ in range(pool.count)]
        values = [die.value for die in dice]
        kept, counted = set(pool.kept(values)), set(pool.counted(values))
        for place, die in enumerate(dice):
            if place not in kept:
                yield Face(die, "dropped")
            elif pool.target is not None:
                yield Face(die, "success" if place in counted else "failure")
            else:
                yield Face(die, "counted" if pool.keep is None else "kept")


def _pools(node: nodes.Node | None) -> Iterator[nodes.Pool]:
    parts: list[nodes.Node | None] = []
    match node:
        case nodes.Pool():
            yield node
        case nodes.SheetValue():
            parts = [node.value]
        case nodes.Chain():
            parts = [node.first, *(part for _, part in node.rest)]
        case nodes.Negated():
            parts = [node.inner]
        case nodes.Bracketed():
            parts = [*node.parts]
        case nodes.Comparison():
            parts = [node.left, node.right]
    for part in parts:
        yield from _pools(part)
