"""Forum combat under an action limit: one post is one whole turn, in five phases."""

from tenzone.core.system import System
from tenzone.rules.limit import candidates, defence, messages, moves, order, sheet, turn, writing

SYSTEM = System(
    header=sheet.Header,
    moves=moves.MOVES,
    vocabulary=sheet.vocabulary,
    check=turn.check,
    price=turn.price,
    waiting_for=order.waiting_for,
    idle_moves=candidates.idle_moves,
    candidates=candidates.candidates,
    open_round=order.open_round,
    advance=order.advance,
    review=defence.review,
    on_leave=defence.release,
    on_end=defence.clear,
    settings=sheet.settings,
    sheet=writing.sheet,
    per_fight=("limit",),
    house_rules=writing.house_rules,
    catalogues={"techniques": writing.techniques},
    amend=writing.amend,
    values=sheet.values,
    status=messages.status,
    evident=("pending", "overwhelmed"),
    tell=messages.tell,
    describe=messages.describe,
    prompt=messages.prompt,
    round_name=messages.ROUND,
    terms=messages.TERMS,
)
