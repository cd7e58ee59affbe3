"""Whose turn it is, and what follows when a fighter comes, goes or is changed."""

from tenzone import sdk
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds import fatigue
from tenzone.rules.wounds.damage import stun
from tenzone.rules.wounds.state import Turn, WoundsState
from tenzone.sdk import Context, effects, replace


def waiting_for(state: WoundsState) -> list[str]:
    if state.blow:
        return [state.blow.victim]
    return [state.turn.who] if state.turn else []


def _after(state: WoundsState, who: str) -> str | None:
    """The next to act in this round."""
    names = iter(state.fighters)
    for name in names:
        if name == who:
            break
    for name in names:
        if state.fighters[name].out is None:
            return name
    return None


def coming_turn(state: WoundsState, who: str) -> WoundsState | None:
    """The state as it will be when the turn comes to `who`, if it comes to them next."""
    current = state.turn
    assert current is not None
    if not current.actions and state[current.who].out is None:
        return state if current.who == who else None
    following = _after(state, current.who)
    if following is None:
        for newcomer in [f for f in state.fighters.values() if f.joining]:
            state = state.put(replace(newcomer, out=None))
        names = (fighter.name for fighter in state.present())
        following = next(name for name in names if name == who or not state.dies_this_round(name))
        state = replace(state, round=state.round + 1)
    return replace(state, turn=Turn(who)) if following == who else None


def open_round(context: Context[WoundsState]) -> None:
    first = context.state.present()[0].name
    context.emit(sdk.events.RoundBegan(context.state.round + 1), ev.TurnChanged(Turn(first)))
    effects.start_turn(context, first)


def advance(context: Context[WoundsState]) -> bool:
    turn = context.state.turn
    assert turn is not None
    is_in = context.state.fighters[turn.who].out is None
    if is_in and not turn.actions:
        return False
    if is_in and not turn.closed:
        effects.end_turn(context, turn.who)
        if context.follow_ups:
            context.emit(ev.TurnChanged(replace(turn, closed=True)))
            return True
    following = _after(context.state, turn.who)
    context.emit(ev.TurnChanged(Turn(following) if following else None))
    if following is None:
        fatigue.kill_the_doomed(context)
        context.end_round()
    else:
        effects.start_turn(context, following)
    return True


def review(context: Context[WoundsState], who: str, key: str | None) -> None:
    ninja = context.state[who]
    just_stunned = key in ("stunned", "incapacitated") and (ninja.stunned or ninja.incapacitated)
    arrives_incapacitated = key is None and ninja.incapacitated and not ninja.stunned
    if just_stunned or arrives_incapacitated or (ninja.extra and ninja.stunned):
        stun(context, who)


def on_leave(context: Context[WoundsState], who: str) -> None:
    """A waiting blow lapses with its victim."""
    if (blow := context.state.blow) and blow.victim == who:
        context.emit(ev.BlowChanged(None), ev.Lapsed(who))


def on_end(context: Context[WoundsState]) -> None:
    if blow := context.state.blow:
        on_leave(context, blow.victim)
