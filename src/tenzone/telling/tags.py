"""Printing a move as a tag that reads back as the same move, and printing a move's usage."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from tenzone.core import move as slots
from tenzone.core.move import Form, Move, Slot
from tenzone.core.moves import Report
from tenzone.dice.notation import NAME
from tenzone.wording.formula_words import AMOUNT, DAMAGE, TARGET
from tenzone.wording.message import say_in
from tenzone.wording.words import Glossary, Vocabulary, Word, key, unmarked

_UNITS = (("w", 7 * 24 * 60), ("d", 24 * 60), ("h", 60), ("m", 1))

_NAMES = {
    "fighter": say_in("usage", "FIGHTER"),
    "side": say_in("usage", "SIDE"),
    "setting": say_in("usage", "KEY"),
    "technique": say_in("usage", "TECHNIQUE"),
}
_MOST_LISTED = 8


class TagWriter:
    def __init__(self, language: str, vocabulary: Vocabulary) -> None:
        self._language = language
        self._words = {kind: {w.name: w for w in words} for kind, words in vocabulary.items()}

    def move(self, move: Move) -> str:
        parts = [
            self._spelt(part)
            if isinstance(part, Word)
            else self._slot(part, getattr(move, part.field))
            for part in (move.form.head, *move.form.parts)
        ]
        if isinstance(move, Report) and self._runs_into_its_faces(move):
            parts[1:] = reversed(parts[1:])
        spaced = (part if part.startswith(", ") else f" {part}" for part in parts if part)
        return f"<{''.join(spaced)[1:]}>"

    def _runs_into_its_faces(self, report: Report) -> bool:
        """`<rolled Guard 2 5>` would be read as a 5 for Guard 2, if there is one."""
        start = key(unmarked(f"{report.who or ''} {report.faces[0]}"))
        names = (
            name for word in self._words.get("fighter", {}).values() for name in word.spellings
        )
        return bool(report.who) and any(
            key(unmarked(name))[: len(start)] == start for name in names
        )

    def usage(self, form: Form, tell: Callable[[object], str]) -> str:
        """Such as `<attack (FIGHTER) (accelerations N)>`: round brackets mark what is optional."""
        head = form.head
        parts = [self._spelt(head) if isinstance(head, Word) else self._hint(head, tell)]
        for slot in slots.in_use(form.slots, self._words):
            hint = self._hint(slot, tell)
            parts.append(hint if slots.is_required(slot) else f"({hint})")
        return f"<{' '.join(parts)}>"

    def _spelt(self, word: Word) -> str:
        return word.spelt(self._language)

    def name(self, kind: str, name: str) -> str:
        word = self._words.get(kind, {}).get(name)
        return self._spelt(word).replace("_", " ") if word and word.it else name

    def sheet_value(self, name: str) -> str:
        """A formula's name, such as `target.life`. One that is in this language stays as typed."""
        first, dot, rest = name.partition(".")
        if dot:
            return f"{self.sheet_value(first)}.{self.sheet_value(rest)}"
        word = self._in_formulas.find(name)
        if not (word and word.it):
            return name
        ours = {"it": word.it, "fr": word.fr}.get(self._language) or word.en
        return name if key(name) in map(key, ours) else ours[0].replace("_", " ")

    def formula(self, text: str) -> str:
        return NAME.sub(lambda name: self.sheet_value(name[0]), text)

    @cached_property
    def _in_formulas(self) -> Glossary:
        """A community's own names come first, as they do when a formula is worked out."""
        values = sorted(self._words.get("setting", {}).values(), key=lambda word: bool(word.it))
        return Glossary(*values, AMOUNT, DAMAGE, TARGET)

    def _led(self, slot: slots.Pick, text: str) -> str:
        return f"{self._spelt(slot.lead)} {text}" if slot.lead and slot.show_lead else text

    def _slot(self, slot: Slot, value: Any) -> str:
        if value is None or value == () or value is False:
            return ""
        match slot:
            case slots.Pick():
                names = value if slot.many else (value,)
                return self._led(
                    slot, (slot.many or "").join(unmarked(self.name(slot.kind, n)) for n in names)
                )
            case slots.Number(label=Word() as label):
                return f"{self._spelt(label)} {value}" if value else ""
            case slots.Times():
                return "" if value == 1 else f"x{value}"
            case slots.Flag():
                return self._spelt(slot.label)
            case slots.Faces():
                return " ".join(map(str, value))
            case slots.Duration():
                return next(f"{value // size}{unit}" for unit, size in _UNITS if not value % size)
            case slots.Quoted():
                return " + ".join(self._quote(slot, quote) for quote in value)
        return str(value)

    def _quote(self, slot: slots.Quoted, quote: slots.Quote) -> str:
        name = unmarked(self.name(slot.kind, quote.name))
        if quote.figure is None:
            return name
        figure = next(
            (self._spelt(w) for w in slot.figures if w.name == quote.figure), quote.figure
        )
        return f"{name} ({self._spelt(slot.label)}: {figure})"

    def _hint(self, slot: Slot, tell: Callable[[object], str]) -> str:
        match slot:
            case slots.Pick() if slot.kind in _NAMES:
                return self._led(slot, tell(_NAMES[slot.kind]) + "…" * bool(slot.many))
            case slots.Pick():
                words = list(self._words.get(slot.kind, {}).values())
                listed = [self._spelt(w) for w in words[:_MOST_LISTED]]
                return "/".join(listed + ["…"] * (len(words) > _MOST_LISTED))
            case slots.Quoted():
                return f"{tell(_NAMES[slot.kind])} (+ …)"
            case slots.Number(label=Word() as label):
                return f"{self._spelt(label)} N"
            case slots.Flag():
                return self._spelt(slot.label)
            case slots.Rest():
                return "2d6+1" if slot.dice else tell(say_in("usage", "VALUE"))
            case slots.Duration():
                return tell(say_in("usage", "30m/6h/2d/1w"))
        return {slots.Times: "xN", slots.Faces: "N N …"}.get(type(slot), "N")
