"""Damage against toughness, stun, wounds and fatigue, for a game of ninjas."""

from tenzone.core.system import System
from tenzone.rules.wounds import computer, damage, judging, messages, moves, sheet, turn, writing

SYSTEM = System(
    header=sheet.Header,
    moves=moves.MOVES,
    vocabulary=lambda state: {"ailment": moves.AILMENTS},
    check=judging.check,
    check_master=judging.check_master,
    waiting_for=turn.waiting_for,
    idle_moves=judging.idle_moves,
    candidates=judging.candidates,
    computer=computer.post,
    open_round=turn.open_round,
    advance=turn.advance,
    review=damage.review,
    on_leave=damage.forget_blow,
    on_end=damage.forget_blow,
    settings=sheet.settings,
    sheet=writing.sheet,
    house_rules=writing.house_rules,
    values=sheet.values,
    status=messages.status,
    evident=("movement",),
    life=messages.wounds_to_spare,
    tell=messages.tell,
    describe=messages.describe,
    prompt=messages.prompt,
    terms=messages.TERMS,
)
