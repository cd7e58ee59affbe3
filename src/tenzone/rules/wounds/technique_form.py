"""The part of the turn's form that picks a technique, its targets and its amount."""

from collections.abc import Callable, Mapping
from dataclasses import replace as changed

from tenzone.rules.wounds import moves, techniques
from tenzone.rules.wounds.state import Ninja, WoundsState
from tenzone.sdk import PLAIN, Move, Refusal, effects, forms, labels, say
from tenzone.sdk.forms import Field, Option, Picks, dotted
from tenzone.sdk.techniques import Technique

TECHNIQUE = say("Technique")

Excuse = Callable[[Move, Refusal], bool]
"""Whether the moves that may come before this one could lift its refusal."""


def sort_out(state: WoundsState, who: str, excuse: Excuse) -> tuple[list[Option], list[object]]:
    """The techniques that are open, and a note for each of the others."""
    options, notes = [], list[object]()
    for technique in state.known(who):
        name = technique.name
        about = [
            *technique.row.figures,
            *effects.describing.of_row(technique.features, technique.row.attacks),
        ]
        if refusal := _why_closed(state, who, technique, excuse):
            notes.append(dotted(name, *about, refusal.message))
        else:
            ready = effects.describing.readiness(state[who], name, technique.features)
            options.append(Option(name, name, dotted(*about, *ready)))
    return options, notes


def _why_closed(
    state: WoundsState, who: str, technique: Technique, excuse: Excuse
) -> Refusal | None:
    first: Refusal | None = None
    features = technique.features or PLAIN
    for named, amount in effects.ways(state, who, features, bool(technique.damage)):
        move = moves.UseTechnique(technique.name, named, amount)
        try:
            techniques.must_be_free(state, who, move)
            techniques.affordable(state, who, move)
        except Refusal as refusal:
            first = first or refusal
            if not excuse(move, refusal):
                continue
        return None
    return first


def fields(
    state: WoundsState, who: str, name: str, options: list[Option], values: Mapping[str, str]
) -> list[Field]:
    """Until a technique is picked, the targets and the amount are those that any might take."""
    (pick,) = forms.radios(f"{name}.technique", TECHNIQUE, options, labels.NO_PICK)
    offered = [state.techniques[option.value] for option in options]
    picked = [own for own in offered if own.name == values.get(pick.name)]
    aims = _targets(state, who, name, picked[0]) if picked else _one_of(name, state.present())
    amounts = [(own.features or PLAIN).amount for own in picked or offered]
    if spans := list(filter(None, amounts)):
        span = min(least for least, _ in spans), max(most for _, most in spans)
        aims.append(Field("number", f"{name}.much", labels.AMOUNT, span=span))
    return [changed(pick, reshapes=True), *aims]


def _targets(state: WoundsState, who: str, name: str, technique: Technique) -> list[Field]:
    reach = (technique.features or PLAIN).targets or (1 if technique.damage else "self")
    enemies, allies = state.enemies(who), state.allies(who)
    if reach == "ally" and allies:
        return _one_of(name, [state[who], *allies])
    if not isinstance(reach, int) or not enemies[1:]:
        return []
    if reach == 1:
        return _one_of(name, enemies)
    return [
        Field("tick", f"{name}.on.{enemy.name}", dotted(labels.TARGET, enemy.name))
        for enemy in enemies
    ]


def _one_of(name: str, fighters: list[Ninja]) -> list[Field]:
    return forms.select(f"{name}.on", labels.TARGET, forms.options_of([f.name for f in fighters]))


def read(state: WoundsState, picks: Picks, name: str) -> moves.UseTechnique:
    """Its `technique` is empty if none is picked."""
    named = [picks.among(f"{name}.on", state.fighters)]
    named += [other for other in state.fighters if picks.ticked(f"{name}.on.{other}")]
    return moves.UseTechnique(
        picks.among(f"{name}.technique", state.techniques) or "",
        tuple(filter(None, named)),
        picks.number(f"{name}.much"),
    )
