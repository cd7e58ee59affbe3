"""Whether a post is legal. One post is one whole turn, and its tags are sorted into the phases."""

from collections.abc import Iterator, Sequence

from tenzone import sdk
from tenzone.rules.limit import aiming, messages, moves, refusals
from tenzone.rules.limit.defence import Defence, Interception
from tenzone.rules.limit.state import LimitState, Threat
from tenzone.rules.limit.turn import Action, Alliance, BeginTurn, Betrayal, EndTurn, Upkeep
from tenzone.sdk import Context, Move, Refusal, replace, say

Expanded = Sequence[tuple[Move, Move]]
"""Each move as it was written, and in full."""

_UPKEEP = moves.Maintain | moves.Drop
_NEEDS_PLAYING = _UPKEEP | moves.Intercept
_ANSWER, _ACTIVE = moves.Defend | moves.Take, moves.Attack | moves.Use


def check(state: LimitState, who: str, post: Sequence[Move]) -> sdk.Plan:
    """Only damage depends on the dice, so a turn is judged by playing it without damage."""
    return sdk.Plan(_rehearsed(Context(state), who, post))


def plan_computer(state: LimitState, who: str, post: Sequence[Move]) -> sdk.Plan:
    """The computer's turns are legal, so one is played only if its later steps depend on that."""
    for move in post:
        if isinstance(move, _NEEDS_PLAYING):
            return check(state, who, post)
    return sdk.Plan(tuple(_steps(Context(state), who, post)))


def price(state: LimitState, who: str, post: Sequence[Move]) -> dict[str, int]:
    _rehearsed(context := Context(state), who, post)
    before, after = state[who], context.state[who]
    spent = {name: own.now - after.resources[name].now for name, own in before.resources.items()}
    spent["life"] = before.life - after.life
    return {
        "chakra": max(0, before.chakra - after.chakra),
        **{n: spent[n] for n in spent if spent[n] > 0},
    }


def _rehearsed(
    context: Context[LimitState], who: str, post: Sequence[Move]
) -> tuple[sdk.Step, ...]:
    steps = []
    for step in _steps(context, who, post):
        steps.append(step)
        try:
            step.resolve(context)
        except Refusal as refusal:
            if not isinstance(step, sdk.Act):
                raise
            if refusal.code != "hindered":
                raise refusal.at(step.move) from None
            # It was open as the post started, so it will be void rather than refused.
            for instead in step.fallback(context.state):
                instead.resolve(context)
    return tuple(steps)


def _steps(context: Context[LimitState], who: str, post: Sequence[Move]) -> Iterator[sdk.Step]:
    """The turn's steps. After an interception, and for the upkeep's tags, it reads `context`,
    so there each step must be played before the next is asked for."""
    state = context.state
    meant = [(m, _in_full(state, m) if isinstance(m, moves.Short) else m) for m in post]
    # This comes first, or `<use Wall>` would be refused for the attack that it was meant to stop.
    for move, full in meant:
        if isinstance(full, _ACTIVE):
            _must_fit_active(state, move, full)
    for move, full in meant if state.fighters[who].conditions else ():
        with sdk.Blame(move):
            aiming.must_be_free(state, who, full)
    yield BeginTurn(who)
    yield from _interception(who, meant)
    waiting, upkeep_done = context.state.waiting_on(who), False
    for phase in _defence_phases(who, meant, waiting):
        if not upkeep_done and not (waiting and state.is_residual(waiting[0])):
            yield _upkeep(context.state, who, post)
            upkeep_done = True
        yield phase
        del waiting[: phase.phase.times]
    if waiting:
        raise refusals.undefended(who, waiting)
    if not upkeep_done:
        yield _upkeep(context.state, who, post)
    active = list(_active_phase(who, meant))
    yield from active
    yield EndTurn(who, idle=not active)


