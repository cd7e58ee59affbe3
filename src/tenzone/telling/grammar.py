"""What Italian and French need of a translation once its fields are known."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from tenzone.wording.genders import FEMALE, MALE
from tenzone.wording.patterns import regex
from tenzone.wording.words import fold

_NO_BREAK = "\u00a0"
_FRENCH_SPACE = regex(r"(?<=«)[ \u00a0]*|(?<![ \u00a0])[ \u00a0]*(?=»)| (?=[:;!?%])")
_FRENCH_QUOTES = str.maketrans("“”’", "«»'")

CHOICE = regex(r"\{(\w*):([^{}|]*)\|([^{}|]*)(?:\|([^{}|]*))?\}")
"""`{field:masculine|feminine|for anyone}`. The field and the third form may be left out."""

_BEFORE_FIELD = {
    "fr": regex(r"(?<![\w'-])([Dd]e|[Qq]ue) (?=\{(\w+)\})"),
    "it": regex(r"(?<![\w'-])([AaEe]) (?=\{(\w+)\})"),
}


def typeset(template: str, language: str) -> str:
    """French with its own quotation marks, and no line break between a sign and its word."""
    if language != "fr":
        return template
    return _FRENCH_SPACE.sub(_NO_BREAK, template.translate(_FRENCH_QUOTES))


def agreed(template: str, gender_of: Callable[[str], str | None]) -> str:
    """With one form for each choice. `gender_of` gets the field's name, which may be empty."""

    def form(choice: re.Match[str]) -> str:
        field, masculine, feminine, anyone = choice.groups()
        gender = gender_of(field)
        if gender == FEMALE.name:
            return feminine
        return masculine if gender == MALE.name or anyone is None else anyone

    return CHOICE.sub(form, template)


def elided(template: str, language: str, said: Mapping[str, str]) -> str:
    """Before a field that starts with a vowel: `d'Aldo` in French, `ad Aldo` in Italian."""
    if not _may_elide(template, language):
        return template

    def joined(found: re.Match[str]) -> str:
        small, start = found[1], fold(said[found[2]][:2])
        if language == "fr":
            return small[:-1] + "'" if start.startswith(tuple("aeiou")) else found[0]
        # "ad Adele" is avoided, as it stammers.
        return small + "d " if start[:1] == small.lower() and start[1:] != "d" else found[0]

    return _BEFORE_FIELD[language].sub(joined, template)


@lru_cache(maxsize=4096)
def _may_elide(template: str, language: str) -> bool:
    return language in _BEFORE_FIELD and bool(_BEFORE_FIELD[language].search(template))
