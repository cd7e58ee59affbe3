"""What a column's title means: a key, or a key within another, as in `Effect 2 change life`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tenzone.core.header import NAME
from tenzone.core.model import Model
from tenzone.reading.questions import KeyQuestion, questions
from tenzone.wording.patterns import regex
from tenzone.wording.words import TOKEN, Glossary, key

_PADDING = " .:/-_()"
_NUMBERED = regex(r"0*([0-9]{1,4})?(.*)", re.DOTALL)


class Column(NamedTuple):
    path: tuple[str, ...]
    """The keys as they were typed, with an effect's number among them."""
    meaning: tuple[object, ...]
    """Equal for two spellings of one path. An effect's number is an int here."""
    top: KeyQuestion | None = None
    """That of its first key. None for a title that we don't know."""
    question: KeyQuestion | None = None
    """That of the last key which the models declare."""
    whole: bool = True
    """Whether a cell holds all of that key's value, and not what one name has under it."""


class Columns:
    """`models` are what a row may describe."""

    def __init__(self, models: Sequence[type[Model]]) -> None:
        asked = [question for model in models for question in questions(model)]
        self.words = Glossary(*dict.fromkeys(question.mark.word for question in asked))
        self._asked = {key(spelling): q for q in asked for spelling in q.mark.word.spellings}

    def of(self, title: str) -> Column:
        """`Primaria danno`, `primaria.danno` and `Danno primaria` are `danno` within `primaria`."""
        if found := self._asked.get(key(title)):
            if found.shape == "group":
                return self._within(found, title, NAME.name)
            return Column((title,), (found.key,), found, found)
        for token in () if title.startswith("#") else list(TOKEN.finditer(title[:200]))[1:]:
            first, second = (
                p.strip(_PADDING) for p in (title[: token.start()], title[token.start() :])
            )
            for whole, part in ((first, second), (second, first)):
                found = self._asked.get(key(whole))
                if found and part and found.shape in ("group", "pairs", "list"):
                    return self._within(found, whole, part)
        return Column((title,), (key(title),))

    def _within(self, outer: KeyQuestion, whole: str, part: str) -> Column:
        if outer.shape != "list":
            return Column((whole, part), (outer.key, key(part)), outer, outer, whole=False)
        numbered = _NUMBERED.fullmatch(part)
        assert numbered
        number, rest = int(numbered[1] or 1), numbered[2].strip(_PADDING)
        if not rest:
            return Column((whole,), (outer.key, number), outer, outer)
        inner = Columns(outer.models).of(rest)
        path, meaning = (whole, str(number), *inner.path), (outer.key, number, *inner.meaning)
        return inner._replace(path=path, meaning=meaning, top=outer)
