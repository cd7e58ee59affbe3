"""Reading dice notation such as `2d6+1`, `4d6kh3`, `4d10>=7`, `(2d6)>=7` or `max(d8!, d6!)`."""

import re
from collections.abc import Callable
from typing import NoReturn

from tenzone.dice import advice, nodes
from tenzone.dice.die import Die
from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import fold

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_BRACKETS = 50
LARGEST = 10**15

Bindings = tuple[tuple[str, str], ...]
"""Names as an expression spells them, each with its value in dice notation."""

# Folding would turn d6² into d62.
_SIGNS = str.maketrans(
    {"×": "*", "÷": "/", "≥": ">=", "≤": "<="} | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "^")
)
_LETTERS = r"[^\W\d_]"
_POOL = re.compile(
    r"(?P<count>[0-9]+)?\s*d(?:es?)?\s*(?P<sides>[0-9]+|%)(?P<explodes>\s*!)?"
    r"(?:\s*k(?P<end>[hl])\s*(?P<keep>[0-9]+)?)?(?:\s*(?P<test>>=)\s*(?P<target>[0-9]+))?"
)
_COMPARISON = re.compile(r"(?:[<>]=?|=)(?![<>=])")
_NUMBER = re.compile(r"[0-9]+")
_FUNCTION = re.compile(r"(max|min|)\s*\(")
NAME = re.compile(rf"{_LETTERS}\w*(?:[ '.]{_LETTERS}\w*)*")
_SPACE = re.compile(r"\s*")


class DiceError(Mistake):
    """A dice expression can't be read or rolled."""


