"""Forum combat under an action limit: one post is one whole turn, in five phases."""

from types import MappingProxyType

from tenzone import sdk
from tenzone.rules import BUILT_IN
from tenzone.rules.limit import (
    candidates,
    catalogue,
    computer,
    guide,
    header,
    judging,
    messages,
    rounds,
    settings,
    status,
)
from tenzone.rules.limit.moves import MOVES
from tenzone.rules.limit.state import LimitState, Ninja
from tenzone.rules.limit.stored import STORED
from tenzone.sdk import say


class Limit(sdk.System[LimitState]):
    name, fighter, moves, stored = BUILT_IN["limit"], Ninja, MOVES, STORED
    about = say("One post is one turn, and techniques must fit a rising Limit.")
    house_header, terms = header.Header, messages.TERMS
    round_name, kinds = messages.ROUND, catalogue.KINDS
    catalogues = MappingProxyType({"techniques": header.techniques})
    per_fight, evident = ("limit",), ("pending", "overwhelmed")
    fingerprinted = ("life", "chakra", "limit", "speed", "dexterity", "overwhelmed", "pending")

    opening = staticmethod(header.opening)
    house_rules = staticmethod(header.house_rules)
    row_names = staticmethod(header.row_names)
    check = staticmethod(judging.check)
    plan_computer = staticmethod(judging.plan_computer)
    price = staticmethod(judging.price)
    waiting_for = staticmethod(rounds.waiting_for)
    open_round = staticmethod(rounds.open_round)
    incoming = staticmethod(rounds.incoming)
    on_leave = staticmethod(rounds.on_leave)
    on_end = staticmethod(rounds.on_end)
    idle_moves = staticmethod(candidates.idle_moves)
    candidates = staticmethod(candidates.candidates)
    computer = staticmethod(computer.post)
    vocabulary = staticmethod(settings.vocabulary)
    with_features = staticmethod(header.with_features)
    rows = staticmethod(catalogue.rows)
    keeps_up = staticmethod(rounds.keeps_up)
    settings = staticmethod(settings.settings)
    guide = staticmethod(guide.guide)
    tell = staticmethod(messages.tell)
    describe = staticmethod(status.describe)
    prompt = staticmethod(status.prompt)
    status = staticmethod(status.status)

    def turn_form(self) -> sdk.TurnForm:
        from tenzone.rules.limit import form

        return form


SYSTEM = Limit()