def implied_move(state: LimitState, move: Move) -> type[Move]:
    """What a technique's name alone is short for. Any other move is what it says."""
    if not isinstance(move, moves.Short):
        return type(move)
    used = [state.techniques[quote.name] for quote in move.techniques]
    if any(technique.kind == "attack" for technique in used):
        return moves.Attack
    return moves.Use if all(technique.fits_active for technique in used) else moves.Defend


def _in_full(state: LimitState, move: moves.Short) -> Move:
    implied = implied_move(state, move)
    if implied is moves.Defend:
        defence = moves.Defend(move.techniques, move.times, move.target, move.others, move.amount)
        used = [state.techniques[quote.name] for quote in move.techniques]
        if moves.named(move) and all(t.reach == "self" for t in used):
            raise refusals.defence_names_nobody(defence).at(move)
        return defence
    if move.times != 1:
        message = say("Only a defence takes a count. To repeat a technique, write its tag again.")
        repeated = [replace(move, times=1) for _ in range(min(move.times, 10))]
        raise sdk.wrong_move(message, *repeated).at(move)
    kind = moves.Attack if implied is moves.Attack else moves.Use
    return kind(move.techniques, move.target, move.others, move.amount)


def _interception(who: str, meant: Expanded) -> Iterator[sdk.Step]:
    seen = defended = False
    for move, full in meant:
        defended = defended or isinstance(full, _ANSWER)
        if isinstance(move, moves.Intercept):
            if seen or defended:
                message = say("An attack can be intercepted once a turn, and before any defence.")
                raise sdk.wrong_move(message).at(move)
            seen = True
            yield Interception(who, move)


def _defence_phases(who: str, meant: Expanded, waiting: Sequence[Threat]) -> Iterator[Defence]:
    """`waiting` shrinks as each phase is played."""
    for move, full in meant:
        if isinstance(full, moves.Defend):
            yield Defence(who, move, full)
        elif isinstance(full, moves.Take):
            if not 1 <= full.times <= len(waiting):
                raise refusals.too_many_answers(who, len(waiting), move).at(move)
            for _ in range(full.times):
                yield Defence(who, moves.Take() if full.times > 1 else move, moves.Defend(()))


def _upkeep(state: LimitState, who: str, post: Sequence[Move]) -> Upkeep:
    named: dict[str, Move] = {}
    for move in post:
        if isinstance(move, _UPKEEP):
            effect, name = state[who].effect(move.technique), messages.technique(move.technique)
            if effect is None or not effect.upkeep:
                message = say("{who} is paying no upkeep for {technique}.", who=who, technique=name)
                raise sdk.wrong_move(message).at(move)
            if named.setdefault(move.technique, move) != move:
                message = say("{technique} can't be both maintained and dropped.", technique=name)
                raise sdk.wrong_move(message).at(move)
    dropped = tuple([move.technique for move in named.values() if isinstance(move, moves.Drop)])
    return Upkeep(who, tuple(named), dropped)


def _active_phase(who: str, meant: Expanded) -> Iterator[sdk.Step]:
    earlier: tuple[str, ...] = ()
    passes = [move for move, _ in meant if isinstance(move, moves.Pass)]
    if len(passes) > 1:
        raise sdk.refusals.once_a_post(passes[1]).at(passes[1])
    for move, full in meant:
        if isinstance(full, _ACTIVE):
            if passes:
                message = say(
                    "{move} leaves the active phase empty, so it can't go with a technique.",
                    move=moves.Pass(),
                )
                raise sdk.wrong_move(message).at(passes[0])
            yield Action(who, move, full, earlier)
            earlier += tuple([quote.name for quote in full.techniques])
        elif isinstance(move, moves.Ally):
            yield Alliance(who, move)
        elif isinstance(move, moves.Betray):
            yield Betrayal(who, move)


def _must_fit_active(state: LimitState, move: Move, full: moves.Attack | moves.Use) -> None:
    for quote in full.techniques:
        if not (technique := state.techniques[quote.name]).fits_active:
            used = [state.techniques[quote.name] for quote in full.techniques]
            raise refusals.not_for_active(full, technique, used).at(move)