class Parser:
    """Reads one expression. Afterwards it knows the expression's dice and unbound names.

    `slip` is set if the expression can be rolled, but can't be what its writer meant.
    """

    def __init__(self, text: str, bindings: Bindings = ()) -> None:
        self._written = text if len(text) <= 60 else text[:59] + "…"
        self._text = fold(text.translate(_SIGNS))
        self._bindings = dict(bindings)
        self._at = self._depth = 0
        self._sum_start = 0
        self.slip: Message | None = None
        self.dice: list[Die] = []
        self.names: dict[str, None] = {}

    def read(self) -> nodes.Node:
        root = self._sum()
        if self._peek():
            self._expected(say("+, -, * or /"))
        return root

    def _sum(self) -> nodes.Node:
        self._peek()
        outer, self._sum_start = self._sum_start, self._at
        node = self._chain("+-", self._product)
        if isinstance(node, nodes.Bracketed) and (found := self._match(_COMPARISON)):
            node = self._compared(node, found[0])
        elif self._peek() in ("<", ">", "="):
            self._misplaced_comparison(node)
        self._sum_start = outer
        return node

    def _compared(self, left: nodes.Bracketed, sign: str) -> nodes.Node:
        node = nodes.Comparison(left, sign, self._signed())
        # Whether the 1 of `(2d6)>=7+1` is added to the 7 or to the result is anyone's guess.
        if (following := self._peek()) and following in "+-*/<>=":
            self._fail(
                say("arithmetic beside a test needs brackets, as in (2d6)>=(7+1) or ((2d6)>=7)+1")
            )
        return node

    def _misplaced_comparison(self, left: nodes.Node) -> None:
        before, total, rest = self._parts(self._at)
        pool = left if isinstance(left, nodes.Pool) else None
        if cause := advice.on_comparison(before, total, rest, pool):
            self._fail(cause)

    def _parts(self, at: int) -> tuple[str, str, str]:
        """The text before the sum that is being read, the sum up to `at`, and the rest."""
        start, text = self._sum_start, self._text
        if len(text) > 80:
            return "", "…", text[at : at + 12]
        return text[:start], text[start:at].rstrip(), text[at:]

    def _product(self) -> nodes.Node:
        return self._chain("*/", self._signed)

    def _chain(self, signs: str, operand: Callable[[], nodes.Node]) -> nodes.Node:
        first = operand()
        bounds, rest = first.bounds, []
        while (sign := self._peek()) and sign in signs:
            self._at += 1
            node = operand()
            rest.append((sign, node))
            bounds = self._combine(bounds, sign, node.bounds)
        return nodes.Chain(first, rest, bounds) if rest else first

    def _combine(
        self, left: nodes.Bounds | None, sign: str, right: nodes.Bounds | None
    ) -> nodes.Bounds | None:
        """Bounds let us refuse a division by zero before any die is rolled."""
        if sign == "/" and right and right[0] <= 0 <= right[1]:
            self._fail(say("it could divide by zero"))
        if left is None or right is None:
            return None
        corners = [nodes.OPERATORS[sign](a, b) for a in left for b in right]
        if max(map(abs, corners)) > LARGEST:
            self._too_large()
        return min(corners), max(corners)

    def _signed(self) -> nodes.Node:
        negative = False
        while (sign := self._peek()) in ("+", "-"):
            self._at += 1
            negative ^= sign == "-"
        return nodes.Negated(self._atom()) if negative else self._atom()

    def _atom(self) -> nodes.Node:
        if found := self._match(_POOL):
            return self._pool(found)
        if found := self._match(_NUMBER):
            return nodes.Constant(self._number(found[0]))
        if found := self._match(_FUNCTION):
            return self._bracketed(found[1])
        if not (found := self._match(NAME)):
            self._expected(say("a number, dice such as 2d6, or a name"))
        return self._named(found[0])

    def _pool(self, found: re.Match[str]) -> nodes.Node:
        count = self._number(found["count"] or "1")
        sides = 100 if found["sides"] == "%" else self._number(found["sides"])
        if not 1 <= sides <= MOST_SIDES:
            self._fail(say("a die has from 1 to {most} sides", most=MOST_SIDES))
        if found["explodes"] and sides == 1:
            self._fail(say("a one-sided die would explode for ever"))
        keep = self._number(found["keep"] or "1") if found["end"] else None
        if keep is not None and not 1 <= keep <= count:
            self._fail(say("it can't keep {keep} of {dice} dice", keep=keep, dice=count))
        die = Die(sides, bool(found["explodes"]))
        self._make_room(count)
        self.dice += [die] * count
        target = self._number(found["target"]) if found["target"] else None
        pool = nodes.Pool(count, die, -keep if keep and found["end"] == "l" else keep, target)
        if ours := advice.respelt(pool, self._text[self._at : self._at + 12]):
            self._fail(say("here that is written {dice}", dice=ours))
        if target is not None and not pool.can_show(target) and self.slip is None:
            before, total, rest = self._parts(found.start("test"))
            self.slip = self._failure(
                say(
                    "it counts the dice that show {least} or more, and no {die} can. "
                    "To test the total, write {test}",
                    least=target,
                    die=str(die),
                    test=before + advice.bracketed(total) + rest,
                )
            )
        return pool

    def _bracketed(self, function: str) -> nodes.Node:
        self._depth += 1
        if self._depth > MOST_BRACKETS:
            self._fail(say("brackets go at most {most} levels deep", most=MOST_BRACKETS))
        parts = [self._sum()]
        while function and self._peek() == ",":
            self._at += 1
            parts.append(self._sum())
        if self._peek() != ")":
            self._expected(say("a closing bracket"))
        self._at += 1
        self._depth -= 1
        return nodes.Bracketed(function, parts)

    def _named(self, name: str) -> nodes.Node:
        if name not in self._bindings:
            self.names[name] = None
            return nodes.SheetValue(name, None)
        inner = Parser(self._bindings[name])
        value = inner.read()
        self._make_room(len(inner.dice))
        self.dice += inner.dice
        return nodes.SheetValue(name, value)

    def _make_room(self, count: int) -> None:
        if len(self.dice) + count > MOST_DICE:
            self._fail(say("a roll holds at most {most} dice", most=MOST_DICE))

    def _number(self, digits: str) -> int:
        if len(digits) > len(str(LARGEST)) or int(digits) > LARGEST:
            self._too_large()
        return int(digits)

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _peek(self) -> str:
        self._match(_SPACE)
        return self._text[self._at : self._at + 1]

    def _too_large(self) -> NoReturn:
        self._fail(say("numbers go up to {most}", most=LARGEST))

    def _expected(self, wanted: Message) -> NoReturn:
        if rest := self._text[self._at : self._at + 12].strip():
            self._fail(say("at “{rest}” it needs {wanted}", rest=rest, wanted=wanted))
        self._fail(say("it ends where it needs {wanted}", wanted=wanted))

    def _fail(self, cause: Message) -> NoReturn:
        raise DiceError(self._failure(cause))

    def _failure(self, cause: Message) -> Message:
        return say("“{dice}” can't be rolled: {cause}.", dice=self._written, cause=cause)
