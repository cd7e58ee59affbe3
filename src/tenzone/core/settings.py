"""What the master's `<set>` can change."""

from collections.abc import Callable
from typing import Any

from tenzone.core.model import Key, Model
from tenzone.core.parsers import Gauge
from tenzone.core.value import Value, replace
from tenzone.wording.words import Word

Apply = Callable[[Any, Any], Any]
"""Gives a fighter with a new value. It may raise Mistake."""


class Setting(Value):
    key: Key
    apply: Apply


def assign(field: str) -> Apply:
    """Sets a field. A resource set above its most raises the most too."""

    def apply(fighter: Any, value: Any) -> Any:
        if not isinstance(value, Gauge):
            return replace(fighter, **{field: value})
        changes = {field: value.now}
        if (most := fighter.most(field)) is not None:
            changes[f"max_{field}"] = value.most or max(value.now, most)
        return replace(fighter, **changes)

    return apply


def sheet_settings(sheet: type[Model], **special: Apply | None) -> list[Setting]:
    """A setting for each single value on a sheet. `special` replaces one, or with None hides it."""
    applied = {"later": None, "also": None, "experience": None, "gender": None, **special}
    return [
        Setting(mark, apply)
        for field, mark in sheet.marks().items()
        if mark.read and (apply := applied.get(field, assign(field)))
    ]


def part_word(whole: Word, part: Word) -> Word:
    """Such as `main damage`."""
    languages = ((whole.en, part.en), (whole.it, part.it), (whole.fr, part.fr))
    return Word(
        *[tuple(f"{a} {b}" for a in firsts for b in seconds) for firsts, seconds in languages]
    )


def part_settings(
    whole: Word, part: type[Model], change: Callable[[Any, str, Any], Any]
) -> list[Setting]:
    """Settings for the values inside one of a sheet's keys, such as `main damage`."""

    def setting(field: str, mark: Key) -> Setting:
        name = part_word(whole, mark.word)
        return Setting(Key(name, mark.read), lambda f, value: change(f, field, value))

    return [setting(field, mark) for field, mark in part.marks().items()]
