"""The values of a fight's header that a form can offer to sweep, and the range to try for one."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from tenzone.core import tables
from tenzone.core.header import FIGHTERS
from tenzone.lab.position import Position
from tenzone.lab.sweep import Axis
from tenzone.reading.questions import KeyQuestion, questions
from tenzone.wording.message import Message, Mistake, Named, row, say
from tenzone.wording.words import Word, shorten

MOST_VALUES, MOST_TRIED, LARGEST = 2_000, 15, 1_000_000
_USUALLY_TRIED = 11
_SWEEPABLE = re.compile(r"(?P<before>[0-9]*d)?(?P<number>-?[0-9]{1,9})(?P<after>[%!]|[-+/][0-9]+)?")


class Sweepable(NamedTuple):
    """A number, or the sides of dice: what changes is `number`, between `before` and `after`."""

    path: str
    """As `--vary` takes it."""
    label: Message
    before: str
    number: int
    after: str

    def written(self, number: int | None = None) -> str:
        return f"{self.before}{self.number if number is None else number}{self.after}"

    def axis(self, first: str = "", last: str = "", step: str = "") -> Axis:
        """From what was typed. A blank is filled in to suit the value. Raises Mistake."""
        start, end, stride = map(self._read, (first, last, step))
        low, high = self._usual_range()
        if stride is not None and stride < 1:
            raise Mistake(say("The step must be 1 or more."))
        reach = high - low
        if start is None:
            start = low if end is None or end > low else end - reach
        if end is None:
            end = high if start < high else start + reach
        start, end = sorted((start, end))
        if stride is None:
            unit = 2 if self.before and (end - start) % 2 == 0 else 1
            strides = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
            stride = next(n for n in strides if n % unit == 0 and end - start < n * _USUALLY_TRIED)
            if not first.strip() and start <= self.number <= end:
                start += (self.number - start) % stride
        numbers = range(start, end + 1, stride)
        if not 2 <= len(numbers) <= MOST_TRIED:
            message = say(
                "From {first} to {last} in steps of {step} makes {count}, and the lab tries 2 to "
                "{most} values. Change the range or the step.",
                first=start,
                last=end,
                step=stride,
                count=len(numbers),
                most=MOST_TRIED,
            )
            raise Mistake(message)
        return Axis(self.path, tuple(map(self.written, numbers)))

    def _usual_range(self) -> tuple[int, int]:
        if self.before:
            return 4, max(12, self.number)
        if self.after == "%":
            return 0, max(200, self.number)
        if self.after.startswith("/"):
            return 1, int(self.after[1:])
        reach = max(3, abs(self.number) // 2)
        low = self.number - reach
        return max(low, min(self.number, 1)) if self.number >= 0 else low, self.number + reach

    def _read(self, typed: str) -> int | None:
        text = typed.strip().lower().replace("−", "-").removesuffix(self.after)
        if self.before:
            text = text.removeprefix(self.before).removeprefix("d")
        if not text and not typed.strip():
            return None
        if not re.fullmatch("[-+]?[0-9]{1,9}", text) or abs(int(text)) > LARGEST:
            message = say(
                "“{value}” is not a whole number from −{most} to {most}.",
                value=shorten(typed),
                most=LARGEST,
            )
            raise Mistake(message)
        return int(text)


def sweepable(start: Position) -> dict[str, Sweepable]:
    """By path, the fighters' first. Formulas and words are left out."""
    system, state = start.system, start.state
    header, asked = system.header_of(state), {q.key: q for q in questions(system.header)}

    def found() -> Iterator[Sweepable]:
        for key, value in header.items():
            if (question := asked.get(key)) is None or not isinstance(value, Mapping):
                continue
            if question.shape == "group":
                yield from _within(value, question, [key], [])
            elif question.shape == "table":
                title = tables.titles(system, state, key)
                for name, own in value.items():
                    if key == FIGHTERS.name:
                        yield from _within(own, question, [name], [name])
                    else:
                        yield from _within(
                            _unusual(own, question), question, [key, name], [title(name)]
                        )

    return {value.path: value for value in islice(found(), MOST_VALUES)}


def _unusual(own: Mapping[str, object], table: KeyQuestion) -> dict[str, object]:
    """A row is written with every key, and most of them mean nothing for it."""
    usual = {q.key: q.default for model in table.models for q in questions(model)}
    return {key: value for key, value in own.items() if str(value) not in ("0", usual.get(key))}


def _within(
    value: object, question: KeyQuestion, path: list[str], label: list[object]
) -> Iterator[Sweepable]:
    if isinstance(value, list) and question.shape == "list":
        for number, item in enumerate(value, 1):
            yield from _within(item, question, [*path, str(number)], [*label, number])
    elif isinstance(value, Mapping):
        inner = {q.key: q for model in question.models for q in questions(model)}
        for key, own in value.items():
            name = _spaced(inner[key].mark.word) if key in inner else Named("setting", key)
            if key not in _NO_NUMBERS:
                yield from _within(own, inner.get(key, question), [*path, key], [*label, name])
    elif isinstance(value, int | str) and (found := _SWEEPABLE.fullmatch(str(value))):
        parts = found["before"] or "", int(found["number"]), found["after"] or ""
        yield Sweepable(".".join(path), row(label, " · "), *parts)


_NO_NUMBERS = ("name", "side", "description", "target", "experience", "give", "clear", "summon")
"""Keys whose value may look like a number, and changes nothing as one."""


def _spaced(word: Word) -> Word:
    return Word(*(tuple(s.replace("_", " ") for s in own) for own in (word.en, word.it, word.fr)))
