"""The computer's posts. They come once a post is wholly played, so no refusal depends on them."""

from tenzone.core import targets
from tenzone.core.live_context import LiveContext
from tenzone.core.queue import run
from tenzone.core.state import AnyState

UNATTENDED_POSTS = 10_000
"""The most that are played at once, with no person in the fight. Then it pauses."""


def play(context: LiveContext[AnyState]) -> None:
    """Post for the computer's fighters, up to a pause or a wait for people or table dice."""
    posts = 0
    context.fresh_faces.clear()
    while who := _due(context):
        if (posts := posts + 1) > UNATTENDED_POSTS and not context.attended:
            return
        played, plan = context.computer_post(who)
        context.emit(played)
        run(context, plan)


def _due(context: LiveContext[AnyState]) -> str | None:
    state = context.state
    if not state.debts:
        for name in targets.waiting_for(context.system, state):
            if context.stand_ins or not state[name].is_person:
                return name
    return None
