"""The parts of a dice expression. Each can total itself, show itself and bound itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from operator import add, eq, floordiv, ge, gt, le, lt, mul, sub

from tenzone.dice.die import Die, Rolled

Bounds = tuple[int, int]
Rename = Callable[[str], str]

# Bounds need a ceiling for a die that has none. Nobody will see one explode this often.
_LONGEST_CHAIN = 100

OPERATORS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq}
_SHOWN = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


class Node(ABC):
    """`rolled` yields the expression's dice in written order, and each part takes its own."""

    bounds: Bounds | None
    """The least and greatest total, or None while it depends on a name without a value."""

    @abstractmethod
    def total(self, rolled: Iterator[Rolled]) -> int: ...

    @abstractmethod
    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str: ...


class Constant(Node):
    def __init__(self, value: int) -> None:
        self.value = value
        self.bounds = (value, value)

    def total(self, rolled: Iterator[Rolled]) -> int:
        return self.value

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        return str(self.value)


class SheetValue(Node):
    """A sheet value. Until it is given one, it can't be totalled."""

    def __init__(self, name: str, value: Node | None) -> None:
        self.name, self.value = name, value
        self.bounds = value.bounds if value else None

    def total(self, rolled: Iterator[Rolled]) -> int:
        assert self.value is not None
        return self.value.total(rolled)

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        assert self.value is not None
        shown = self.value.show(rolled, rename)
        # Without brackets, twice a value of d6+1 would be shown as `2 × skill 4 + 1`.
        return f"{rename(self.name)} {f'({shown})' if isinstance(self.value, Chain) else shown}"


class Pool(Node):
    """Dice of one kind. `keep` counts the highest, or if negative the lowest; with a `target`,
    the total is how many of the kept dice reach it."""

    def __init__(self, count: int, die: Die, keep: int | None, target: int | None) -> None:
        self.count, self.die, self.keep, self.target = count, die, keep, target
        kept = count if keep is None else abs(keep)
        most = die.sides * (_LONGEST_CHAIN if die.explodes else 1)
        self.bounds = (kept, kept * most) if target is None else (0, kept)
        self._single = count == 1 and target is None

    def can_show(self, value: int) -> bool:
        """Whether one of its dice can reach this value."""
        return self.die.explodes or value <= self.die.sides

    def kept(self, values: Sequence[int]) -> list[int]:
        """The places of the dice that are not dropped."""
        places = list(range(self.count))
        if self.keep is not None:
            places.sort(key=values.__getitem__, reverse=self.keep > 0)
            del places[abs(self.keep) :]
        return places

    def counted(self, values: Sequence[int]) -> list[int]:
        """The places of the dice that count."""
        places = self.kept(values)
        return places if self.target is None else [p for p in places if values[p] >= self.target]

    def total(self, rolled: Iterator[Rolled]) -> int:
        if self._single:
            return sum(next(rolled).faces)
        values = [sum(next(rolled).faces) for _ in range(self.count)]
        if self.keep is None and self.target is None:
            return sum(values)
        counted = self.counted(values)
        return sum([values[p] for p in counted]) if self.target is None else len(counted)

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        dice = [next(rolled) for _ in range(self.count)]
        if self._single:
            return str(dice[0])
        if self.keep is None and self.target is None:
            return f"({' + '.join(map(str, dice)) or 0})"
        counted = set(self.counted([die.value for die in dice]))
        return f"({' '.join(f'[{d}]' if p in counted else str(d) for p, d in enumerate(dice))})"


class Chain(Node):
    """Operators of equal precedence, applied from left to right."""

    def __init__(self, first: Node, rest: Sequence[tuple[str, Node]], bounds: Bounds | None):
        self.first, self.rest, self.bounds = first, rest, bounds
        self._applied = [(OPERATORS[sign], node) for sign, node in rest]

    def total(self, rolled: Iterator[Rolled]) -> int:
        total = self.first.total(rolled)
        for apply, node in self._applied:
            total = apply(total, node.total(rolled))
        return total

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        first = self.first.show(rolled, rename)
        return first + "".join(
            f" {_SHOWN.get(sign, sign)} {node.show(rolled, rename)}" for sign, node in self.rest
        )


class Negated(Node):
    def __init__(self, inner: Node) -> None:
        self.inner = inner
        self.bounds = inner.bounds and (-inner.bounds[1], -inner.bounds[0])

    def total(self, rolled: Iterator[Rolled]) -> int:
        return -self.inner.total(rolled)

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        return f"−{self.inner.show(rolled, rename)}"


class Bracketed(Node):
    """`max(…)` or `min(…)` of its parts, or plain brackets around one part."""

    def __init__(self, function: str, parts: Sequence[Node]) -> None:
        self.function, self.parts = function, parts
        self._pick: Callable[[list[int]], int] = min if function == "min" else max
        known = [part.bounds for part in parts if part.bounds]
        self.bounds = None
        if len(known) == len(parts):
            self.bounds = (self._pick([b[0] for b in known]), self._pick([b[1] for b in known]))

    def total(self, rolled: Iterator[Rolled]) -> int:
        return self._pick([part.total(rolled) for part in self.parts])

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        return f"{self.function}({', '.join(part.show(rolled, rename) for part in self.parts)})"


class Comparison(Node):
    """1 if the total in brackets passes the test, and 0 if not."""

    def __init__(self, left: Bracketed, sign: str, right: Node) -> None:
        self.left, self.sign, self.right = left, sign, right
        self.bounds = None
        if left.bounds and right.bounds:
            least, most = left.bounds[0] - right.bounds[1], left.bounds[1] - right.bounds[0]
            gaps = (least, most, max(least, min(0, most)))
            results = [int(COMPARISONS[sign](gap, 0)) for gap in gaps]
            self.bounds = (min(results), max(results))

    def total(self, rolled: Iterator[Rolled]) -> int:
        return int(COMPARISONS[self.sign](self.left.total(rolled), self.right.total(rolled)))

    def show(self, rolled: Iterator[Rolled], rename: Rename) -> str:
        left, right = self.left.show(rolled, rename), self.right.show(rolled, rename)
        if not self.left.function and isinstance(self.left.parts[0], Pool):
            # A pool shows brackets of its own.
            left = left[1:-1]
        return f"({left} {_SHOWN.get(self.sign, self.sign)} {right})"
