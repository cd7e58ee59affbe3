"""A ninja's turn: its moves in the order written."""

from collections.abc import Iterable, Iterator

from tenzone import sdk
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds import fatigue, moves, prices, refusals, techniques
from tenzone.rules.wounds.damage import RollDamage
from tenzone.rules.wounds.rounds import waiting_for
from tenzone.rules.wounds.state import EXHAUSTED, Turn, WoundsState
from tenzone.rules.wounds.traits import attempt, spend
from tenzone.sdk import Context, Move, Refusal, effects, replace, say


def play(context: Context[WoundsState], who: str, move: Move, following: Iterable[Move]) -> None:
    """Play one move of a turn, up to any roll. `following` is the rest of its post. Raises Refusal.

    Judging a post and resolving it both come through here, so each rule stands once.
    """
    state, ninja = context.state, context.state.fighters[who]
    if state.turn is None or state.turn.who != who:
        raise sdk.refusals.not_your_turn(who, waiting_for(state))
    if state.turn.lost and not state.holds_action(who):
        raise Refusal("action-lost", say("The turn's action was lost."))
    if isinstance(move, moves.Answer):
        raise sdk.wrong_move(say("No hit is waiting: a hit is answered at once, and never later."))
    if ninja.incapacitated and move not in (moves.Recover(), moves.Pass()):
        message = say("{who} is incapacitated, and can only roll to recover, or pass.", who=who)
        raise Refusal("incapacitated", message, moves.Recover())
    match move:
        case moves.Action():
            _act(context, state.turn, move)
        case moves.Recover():
            _recover(context, state.turn, move)
        case moves.Push(points):
            _push(context, who, points)
        case moves.Draw():
            fatigue.draw(context, who, following)
        case moves.Breathe():
            fatigue.breathe(context, who, move)


class Play(sdk.Act):
    def resolve(self, context: Context[WoundsState]) -> None:
        techniques.must_be_free(context.state, self.who, self.move)
        play(context, self.who, self.move, queued(context, self.who))


class TakeTurn(sdk.Own):
    """The turn that follows an answer in the same post. It waits until the turn has come.

    If another hit comes first, the answer to that one may bring a new turn, which replaces it.
    """

    deferred = True
    post: tuple[Move, ...]

    def resolve(self, context: Context[WoundsState]) -> None:
        if any(isinstance(step, TakeTurn) and step.who == self.who for step in context.queue):
            context.emit(sdk.events.Voided(self.who, self.post, "replaced"))
        else:
            context.then(*(Play(self.who, move) for move in self.post))


def queued(context: Context[WoundsState], who: str) -> Iterator[Move]:
    """A fighter's moves that come after the step being resolved."""
    for step in context.queue:
        if isinstance(step, sdk.Act) and step.who == who:
            yield step.move
        elif isinstance(step, TakeTurn) and step.who == who:
            yield from step.post


def postponed(state: WoundsState) -> list[tuple[str | None, tuple[Move, ...]]]:
    """The moves that are waiting to be played, by author. The master is None."""
    waiting: dict[str | None, tuple[Move, ...]] = {}
    for step in state.queue:
        if isinstance(step, Play):
            waiting[step.who] = (*waiting.get(step.who, ()), step.move)
        elif isinstance(step, TakeTurn):
            waiting[step.who] = step.post
        elif isinstance(step, sdk.common_rules.Later):
            waiting[step.author] = (*waiting.get(step.author, ()), *step.moves)
    return [(who, post) for who, post in waiting.items() if who is None or state[who].out is None]


def _act(context: Context[WoundsState], turn: Turn, move: moves.Action) -> None:
    state, who = context.state, turn.who
    ninja = state.fighters[who]
    if turn.actions > 1 or (turn.actions and not state.holds_action(who)):
        raise refusals.one_action()
    if ninja.stunned and not state.options.stunned_may_act and not isinstance(move, moves.Pass):
        raise refusals.stunned(who, prices.recovery(ninja), move)
    move = _affordable(state, who, move)
    context.emit(ev.TurnChanged(Turn(who, turn.actions + 1)), ev.Played(who, move))
    if turn.actions:
        context.change(who, "held_since", state.round if turn.held else None, "used")
    if ninja.pushed:
        context.change(who, "pushed", 0)
    if ninja.fatigue == EXHAUSTED and not isinstance(move, moves.Pass):
        context.then(Stir(who, move, ninja.pushed))
    else:
        carry_out(context, who, move, ninja.pushed)


