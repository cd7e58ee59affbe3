"""Dates and times as sites print them, and how far apart two of them are."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from tenzone.wording.patterns import regex
from tenzone.wording.words import fold

DAY = 24 * 60

# English, Italian and French; then Spanish, German, Portuguese and Dutch where they differ.
_MONTH_NAMES = (
    "january gennaio janvier enero januar janeiro",
    "february febbraio fevrier febrero februar fevereiro",
    "march marzo mars marz maart",
    "april aprile avril abril",
    "may maggio mai mayo maio mei",
    "june giugno juin junio juni junho",
    "july luglio juillet julio juli julho",
    "august agosto aout",
    "september settembre septembre septiembre",
    "october ottobre octobre octubre oktober",
    "november novembre noviembre",
    "december dicembre decembre diciembre dezember",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
}
_WEEKDAYS = """monday tuesday wednesday thursday friday saturday sunday
    lunedi martedi mercoledi giovedi venerdi sabato domenica
    lundi mardi mercredi jeudi vendredi samedi dimanche""".split()  # noqa: SIM905
_TODAY, _YESTERDAY = "today|oggi|aujourd.hui|heute|hoy|hoje", "yesterday|ieri|hier|gestern|ayer"
_UNITS = {"s": 0, "mi": 1, "h": 60, "or": 60, "d": DAY, "g": DAY, "j": DAY, "w": 7 * DAY}
_UNITS |= {"set": 7 * DAY, "sem": 7 * DAY, "m": 1, "mo": 30 * DAY, "me": 30 * DAY}
_UNITS |= {"mom": 0, "y": 365 * DAY, "an": 365 * DAY}

_GERMAN_WEEKDAY = r"(?:[dm][io]|fr|s[ao])(?=\.?,? \d\d?\. )"
_MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![a-z])\.?"
_WEEKDAY = (
    rf"(?:{'|'.join(_WEEKDAYS + [day[:3] for day in _WEEKDAYS])}|{_GERMAN_WEEKDAY})(?![a-z])\.?"
)
_UNIT = (
    r"(?:sec|min|hour|heure|or[ae]|day|giorn|jour|week|settiman|semaine|mo[imn]|mes|year|an"
    r"|[smhdgjwy]\b)[a-z]{0,5}"
)
_COUNT = r"(?:about |circa |environ )?(?:\d{1,3} ?|an? |one |un[ae]? |un.|a few |quelques )"
_YEAR = r"(?:,? (?:de )?(?:(?:19|20)\d\d|'\d\d)(?![:\d]))?"
_CLOCK = (
    r"(?<![\d:])(?P<hour>[01]?\d|2[0-3])(?P<mark>[:.]| ?h ?)(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?))?(?![./]?\d)"
    r"(?: ?(?P<half>[ap])(?:\. ?m\.|m(?-i:(?![a-z])))| ?uhr| h\b)?"
    r"(?:z\b| ?(?:utc|gmt|ces?t)\b)?(?:[+-]\d\d:?\d\d)?"
)
_FIGURES = (
    r"(?:(?<![\d/.])|(?=20\d\d-\d\d-))"
    r"(?P<a>\d{4}|\d\d?)(?P<by>[./-]) ?(?P<b>\d\d?)(?P=by) ?(?P<c>\d{4}|\d\d?)"
)
_NO_YEAR = r"(?<![\d/.])(?P<d>\d\d?)/(?P<m>\d\d?)(?=,? (?:- )?\d\d?:\d\d)"
_DAY_FIRST = (
    rf"(?<![\d:])\d\d?(?:er|st|nd|rd|th|\.|°)?[ -](?:de |of )?{_MONTH}(?! \d\d?,)(?:-\d{{4}})?"
)
_MONTH_FIRST = rf"{_MONTH} (?:\d\d?(?:st|nd|rd|th)?(?![:\d])|(?=\d{{4}}|'\d\d))"
_NAMED = rf"(?P<named>(?:{_DAY_FIRST}|{_MONTH_FIRST}){_YEAR})"
_PIECE = (
    rf"(?:{_WEEKDAY},? )?(?:{_FIGURES}(?!\d)|{_NO_YEAR}|{_NAMED})|{_CLOCK}"
    rf"|(?P<today>{_TODAY})\b|(?P<yesterday>{_YESTERDAY})\b"
    rf"|(?P<weekday>(?:last )?(?:{'|'.join(_WEEKDAYS)})(?: scorso| dernier)?)\b"
    rf"|(?P<ago>il y a {_COUNT}{_UNIT}|{_COUNT}{_UNIT}\.? (?:ago|fa)\b|(?:just now|a l.instant)\b"
    r"|(?:^|(?<=[·•] ))\d\d? ?(?:min|mo|[mhdgjwy])$)"
)
# A copy may glue a date to the word before it: "EmptyVen 23 Déc".
_START = r"(?:(?<![a-z])|(?=\d)|(?-i:(?:(?<=[a-z])|(?<=BOT|APP))(?=[A-Z])))"
_PIECES = regex(f"{_START}(?:{_PIECE})", re.IGNORECASE)
_BETWEEN = regex(
    r"t|[ ,.@|·•–-]{0,4}(?:(?:at|alle|ore|alle ore|as?|a las?|[uo]m|on|le|il) )?\(?", re.IGNORECASE
)
_MAY_HAVE_ONE = regex(rf"\d|ago|fa\b|il y a|now|instant|{_TODAY}|{_YESTERDAY}", re.IGNORECASE)
_UNACCENTED = str.maketrans("àáâäçèéêìíòóùúûÀÉ’", "aaaaceeeiioouuuAE'")

Date = tuple[int | None, int, int]
"""The year if it is given, the month and the day."""


class Moment(NamedTuple):
    """When a post was sent, as far as its source tells."""

    day: str | None = None
    """The same text for the same day within one source, and in ISO 8601 if it can be read only
    one way. None for a day such as “Yesterday”."""
    minute: int | None = None
    """From midnight, on the clock that the source shows."""
    second: float = 0
    readings: tuple[Date, Date] | None = None
    """The date if the site puts the day before the month, and if it puts it after."""
    ago: int | None = None
    """In minutes: since the post, or for “Today” and “Yesterday” since the same time that day."""
    weekday: str | None = None


NO_TIME = Moment()


class Timestamp(NamedTuple):
    """A date or a time, and its place in a line of text."""

    start: int
    end: int
    moment: Moment
    sure: bool
    """Whether it has a clock. Story and lists of figures hold much that looks like a date."""


@lru_cache(maxsize=256)
def stamps_in(text: str) -> list[Timestamp]:
    if not _MAY_HAVE_ONE.search(text):
        return []
    plain = text.translate(_UNACCENTED)
    found: list[Timestamp] = []
    for piece in _PIECES.finditer(plain):
        start, moment = piece.start(), _moment(piece)
        sure = moment.minute is not None and piece["mark"] != "."
        if found and _BETWEEN.fullmatch(plain, found[-1].end, start):
            start, _, first, was_sure = found.pop()
            moment = Moment._make(
                [b if not a and b is not None else a for a, b in zip(first, moment, strict=True)]
            )
            sure = was_sure or moment.minute is not None
        found.append(Timestamp(start, piece.end(), moment, sure))
    return found


def moment_of(text: str) -> Moment:
    found = stamps_in(" ".join(text[:200].split()))
    return found[0].moment if found else NO_TIME


def _moment(piece: re.Match[str]) -> Moment:
    if piece["hour"]:
        hour = int(piece["hour"])
        if piece["half"]:
            hour = hour % 12 + 12 * (piece["half"].lower() == "p")
        return Moment(None, 60 * hour + int(piece["minute"]), float(piece["second"] or 0))
    if piece["ago"]:
        return Moment(ago=_minutes(piece["ago"].lower()))
    if piece["weekday"]:
        return Moment(weekday=piece["weekday"].lower())
    if piece["today"] or piece["yesterday"]:
        return Moment(ago=DAY * bool(piece["yesterday"]))
    readings = _readings(piece)
    (year, month, day), *others = {way for way in readings if way[1] <= 12} or {readings[0]}
    written = "/".join(map(str, readings[0])) if others else f"{year or '-'}-{month:02}-{day:02}"
    return Moment(written, readings=readings)


def _minutes(ago: str) -> int:
    count = re.search(r"\d+", ago)
    unit = re.search(rf"(?<![a-z])(?!an |y a){_UNIT}|an$", ago)
    lengths = (unit[0][:length] for length in (3, 2, 1)) if unit else ()
    return int(count[0] if count else 1) * next((_UNITS[u] for u in lengths if u in _UNITS), 0)


def _readings(piece: re.Match[str]) -> tuple[Date, Date]:
    if piece["d"]:
        return (None, int(piece["m"]), int(piece["d"])), (None, int(piece["d"]), int(piece["m"]))
    if named := piece["named"]:
        month = next(_MONTHS[w] for w in re.findall("[a-z]+", fold(named)) if w in _MONTHS)
        day = re.search(r"(?<![\d'])\d\d?(?!\d)", named)
        year = re.search(r"\d{4}|(?<=')\d\d", named)
        found = (2000 + int(year[0]) % 100 if year else None, month, int(day[0]) if day else 1)
        return found, found
    a, b, c = (int(piece[part]) for part in "abc")
    if len(piece["a"]) == 4:
        return (a, b, c), (a, b, c)
    return (2000 + c % 100, b, a), (2000 + c % 100, a, b)


def gap(earlier: Moment, later: Moment, month_first: bool = False) -> float | None:
    """The minutes from one to the other, or None if they can't be compared. Without a day or a
    year, the nearer answer is the right one: 23:58 comes before 00:02, and December before January.
    """
    clocks = None
    if earlier.minute is not None and later.minute is not None:
        clocks = later.minute - earlier.minute + (later.second - earlier.second) / 60
    if earlier.readings and later.readings:
        days = _days(earlier.readings[month_first], later.readings[month_first])
        return None if days is None else days * DAY + (clocks or 0)
    recent = [moment.ago is not None or bool(moment.weekday) for moment in (earlier, later)]
    if earlier.readings or later.readings:
        # A site gives a date to old posts, and says "Yesterday" only of new ones.
        return (DAY if earlier.readings else -DAY) if any(recent) else None
    if earlier.weekday != later.weekday:
        return None
    if earlier.ago is not None or later.ago is not None:
        return (earlier.ago or 0) - (later.ago or 0) + (clocks or 0)
    return None if clocks is None else (clocks + DAY / 6) % DAY - DAY / 6


def _days(earlier: Date, later: Date) -> int | None:
    with suppress(ValueError):
        if earlier[0] and later[0]:
            return (date(later[0], *later[1:]) - date(earlier[0], *earlier[1:])).days
        return ((date(2000, *later[1:]) - date(2000, *earlier[1:])).days + 183) % 366 - 183
    return None
