"""Whether a post is legal. Its moves are played on a scratch copy, with every roll going well."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from tenzone import sdk
from tenzone.rules.wounds import answers, damage, fatigue, moves, refusals, rounds, techniques, turn
from tenzone.rules.wounds.events import Played
from tenzone.rules.wounds.state import MOST_WOUNDS, Turn, WoundsState
from tenzone.sdk import Context, Move, Refusal, replace, say


def check(state: WoundsState, who: str, post: Sequence[Move]) -> sdk.Plan:
    # Only here: a move that the post itself comes to forbid is void, and not refused.
    for move in post if state.fighters[who].conditions else ():
        with sdk.Blame(move):
            techniques.must_be_free(state, who, move)
    if state.blow is None:
        after_turn(state, who, post)
        return _turn_plan(who, post)
    reply = _reply(post)
    rest = tuple(post[len(reply) :])
    answered = _check_reply(state, who, reply, rest)
    if rest:
        _check_following_turn(answered, who, rest, soaking=moves.Soak() in reply)
    steps = tuple(answers.PlayAnswer(who, move) for move in reply)
    return sdk.Plan(steps, (turn.TakeTurn(who, rest),) if rest else ())


def plan_computer(state: WoundsState, who: str, post: Sequence[Move]) -> sdk.Plan:
    """Only techniques and conditions can do what the computer did not foresee."""
    if state.techniques or state.fighters[who].conditions:
        return check(state, who, post)
    if state.blow is None:
        return _turn_plan(who, post)
    return sdk.Plan(tuple([answers.PlayAnswer(who, move) for move in post]))


def _turn_plan(who: str, post: Sequence[Move]) -> sdk.Plan:
    return sdk.Plan(tuple([turn.Play(who, move) for move in post]))


def _reply(post: Sequence[Move]) -> list[Move]:
    """The moves that answer a hit. A draw between the answer and a turn is part of the turn."""
    reply = list(takewhile(lambda move: isinstance(move, moves.Answer | moves.Draw), post))
    if len(reply) < len(post) and any(isinstance(move, moves.Answer) for move in reply):
        while isinstance(reply[-1], moves.Draw):
            reply.pop()
    return reply


def after_turn(state: WoundsState, who: str, post: Sequence[Move]) -> WoundsState:
    """The state after these moves of a turn, with nothing that needs dice. Raises Refusal."""
    context = Context(state)
    for played, move in enumerate(post, 1):
        with sdk.Blame(move):
            recovers = isinstance(move, moves.Recover)
            if recovers and state[who].stunned and not context.state[who].stunned:
                message = say("A turn has one recovery: either roll for it, or pay for it.")
                raise sdk.wrong_move(message)
            turn.play(context, who, move, post[played:])
        while context.follow_ups:
            match context.follow_ups.pop():
                case turn.Stir(_, action, pushed):
                    turn.carry_out(context, who, action, pushed)
                case turn.RollRecovery() if state[who].incapacitated:
                    context.state = replace(context.state, turn=Turn(who, actions=1))
                case turn.RollRecovery():
                    context.change(who, "stunned", False)
    return context.state


def _check_reply(
    state: WoundsState, who: str, reply: Sequence[Move], rest: Sequence[Move]
) -> WoundsState:
    context = Context(state)
    said: list[Move] = []
    for played, move in enumerate(reply, 1):
        with sdk.Blame(move):
            if isinstance(move, moves.Answer):
                if said and (move in said or moves.Accept() in (move, *said)):
                    message = say("Either accept a hit, or soak it, endure it, or both, once each.")
                    raise sdk.wrong_move(message)
                said.append(move)
            answers.answer(context, who, move, (*reply[played:], *rest))
    if not said:
        assert state.blow is not None
        raise refusals.answer_first(who, state.blow.wounds, rest[0] if rest else None)
    return context.state


def _check_following_turn(
    state: WoundsState, who: str, post: Sequence[Move], soaking: bool
) -> None:
    """Legal if any way that the soak and the damage table could go makes it so."""
    if (own_turn := rounds.coming_turn(state, who)) is None:
        message = say("{who} is not next to act, so this post can only answer the hit.", who=who)
        raise sdk.wrong_move(message).at(post[0])
    refusal: Refusal | None = None
    for outcome in _outcomes(own_turn, soaking):
        context = Context(outcome)
        if outcome.turn != state.turn:
            sdk.effects.start_turn(context, who)
        try:
            after_turn(context.state, who, post)
        except Refusal as found:
            refusal = refusal or found
        else:
            return
    assert refusal is not None
    raise refusal


def _outcomes(state: WoundsState, soaking: bool) -> Iterator[WoundsState]:
    """The ways that a waiting blow could leave its victim, the best first."""
    assert state.blow is not None
    wounds = state.blow.wounds
    for left in range(min(wounds, MOST_WOUNDS + 1) + 1) if soaking else (wounds,):
        context = Context(state)
        answers.cancel_wounds(context, wounds - left)
        assert context.state.blow is not None
        damage.apply_blow(context, context.state.blow)
        yield replace(context.state, blow=None)
        if context.follow_ups:
            damage.incapacitate(context, state.blow.victim)
            yield replace(context.state, blow=None)


class Direct(sdk.Step):
    """A master's move. It uses nobody's turn."""

    move: Move

    @property
    def after_end(self) -> bool:
        return self.move.after_end

    def resolve(self, context: Context[WoundsState]) -> None:
        state = context.state
        match move := self.move:
            case moves.Hit(who):
                target = sdk.targets.enemy(state, sdk.targets.present(state, who), move.target)
                if move.nindo and state[who].nindo < 1:
                    raise refusals.no_nindo(who, move)
                context.emit(Played(who, replace(move, target=target)))
                context.then(
                    damage.RollDamage(who, target, move.degrees, move.accelerations, move.nindo)
                )
            case moves.Damage(who, amount):
                context.emit(Played(sdk.targets.present(state, who), move))
                damage.land(context, who, amount)
            case moves.Heal():
                fatigue.heal(context, move)
            case moves.Rest():
                fatigue.rest(context, move)


def check_master(state: WoundsState, move: Move) -> sdk.Plan:
    """While a blow or a roll is waiting, the move waits behind it.

    Healing the doomed doesn't wait, since the round could end first.
    """
    step = Direct(move)
    step.resolve(Context(state))
    urgent = isinstance(move, moves.Heal) and state[move.who].doomed
    if state.queue and not urgent:
        return sdk.Plan(later=(sdk.common_rules.Later(None, (move,)),))
    return sdk.Plan((step,))
