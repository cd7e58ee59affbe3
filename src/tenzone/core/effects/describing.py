"""Rows, conditions and what a fighter bears, in words, from their data."""

from collections.abc import Iterator, Mapping

from tenzone.core import feature_keys as keys
from tenzone.core.effects import using
from tenzone.core.effects.events import lasting
from tenzone.core.features import PLAIN, Borne, Condition, Features, RowEffect
from tenzone.core.lines import Meter, aside, figure
from tenzone.core.state import Fighter
from tenzone.dice import Expression
from tenzone.wording.message import (
    Formula,
    Message,
    Named,
    all_of,
    joined,
    one_of,
    owned,
    row,
    say,
    say_count,
)
from tenzone.wording.words import Glossary

WHEN = {"use": say("on use"), "hit": say("on a hit"), "stopped": say("when it stops an attack")}
WHOM = {"target": say("the target"), "self": say("the user"), "attacker": say("the attacker")}
_GROUPS = {
    "self": say("on oneself"),
    "ally": say("on one ally, or oneself"),
    "allies": say("on the whole side"),
    "enemies": say("on all enemies"),
    "everyone": say("on everyone else"),
}
ENDS = {"hit": say("ends on taking damage"), "attack": say("ends on attacking")}
_SUMS = Glossary(*keys.SUMS)


def of_row(features: Features | None, attacks: bool) -> list[object]:
    """Short phrases for its shared keys, then a sentence for each effect. Unless it `attacks`, a
    row that gives no `targets` is aimed at its user."""
    f = features or PLAIN
    parts: list[object] = [f.description, joined(f.types) if f.types else None]
    parts.append(of_targets(f.targets))
    if f.amount:
        parts.append(say("amount from {least} to {most}", least=f.amount[0], most=f.amount[1]))
    if f.costs:
        costs = (
            figure(Formula(cost.text), Named("setting", name)) for name, cost in f.costs.items()
        )
        parts.append(say("costs {costs}", costs=all_of(costs)))
    if f.uses is not None:
        parts.append(say_count("{count} use in a fight", "{count} uses in a fight", f.uses))
    if f.cooldown is not None:
        wait = say_count("then {count} turn to wait", "then {count} turns to wait", f.cooldown)
        parts.append(wait if f.cooldown else say("once a turn"))
    if f.fails_against:
        parts.append(say("useless against {types}", types=one_of(f.fails_against)))
    at_self = f.targets == "self" or (f.targets is None and not attacks)
    parts += [of_effect(effect, at_self) for effect in f.effects]
    return [part for part in parts if part]


def of_targets(targets: int | str | None) -> Message | None:
    if isinstance(targets, int):
        return say_count("on {count} enemy", "on up to {count} enemies", targets)
    return _GROUPS.get(targets or "")


def of_effect(effect: RowEffect, at_self: bool = False) -> Message:
    """A hit's target is whoever is hit, even for a support that is aimed at its user."""
    on_user = at_self and effect.on == "target" and effect.when != "hit"
    whom, time = WHOM["self" if on_user else effect.on], lasting(effect.turns, effect.kept)
    does = [
        effect.change and say("{whom} gets {changes}", whom=whom, changes=_amounts(effect.change)),
        effect.clear and say("{whom} is rid of {what}", whom=whom, what=effect.clear),
        effect.give and say("{who} has {what} {time}", who=whom, what=effect.give, time=time),
        effect.summon and say("{what} is summoned {time}", what=effect.summon, time=time),
    ]
    test = effect.test and say("if {test}", test=Formula(effect.test.text))
    return row(filter(None, (WHEN[effect.when], test, all_of(filter(None, does)))))


def of_condition(condition: Condition) -> list[object]:
    c = condition
    parts = [
        c.description,
        c.adds and _amounts(c.adds),
        c.turn_start and say("{changes} as each turn starts", changes=_amounts(c.turn_start)),
        c.turn_end and say("{changes} as each turn ends", changes=_amounts(c.turn_end)),
        c.forbids and say("forbids {what}", what=all_of(Named("forbids", n) for n in c.forbids)),
        *(ENDS[cause] for cause in c.ends_on),
        c.stacks > 1 and say("adds up to {count} times", count=c.stacks),
    ]
    return [part for part in parts if part]


def _amounts(table: Mapping[str, Expression]) -> object:
    return all_of(
        figure(Formula(_signed(amount.text)), _SUMS.find(name) or Named("setting", name))
        for name, amount in table.items()
    )


def _signed(text: str) -> str:
    return "−" + text[1:] if text[0] in "-−–" else "+" + text.lstrip("+")


def readiness(fighter: Fighter, name: str, features: Features | None) -> list[object]:
    """A row's uses and cooldown, as they stand for this fighter."""
    parts: list[object] = []
    if (left := using.uses_left(fighter, name, features or PLAIN)) is not None:
        parts.append(owned(say_count("{count} use left", "{count} uses left", left), fighter.name))
    if turns := fighter.cooling.get(name):
        parts.append(say_count("ready after {count} turn", "ready after {count} turns", turns))
    return parts


def standing(fighter: Fighter) -> Iterator[object]:
    """What the status shows beside the system's own values."""
    for name, own in fighter.resources.items():
        yield Meter(row([name]), fighter.name, own.now, own.full)
    yield from map(of_borne, fighter.conditions)
    if summoned := fighter.summoned:
        by = say("summoned by {who}", who=summoned.by)
        yield aside(by, _turns(summoned.turns)) if summoned.turns and not fighter.out else by


def of_borne(borne: Borne) -> object:
    name = borne.name if borne.copies == 1 else f"{borne.name} ×{borne.copies}"
    return aside(name, _turns(borne.turns_left)) if borne.turns_left else name


def _turns(count: int) -> Message:
    return say_count("{count} turn", "{count} turns", count)
