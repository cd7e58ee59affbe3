"""The step queue: plays a fight forward until it has to wait for someone."""

from collections import deque

from tenzone.core import events as ev
from tenzone.core import refusals
from tenzone.core.context import Owing, WrongFace
from tenzone.core.live_context import LiveContext
from tenzone.core.refusal import Refusal
from tenzone.core.state import GOT_AWAY, AnyState, Debt
from tenzone.core.step import Act, Own, Pause, Plan, Step

UNATTENDED_ROUNDS = 1_000


def run(context: LiveContext[AnyState], plan: Plan) -> None:
    """Resolve the plan's steps and those that were waiting, then whatever needs no person."""
    state = context.state
    context.queue = queue = deque((*plan.now, *state.queue, *plan.later))
    if state.queue:
        context.emit(ev.Resumed())
    if not state.over and state.decided():
        _conclude(context)
    while True:
        waiting, debts = _drain(context) if queue else ((), ())
        state = context.state
        if not state.over and state.decided():
            _conclude(context)
            queue.extendleft(reversed(waiting))
        elif waiting:
            context.emit(ev.Paused((*waiting, *queue), tuple(debts)))
            return
        elif not state.over and _advance(context):
            if context.follow_ups:
                _take_follow_ups(context)
        elif queue:
            _resolve(context, queue.popleft())
        else:
            return


def _drain(context: LiveContext[AnyState]) -> tuple[list[Step], list[Debt]]:
    """Resolve every step that can be, up to the deferred ones. Returns those that must wait."""
    waiting: list[Step] = []
    debts: list[Debt] = []
    held: set[str | None] = set()
    queue = context.queue
    while queue and not queue[0].deferred:
        if held and (None in held or queue[0].lane is None):
            break
        step = queue.popleft()
        if held and step.lane in held:
            waiting.append(step)
            continue
        try:
            _resolve(context, step)
        except (Owing, Pause) as wait:
            waiting.append(step)
            held.add(step.lane)
            if isinstance(wait, Owing):
                debts.append(wait.debt)
    return waiting, debts


def _resolve(context: LiveContext[AnyState], step: Step) -> None:
    state, told, cast = context.state, len(context.events), len(context.casts)
    gone = isinstance(step, Own) and state.fighters[step.who].out is not None
    # Blows that were struck together all land before the fight is called, but no move follows them.
    over = state.over or (isinstance(step, Act) and state.decided())
    if (gone and not step.deferred) or (over and not step.after_end):
        _void(context, step, "out" if gone else "fight-over")
        return
    try:
        step.resolve(context)
    except (Owing, Pause, Refusal, WrongFace) as stop:
        context.state = state
        del context.events[told:]
        # Reported faces go back in their queue, but what a seed has dealt stays dealt.
        context.casts[cast:] = [dealt for dealt in context.casts[cast:] if dealt.stream]
        context.follow_ups.clear()
        if isinstance(stop, Refusal):
            _void(context, step, stop.code)
            context.then(*step.fallback(state) if isinstance(step, Act) else ())
        elif not isinstance(stop, WrongFace):
            raise
        elif stop.fresh:
            raise refusals.ImpossibleFace(stop.error, stop.who) from None
        else:
            context.emit(ev.FacesSpoiled(stop.who, (), stop.error.face, stop.error.sides))
            context.then(step)
    if context.follow_ups:
        _take_follow_ups(context)


def _void(context: LiveContext[AnyState], step: Step, cause: str) -> None:
    if isinstance(step, Act):
        context.emit(ev.Voided(step.who, (step.move,), cause))


def _take_follow_ups(context: LiveContext[AnyState]) -> None:
    context.queue.extendleft(reversed(context.follow_ups))
    context.follow_ups.clear()


def _conclude(context: LiveContext[AnyState]) -> None:
    left = context.state.present()
    context.finish(left[0].side if left and context.state.last_exit not in GOT_AWAY else None)


def _advance(context: LiveContext[AnyState]) -> bool:
    """Do the next thing that needs no person. False if there is none."""
    if context.state.in_round:
        return context.system.advance(context)
    for fighter in context.state.fighters.values():
        if fighter.joining:
            context.emit(ev.Joined(fighter.name))
            context.system.review(context, fighter.name, None)
    if context.state.round >= UNATTENDED_ROUNDS and not context.attended:
        context.finish(None, "stalemate")
    else:
        context.system.open_round(context)
    return True
