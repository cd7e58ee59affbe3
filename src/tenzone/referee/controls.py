"""The small forms beside a turn: the master's moves, and a fighter's free roll and proposals.

Each is made from its move's own slots.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from tenzone.core import move as slots
from tenzone.core import refusals
from tenzone.core.common_rules import master_candidates
from tenzone.core.move import Move, Slot
from tenzone.core.moves import (
    Change,
    Clear,
    End,
    FreeRoll,
    Give,
    Report,
    Set,
    Undo,
    Yield,
    shared_moves,
)
from tenzone.core.state import LATER, AnyState
from tenzone.core.system import AnySystem
from tenzone.core.vocabulary import vocabulary
from tenzone.dice import DiceError, parse
from tenzone.forms import labels
from tenzone.forms.fields import NOTHING, Field, FilledForm, Group, Option, named
from tenzone.forms.picks import Picks, missing, out_of_date
from tenzone.reading.post import PostReader
from tenzone.referee import condition_controls
from tenzone.telling.sentences import Translator
from tenzone.wording.languages import LANGUAGES
from tenzone.wording.message import Mistake, Named, say
from tenzone.wording.words import Vocabulary, Word, shorten, tidy

_LABELS = {
    "who": say("Fighter"),
    "target": labels.TARGET,
    "winner": say("Winner"),
    "value": say("New value"),
    "amount": labels.AMOUNT,
    "dice": say("Dice"),
    "faces": labels.FACES,
    "minutes": say("How long"),
}
_UNITS = {str(minutes): unit for minutes, unit in labels.TIME_UNITS.items()}


@dataclass(frozen=True)
class Control:
    name: str
    """Its move's English verb."""
    title: object
    form: FilledForm


def controls(
    system: AnySystem, state: AnyState, who: str | None, values: Mapping[str, str] | None = None
) -> list[Control]:
    """Those that can apply now, for a fighter or with None the master.

    `values` fills them in again after a refusal. No two controls share a field's name.
    """
    words = vocabulary(system, state)
    tries = list(master_candidates(system, state)) if who is None else []
    found = []
    for name, kind in _moves(system, who).items():
        if not _applies(state, who, kind):
            continue
        fields = [
            field
            for slot in _slots(kind, who)
            for field in _fields(name, slot, _options(state, words, tries, kind, slot))
        ]
        if kind is Give:
            fields[1:] = condition_controls.give_fields(state)
        elif kind is Clear:
            fields = condition_controls.clear_fields(state)
        if all(field.options for field in fields if field.kind == "select"):
            form = FilledForm([Group(parts=fields)] if fields else [], values or {})
            found.append(Control(name, _title(kind, who), form))
    return found


def control_moves(
    system: AnySystem, state: AnyState, who: str | None, name: str, values: Mapping[str, str]
) -> list[Move]:
    """The move of a submitted control, legal or not. Raises Mistake if it can't be one."""
    if (kind := _moves(system, who).get(name)) is None:
        raise out_of_date()
    words, picks = vocabulary(system, state), Picks(values, f"c.{name}.")
    given: dict[str, Any] = {}
    if kind is Give:
        label = _free_text(picks, condition_controls.LABEL)
        given["condition"] = condition_controls.given(state, picks, label)
    elif kind is Clear:
        given = asdict(condition_controls.cleared(state, picks))
    for slot in (slot for slot in _slots(kind, who) if slot.field not in given):
        if (value := _read(picks, f"c.{name}.{slot.field}", slot, words)) is not None:
            given[slot.field] = value
        elif slots.is_required(slot):
            raise missing(_label(slot), _title(kind, who))
    picks.finish()
    move = kind(**given)
    _must_read_back(system, words, who, move)
    return [move]


def _moves(system: AnySystem, who: str | None) -> dict[str, type[Move]]:
    kinds: Sequence[type[Move]] = (FreeRoll, Undo, End, Yield)
    if who is None:
        masters = [
            kind
            for kind in (*shared_moves(system.fighter.has_effects), *system.moves)
            if kind.master_only
        ]
        kinds = (Report, *masters, FreeRoll, Undo, End)
    return {kind.form.head.name: kind for kind in kinds if isinstance(kind.form.head, Word)}


