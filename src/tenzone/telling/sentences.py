"""Turning messages into sentences in one language."""

import gettext
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from tenzone.core.lines import Dice, Meter
from tenzone.core.move import Form, Move
from tenzone.core.value import Value
from tenzone.dice import Roll
from tenzone.telling import grammar
from tenzone.telling.tags import TagWriter
from tenzone.wording.genders import FEMALE, MALE
from tenzone.wording.message import (
    Formula,
    Listed,
    Message,
    Named,
    Owned,
    Percent,
    joined,
    owned,
    say,
)
from tenzone.wording.words import Vocabulary, Word

LOCALES = Path(__file__).parent / "locales"
_ROUND = say("round")
_WORDED_JOINTS = frozenset(["and", "or", "; ", ": "])
"""Those that depend on the language."""


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("tenzone", LOCALES, [language], fallback=True)


class _Template(Value):
    """A translation, and what filling it in will take."""

    text: str
    has_fields: bool
    agrees: bool
    names_the_round: bool


@lru_cache(maxsize=4096)
def _prepared(translation: str, language: str) -> _Template:
    text = grammar.typeset(translation, language)
    return _Template(text, "{" in text, "|" in text, "ound_name}" in text)


@cache
def _template(language: str, context: str | None, message_id: str) -> _Template:
    catalogue = _catalogue(language)
    found = catalogue.pgettext(context, message_id) if context else catalogue.gettext(message_id)
    return _prepared(found, language)


@lru_cache(maxsize=4096)
def _counted(language: str, singular: str, plural: str, count: int) -> _Template:
    return _prepared(_catalogue(language).ngettext(singular, plural, count), language)


class Translator:
    """Says a message. Its values may be text, numbers, messages, lists, words, moves or rolls."""

    def __init__(
        self,
        language: str = "en",
        vocabulary: Callable[[], Vocabulary] = dict,
        hidden: frozenset[str] = frozenset(),
        genders: Callable[[], Mapping[str, str | None]] = dict,
        round_name: Message = _ROUND,
    ) -> None:
        """The numbers of the `hidden` fighters are said as `?`. `genders` are by fighter, and
        `round_name` fills the `{round_name}` that any translation may hold."""
        self.language, self._hidden = language, hidden
        self._vocabulary, self._find_genders, self._round_name = vocabulary, genders, round_name

    @cached_property
    def _genders(self) -> Mapping[str, str | None]:
        return self._find_genders()

    @cached_property
    def _tags(self) -> TagWriter:
        return TagWriter(self.language, self._vocabulary())

    def __call__(self, value: object) -> str:
        return _SAY[type(value)](self, value, None)

    # Each kind of value has a method. `subject` is the fighter with whom its words agree.

    def _message(self, message: Message, subject: object) -> str:
        values = message.values
        if "who" in values:
            subject = values["who"]
        if not message.id:
            return self._listed(values["items"], subject)  # type: ignore[arg-type]
        if message.own:
            template = _prepared(message.own.get(self.language, message.id), self.language)
        elif message.plural is None:
            template = _template(self.language, message.context, message.id)
        else:
            template = _counted(self.language, message.id, message.plural, values["count"])
        text = template.text
        if not template.has_fields:
            return text
        said = {}
        for name, value in values.items():
            said[name] = value if type(value) is str else _SAY[type(value)](self, value, subject)
        if template.agrees:
            text = self._agreed(text, values, subject)
        if template.names_the_round:
            name = self._message(self._round_name, None)
            said |= {"round_name": name, "Round_name": name[:1].upper() + name[1:]}
        if self.language != "en":
            text = grammar.elided(text, self.language, said)
        return text.format_map(said)

    def _listed(self, listed: Listed, subject: object) -> str:
        items = []
        for item in listed.items:  # A comprehension would cost one more call for every list.
            items.append(item if type(item) is str else _SAY[type(item)](self, item, subject))
        joint = listed.joint
        if joint not in _WORDED_JOINTS:
            return joint.join(items)
        if joint in ("; ", ": "):
            return ("\u00a0" + joint if self.language == "fr" else joint).join(items)
        if len(items) < 2:
            return "".join(items)
        first, last = ", ".join(items[:-1]), items[-1]
        if joint == "and":
            return self(say("{first} and {last}", first=first, last=last))
        return self(say("{first} or {last}", first=first, last=last))

    def _whole(self, number: int, subject: object) -> str:
        return f"{number}" if number >= 0 else f"−{-number}"

    def _owned(self, owned: Owned, subject: object) -> str:
        if self._hidden and not self._hidden.isdisjoint(owned.owners):
            return "?"
        return _SAY[type(owned.value)](self, owned.value, subject)

    def _named(self, named: Named, subject: object) -> str:
        return self._tags.name(named.kind, named.name)

    def _dice(self, dice: Dice, subject: object) -> str:
        return _SAY[type(dice.said)](self, dice.said, None)

    def _roll(self, roll: Roll, subject: object) -> str:
        """A roll without its total, and with the sheet's values under this language's names."""
        working = roll.working(self._tags.sheet_value)
        if not roll.dice:
            return working
        return self(joined([self._tags.formula(roll.expression.understood), working], ": "))

    def _rarer(self, value: object, subject: object) -> str:
        match value:
            case str():
                return value
            case Word():
                return value.spelt(self.language)
            case Move():
                return self._tags.move(value)
            case float():
                return f"{value:.2f}".replace(".", "." if self.language == "en" else ",")
            case Percent(share, digits):
                figure = f"{100 * share:.{digits}f}"
                if self.language == "en":
                    return f"{figure}%".replace("-", "−")
                sign = "\u00a0%" if self.language == "fr" else "%"
                return figure.replace(".", ",").replace("-", "−") + sign
            case Meter(what, who, now, most):
                amount = owned(now if most is None else joined([now, most], "/"), who)
                return f"{self(what)} {self(amount)}"
            case Formula(text):
                return self._tags.formula(text)
            case Form():
                return self._tags.usage(value, self)
        raise TypeError(f"a message can't hold {value!r}")

    def _agreed(self, text: str, values: Mapping[str, object], subject: object) -> str:
        return grammar.agreed(text, lambda field: self._gender(values[field] if field else subject))

    def _gender(self, who: object) -> str | None:
        """Several fighters take the feminine only if each of them does."""
        if isinstance(who, Listed):
            each = set(map(self._gender, who.items))
            return (
                FEMALE.name if each == {FEMALE.name} else MALE.name if MALE.name in each else None
            )
        name = who.name if isinstance(who, Named) else who
        return self._genders.get(name) if isinstance(name, str) else None


_SAY: Mapping[type, Callable[[Translator, Any, object], str]] = defaultdict(
    lambda: Translator._rarer,
    {
        Message: Translator._message,
        Listed: Translator._listed,
        int: Translator._whole,
        Owned: Translator._owned,
        Named: Translator._named,
        Dice: Translator._dice,
        Roll: Translator._roll,
    },
)
"""Every word of every ruling is said through this table, which is much quicker than a `match`."""
