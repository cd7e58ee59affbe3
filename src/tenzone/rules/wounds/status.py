"""How each ninja stands, and what the fight is waiting for."""

from collections.abc import Sequence

from tenzone import sdk
from tenzone.rules.wounds import moves, prices, rounds, turn
from tenzone.rules.wounds.messages import FATIGUE_LEVELS, RESULTS, TERMS, WOUND_LEVELS
from tenzone.rules.wounds.state import MOST_WOUNDS, STUNNED_PACE, Blow, Ninja, WoundsState
from tenzone.sdk import Message, joined, owned, row, say, say_count


def life(ninja: Ninja) -> int:
    """There are no life points, so count the wounds that it would take to reach the table."""
    return 0 if ninja.out in ("down", "dead") else full_life(ninja) - ninja.wounds


def full_life(ninja: Ninja) -> int:
    return MOST_WOUNDS + 1


def status(state: WoundsState, name: str, knows: bool) -> dict[str, sdk.events.Scalar]:
    ninja = state[name]
    keys = ("wounds", "stunned", "vitality", "nindo", "fatigue", "chakra", "toughness", "parry")
    return {
        **{key: getattr(ninja, key) for key in (*keys, "incapacitated", "doomed")},
        "holding": ninja.held_since is not None,
        "movement": STUNNED_PACE if ninja.stunned else None,
    }


def describe(state: WoundsState, name: str, knows: bool) -> list[object]:
    ninja = state[name]
    level = (
        sdk.aside(WOUND_LEVELS[ninja.wounds], -ninja.wounds) if ninja.wounds else WOUND_LEVELS[0]
    )
    parts: list[object] = [owned(level, name)]
    flags = (
        (ninja.incapacitated, RESULTS["incapacitated"]),
        (ninja.stunned, say("stunned ({pace} m, no running)", pace=STUNNED_PACE)),
        (ninja.fatigue, row([owned(FATIGUE_LEVELS[ninja.fatigue], name)])),
        (ninja.doomed, say("doomed")),
        (ninja.held_since is not None, say("holding an action")),
        (ninja.pushed, say("pushing through {points}", points=ninja.pushed)),
    )
    parts += [text for shown, text in flags if shown]
    return [
        *parts,
        sdk.figure(TERMS["toughness"], owned(ninja.toughness, name)),
        sdk.figure(TERMS["parry"], owned(ninja.parry, name)),
        sdk.Meter(TERMS["vitality"], name, ninja.vitality, ninja.max_vitality),
        sdk.Meter(TERMS["nindo"], name, ninja.nindo),
        sdk.Meter(TERMS["chakra"], name, ninja.chakra),
    ]


def prompt(state: WoundsState, names: Sequence[str], known: Sequence[str]) -> Message:
    ninja = state[names[0]]
    if state.blow:
        return _ask_for_answer(state, state.blow)
    if ninja.incapacitated or (ninja.stunned and not state.options.stunned_may_act):
        ways: list[object] = [moves.Recover()]
        if not ninja.incapacitated:
            price = sdk.figure(owned(prices.recovery(ninja), ninja.name), TERMS["vitality"])
            ways.append(sdk.aside(moves.Recover(pay=True), price))
        return say("{who} acts, starting with {ways}", who=ninja.name, ways=sdk.one_of(ways))
    if state.holds_action(ninja.name):
        return say("{who} acts, and may add the held action in the same post", who=ninja.name)
    return say("{who} acts", who=ninja.name)


def _ask_for_answer(state: WoundsState, blow: Blow) -> Message:
    ninja = state[blow.victim]
    answers: list[object] = [moves.Accept()]
    if ninja.nindo >= prices.SOAK_NINDO:
        answers.append(sdk.aside(moves.Soak(), sdk.figure(prices.SOAK_NINDO, TERMS["nindo"])))
    if not ninja.stunned:
        price = sdk.figure(owned(prices.endure(blow), ninja.name), TERMS["vitality"])
        answers.append(sdk.aside(moves.Endure(), price))
    parts = [
        say_count(
            "{who} is about to take {count} wound, and answers with {answers}",
            "{who} is about to take {count} wounds, and answers with {answers}",
            blow.wounds,
            who=ninja.name,
            answers=sdk.one_of(answers),
        )
    ]
    postponed = turn.postponed(state)
    if all(who != ninja.name for who, _ in postponed) and rounds.coming_turn(state, ninja.name):
        parts.append(say("the same post may go on to take the turn"))
    for who, post in postponed:
        tags = joined(post, " ")
        if who:
            parts.append(say("{who} then goes on with {moves}", who=who, moves=tags))
        else:
            text = say("the master then goes on with {moves}", moves=owned(tags, *state.fighters))
            parts.append(text)
    return row(parts, "; ")