def _affordable(state: WoundsState, who: str, move: moves.Action) -> moves.Action:
    """The action with its target filled in, if the ninja has what it costs."""
    ninja = state.fighters[who]
    if isinstance(move, moves.UseTechnique):
        return techniques.affordable(state, who, move)
    if isinstance(move, moves.Gather):
        if move.amount < 1:
            message = say("Gathering turns at least 1 vitality into chakra.")
            raise sdk.wrong_move(message, moves.Gather(1))
        if move.amount > ninja.vitality:
            raise refusals.no_vitality(ninja, move, move.amount, state.reserve(who))
    if not isinstance(move, moves.Attack):
        return move
    target = sdk.targets.enemy(state, who, move.target)
    most = state.options.max_accelerations
    if move.accelerations > most:
        raise refusals.too_many_accelerations(move, most, ninja.chakra)
    if move.accelerations > ninja.chakra:
        raise refusals.no_chakra(who, move, ninja.chakra)
    if move.nindo and ninja.nindo < 1:
        raise refusals.no_nindo(who, move)
    return move if move.target else replace(move, target=target)


class Stir(sdk.Act):
    """An exhausted ninja's roll to act at all."""

    move: moves.Action
    pushed: int

    def resolve(self, context: Context[WoundsState]) -> None:
        if attempt(context, self.who, "stir", self.pushed) is None:
            _lose_action(context, self.who, already_counted=True)
        else:
            carry_out(
                context, self.who, _affordable(context.state, self.who, self.move), self.pushed
            )


def carry_out(context: Context[WoundsState], who: str, move: Move, pushed: int) -> None:
    ninja = context.state.fighters[who]
    match move:
        case moves.Attack():
            context.change(who, "chakra", ninja.chakra - move.accelerations, "accelerations")
            context.then(RollToHit(who, move, pushed))
        case moves.UseTechnique():
            techniques.carry_out(context, who, move, pushed)
        case moves.Gather(amount):
            spend(context, who, amount, move, None)
            context.change(who, "chakra", ninja.chakra + amount)
        case moves.Hold():
            assert context.state.turn is not None
            context.emit(ev.TurnChanged(replace(context.state.turn, held=True)))
            if ninja.held_since is None:
                context.change(who, "held_since", context.state.round)
            else:
                context.emit(ev.HeldAlready(who))


class RollToHit(sdk.Act):
    move: moves.Attack
    pushed: int

    def resolve(self, context: Context[WoundsState]) -> None:
        state, who, move = context.state, self.who, self.move
        target = sdk.targets.enemy(state, who, move.target)
        parried_by = None if state.fighters[who].weapon.ranged else target
        if (degrees := attempt(context, who, "attack", self.pushed, parried_by)) is not None:
            context.then(
                RollDamage(who, target, degrees, move.accelerations, move.nindo, self.pushed)
            )
        else:
            effects.end_on(context, who, "attack")


def _recover(context: Context[WoundsState], turn: Turn, move: moves.Recover) -> None:
    who, ninja = turn.who, context.state.fighters[turn.who]
    if not ninja.stunned:
        raise sdk.wrong_move(say("{who} is not stunned, so has nothing to recover from.", who=who))
    context.emit(ev.Played(who, move))
    if move.pay:
        spend(context, who, prices.recovery(ninja), move, None)
        context.change(who, "stunned", False)
    elif turn.actions:
        raise refusals.one_action()
    else:
        context.change(who, "pushed", 0)
        context.then(RollRecovery(who, ninja.pushed))


class RollRecovery(sdk.Own):
    pushed: int

    def resolve(self, context: Context[WoundsState]) -> None:
        who, incapacitated = self.who, context.state[self.who].incapacitated
        degrees = attempt(context, who, "recover", self.pushed)
        if degrees is not None:
            context.change(who, "incapacitated" if incapacitated else "stunned", False)
        if incapacitated or not degrees:
            _lose_action(context, who, already_counted=False)


def _lose_action(context: Context[WoundsState], who: str, already_counted: bool) -> None:
    turn = context.state.turn
    assert turn is not None
    actions = turn.actions + (not already_counted)
    context.emit(ev.TurnChanged(Turn(who, actions, lost=True)), ev.ActionLost(who))


def _push(context: Context[WoundsState], who: str, asked: int | None) -> None:
    ninja = context.state[who]
    penalty = ninja.wounds - ninja.pushed
    points = penalty if asked is None else asked
    if not 1 <= points <= penalty:
        raise refusals.nothing_to_push(who, max(0, penalty))
    context.emit(ev.Played(who, moves.Push(points)))
    spend(context, who, prices.push(points), moves.Push(points), None)
    context.change(who, "pushed", ninja.pushed + points)
