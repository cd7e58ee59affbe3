"""How a `reaction` fight stands: each fighter's values, and who is to do what."""

from collections.abc import Sequence

from tenzone import sdk
from tenzone.rules.reaction.messages import TERMS, named, numbered, thresholds_of
from tenzone.rules.reaction.state import ReactionState
from tenzone.sdk import Message, owned, row, say, say_count


def status(state: ReactionState, name: str, knows: bool) -> dict[str, sdk.events.Scalar]:
    fighter = state[name]
    own: dict[str, sdk.events.Scalar] = {"stance": fighter.stance}
    if fighter.is_fates:
        own = {"to_hit": fighter.to_hit, "to_stop": fighter.to_stop}
    return {
        "life": fighter.life,
        "effort": None if fighter.is_fates else fighter.effort,
        "dexterity": None if fighter.own_dexterity is None else fighter.dexterity,
        "position": fighter.position,
        "running": name in state.pursuits,
        "disarmed": fighter.disarmed,
        **own,
    }


def describe(state: ReactionState, name: str, knows: bool) -> list[object]:
    fighter = state[name]
    apart = len({other.position for other in state.fighters.values()}) > 1
    slowed = fighter.burden and (fighter.burden.dexterity or fighter.burden.effort)
    hampered = fighter.hampered if fighter.side == state.attacking else ()
    effort = sdk.Meter(TERMS["effort"], name, fighter.effort, fighter.max_effort)
    dexterity = sdk.figure(TERMS["dexterity"], owned(fighter.dexterity, name))
    parts = (
        (True, sdk.Meter(TERMS["life"], name, fighter.life, fighter.max_life)),
        (not fighter.is_fates, effort),
        (fighter.own_dexterity is not None, dexterity),
        (apart, say("at {position} m", position=fighter.position)),
        (fighter.stance != "neutral", named(fighter.stance)),
        (slowed, sdk.figure(TERMS["load"], owned(fighter.load, name))),
        *((True, named(used.name)) for used in dict.fromkeys((*fighter.lingering, *hampered))),
        (fighter.hurt_arm, sdk.figure(TERMS["arm"], -fighter.hurt_arm)),
        (fighter.hurt_off_arm, sdk.figure(TERMS["off-arm"], -fighter.hurt_off_arm)),
        (fighter.disarmed, say("disarmed")),
        (name in state.pursuits, say("running")),
        (fighter.is_fates, thresholds_of(name, fighter.to_hit, fighter.to_stop)),
    )
    return [part for shown, part in parts if shown]


def prompt(state: ReactionState, names: Sequence[str], known: Sequence[str]) -> Message:
    if names[0] in state.to_attack:
        return say_count("{names} attacks", "{names} attack", len(names), names=sdk.all_of(names))
    defences = [
        say("{who} defends against {attacks}", who=name, attacks=sdk.all_of(numbered(blows)))
        if len(blows := state.blows_on(name)) > 1
        else sdk.say_in("waited for", "{who} defends", who=name)
        for name in names
    ]
    return row(defences, "; ")
