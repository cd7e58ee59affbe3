"""The blind duel: two fighters choose in secret, then both choices are shown."""

from tenzone.core.system import System
from tenzone.rules.duel import choosing, computer, exchange, messages, moves, sheet, writing

SYSTEM = System(
    blind=True,
    header=sheet.Header,
    moves=moves.MOVES,
    check=choosing.check,
    price=choosing.price,
    waiting_for=choosing.waiting_for,
    idle_moves=choosing.idle_moves,
    candidates=choosing.candidates,
    computer=computer.stand_in,
    open_round=exchange.open_round,
    advance=exchange.advance,
    review=exchange.review,
    settings=sheet.settings,
    sheet=writing.sheet,
    house_rules=writing.house_rules,
    values=sheet.values,
    status=messages.status,
    tell=messages.tell,
    describe=messages.describe,
    prompt=messages.prompt,
    terms=messages.TERMS,
)
