"""Damage against toughness, stun, wounds and fatigue, for a game of ninjas."""

from tenzone.core.system import System
from tenzone.rules.wounds import (
    candidates,
    computer,
    judging,
    messages,
    moves,
    rounds,
    settings,
    sheet,
    standing,
    writing,
)

SYSTEM = System(
    header=sheet.Header,
    moves=moves.MOVES,
    vocabulary=settings.vocabulary,
    check=judging.check,
    check_master=judging.check_master,
    waiting_for=rounds.waiting_for,
    idle_moves=candidates.idle_moves,
    candidates=candidates.candidates,
    computer=computer.post,
    open_round=rounds.open_round,
    advance=rounds.advance,
    review=rounds.review,
    on_leave=rounds.on_leave,
    on_end=rounds.on_end,
    settings=settings.settings,
    sheet=writing.sheet,
    house_rules=writing.house_rules,
    values=settings.values,
    status=standing.status,
    evident=("movement",),
    life=standing.life,
    tell=messages.tell,
    describe=standing.describe,
    prompt=standing.prompt,
    terms=messages.TERMS,
)
