"""Turning messages into sentences in one language."""

import gettext
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from tenzone.core.lines import Dice, Meter
from tenzone.core.move import Form, Move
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


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("tenzone", LOCALES, [language], fallback=True)


@cache
def _template(language: str, context: str | None, message_id: str) -> str:
    catalogue = _catalogue(language)
    found = catalogue.pgettext(context, message_id) if context else catalogue.gettext(message_id)
    return grammar.typeset(found, language)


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
        return self._say(value)

    def _say(self, value: Any, subject: object = None) -> str:
        # Every word of every ruling comes through here. Comparing types beats a `match`, and a
        # method is cheaper to call than the object itself.
        kind = type(value)
        if kind is Message:
            subject = value.values.get("who", subject)
            if value.id:
                return self._message(value, subject)
            return self._listed(value.values["items"], subject)
        if kind is int:
            return str(value) if value >= 0 else f"−{-value}"
        if kind is Owned:
            return self._say(value.value, subject) if self._hidden.isdisjoint(value.owners) else "?"
        if kind is Listed:
            return self._listed(value, subject)
        if kind is Named:
            return self._tags.name(value.kind, value.name)
        return self._rarer(value)

    def _rarer(self, value: object) -> str:
        match value:
            case str():
                return value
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
                return f"{self._say(what)} {self._say(amount)}"
            case Formula(text):
                return self._tags.formula(text)
            case Dice(said):
                return self._say(said)
            case Roll():
                return self._working(value)
            case Move():
                return self._tags.move(value)
            case Word():
                return value.spelt(self.language)
            case Form():
                return self._tags.usage(value, self)
        raise TypeError(f"a message can't hold {value!r}")

    def _message(self, message: Message, subject: object) -> str:
        if message.own:
            template = grammar.typeset(message.own.get(self.language, message.id), self.language)
        elif message.plural is None:
            template = _template(self.language, message.context, message.id)
        else:
            count = message.values["count"]
            assert isinstance(count, int)
            template = _catalogue(self.language).ngettext(message.id, message.plural, count)
            template = grammar.typeset(template, self.language)
        if "{" not in template:
            return template
        values, said = message.values, {}
        for name, value in values.items():
            said[name] = value if type(value) is str else self._say(value, subject)
        if "|" in template:
            template = grammar.agreed(
                template, lambda field: self._gender(values[field] if field else subject)
            )
        if "ound_name}" in template:
            name = self._say(self._round_name)
            said |= {"round_name": name, "Round_name": name[:1].upper() + name[1:]}
        if self.language != "en":
            template = grammar.elided(template, self.language, said)
        return template.format_map(said)

    def _gender(self, who: object) -> str | None:
        """Several fighters take the feminine only if each of them does."""
        if isinstance(who, Listed):
            each = set(map(self._gender, who.items))
            return (
                FEMALE.name if each == {FEMALE.name} else MALE.name if MALE.name in each else None
            )
        name = who.name if isinstance(who, Named) else who
        return self._genders.get(name) if isinstance(name, str) else None

    def _working(self, roll: Roll) -> str:
        """A roll without its total, and with the sheet's values under this language's names."""
        working = roll.working(self._tags.sheet_value)
        if not roll.dice:
            return working
        return self._say(joined([self._tags.formula(roll.expression.understood), working], ": "))

    def _listed(self, listed: Listed, subject: object) -> str:
        items = [item if type(item) is str else self._say(item, subject) for item in listed.items]
        if listed.joint not in ("and", "or"):
            joint = listed.joint
            if self.language == "fr" and joint in ("; ", ": "):
                joint = "\u00a0" + joint
            return joint.join(items)
        if len(items) < 2:
            return "".join(items)
        first, last = ", ".join(items[:-1]), items[-1]
        if listed.joint == "and":
            return self(say("{first} and {last}", first=first, last=last))
        return self(say("{first} or {last}", first=first, last=last))