def _title(kind: type[Move], who: str | None) -> object:
    if who and kind is End:
        return say("Propose to end the fight")
    return kind.title or kind.form.head


def _applies(state: AnyState, who: str | None, kind: type[Move]) -> bool:
    if state.over and not kind.after_end:
        return False
    if who is None or kind is FreeRoll:
        return kind is not Report or state.setup.table_dice
    fighter = state[who]
    return fighter.out is None if kind is Yield else fighter.is_person and fighter.out != LATER


def _slots(kind: type[Move], who: str | None) -> tuple[Slot, ...]:
    """Only the master may name a winner."""
    return () if kind is End and who is not None else kind.form.slots


def _label(slot: Slot) -> object:
    if isinstance(slot, slots.Number | slots.Flag):
        return slot.label or labels.AMOUNT
    return _LABELS.get(slot.field, say("What"))


def _options(
    state: AnyState, words: Vocabulary, tries: Sequence[Move], kind: type[Move], slot: Slot
) -> list[Option]:
    if not isinstance(slot, slots.Pick):
        return []
    if len(kind.form.slots) == 1:
        names = [getattr(move, slot.field) for move in tries if type(move) is kind]
    elif slot.kind == "fighter":
        anyone = kind.after_end or kind is Set
        names = [f.name for f in state.fighters.values() if anyone or f.out is None]
        names.sort(key=lambda name: kind is Report and not state.owes(name))
    else:
        known = dict.fromkeys(word.name for word in words[slot.kind])
        if kind is Change:
            present = state.present()
            known = {n: None for n in known if any(f.number(n) is not None for f in present)}
        return [NOTHING, *(Option(name, Named(slot.kind, name)) for name in known)]
    options = named(list(dict.fromkeys(names)))
    if kind is End:
        return [Option("", say("Nobody: a draw")), *options]
    return [NOTHING, *options] if len(options) > 1 else options


def _fields(control: str, slot: Slot, options: Sequence[Option]) -> Iterator[Field]:
    name, label, needed = f"c.{control}.{slot.field}", _label(slot), slots.is_required(slot)
    match slot:
        case slots.Pick():
            yield Field("select", name, label, options, required=needed and len(options) > 1)
        case slots.Flag():
            yield Field("tick", name, label)
        case slots.Number():
            yield Field("number", name, label, required=needed)
        case slots.Duration():
            yield Field("number", name, label, span=(1, None), required=True)
            units = [Option(value, unit) for value, unit in _UNITS.items()]
            yield Field("select", f"{name}.unit", say("Unit"), units)
        case _:
            hint = "2d6+1" if isinstance(slot, slots.Rest) and slot.dice else None
            hint = "-5, +3, +2d6" if control == "change" else hint
            yield Field("text", name, label, hint=hint, required=True)


def _read(picks: Picks, name: str, slot: Slot, words: Vocabulary) -> object:
    match slot:
        case slots.Pick():
            return picks.among(name, {word.name for word in words[slot.kind]})
        case slots.Flag():
            return picks.ticked(name)
        case slots.Number():
            return picks.number(name)
        case slots.Duration():
            unit = int(picks.among(f"{name}.unit", _UNITS) or 1)
            return (picks.number(name) or 0) * unit or None
        case slots.Faces():
            return picks.faces(name) or None
    text = _free_text(picks, name)
    if text and isinstance(slot, slots.Rest) and slot.dice:
        try:
            parse(text)
        except DiceError as error:
            raise refusals.bad_dice(error.message) from None
    return text or None


def _free_text(picks: Picks, name: str) -> str:
    text = " ".join(tidy(picks.text(name)).split())
    if not set(text).isdisjoint("[]«»"):
        raise _misread(text)
    return text


def _must_read_back(system: AnySystem, words: Vocabulary, who: str | None, move: Move) -> None:
    """Free text could close its tag, open another, or turn the tag into speech."""
    reader = PostReader(system, words)
    for language in LANGUAGES:
        tag = Translator(language.name, lambda: words)(move)
        reading = reader.read(who, tag)
        if reading.refusal or reading.post.moves != (move,):
            raise _misread(tag)


def _misread(text: str) -> Mistake:
    text = shorten(text, 80)
    return Mistake(say("“{text}” could be misread. Write it more plainly.", text=text))
