"""Damage against toughness, stun, wounds and fatigue, for a game of ninjas."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from tenzone import sdk
from tenzone.rules import BUILT_IN
from tenzone.rules.wounds import (
    candidates,
    changes,
    computer,
    guide,
    header,
    judging,
    messages,
    rounds,
    status,
)
from tenzone.rules.wounds.moves import MOVES
from tenzone.rules.wounds.state import Ninja, WoundsState
from tenzone.rules.wounds.stored import STORED
from tenzone.sdk import Move, say


class Wounds(sdk.System[WoundsState]):
    name, fighter, moves, stored = BUILT_IN["wounds"], Ninja, MOVES, STORED
    about = say("Damage against toughness, with stun, wounds and fatigue.")
    catalogues = MappingProxyType({"techniques": dict})
    house_header, terms = header.Header, messages.TERMS
    evident, has_odds = ("movement",), True
    fingerprinted = (
        *("wounds", "stunned", "vitality", "nindo", "fatigue", "chakra", "toughness", "parry"),
        *("incapacitated", "doomed", "holding", "movement"),
    )

    opening = staticmethod(header.opening)
    house_rules = staticmethod(header.house_rules)
    row_names = staticmethod(header.row_names)
    new_fighter = staticmethod(header.new_ninja)
    sheet = staticmethod(header.sheet)
    with_features = staticmethod(header.with_features)
    rows = staticmethod(header.rows)
    change = staticmethod(changes.change)
    check = staticmethod(judging.check)
    plan_computer = staticmethod(judging.plan_computer)
    check_master = staticmethod(judging.check_master)
    waiting_for = staticmethod(rounds.waiting_for)
    open_round = staticmethod(rounds.open_round)
    advance = staticmethod(rounds.advance)
    review = staticmethod(rounds.review)
    on_leave = staticmethod(rounds.on_leave)
    on_end = staticmethod(rounds.on_end)
    idle_moves = staticmethod(candidates.idle_moves)
    candidates = staticmethod(candidates.candidates)
    computer = staticmethod(computer.post)
    vocabulary = staticmethod(header.vocabulary)
    settings = staticmethod(header.settings)
    guide = staticmethod(guide.guide)
    tell = staticmethod(messages.tell)
    describe = staticmethod(status.describe)
    prompt = staticmethod(status.prompt)
    life = staticmethod(status.life)
    full_life = staticmethod(status.full_life)
    status = staticmethod(status.status)

    def odds(
        self, state: WoundsState, who: str, moves: Sequence[Move], against: Sequence[Move]
    ) -> Any:
        from tenzone.rules.wounds.odds import odds

        return odds(state, who, moves, against)

    def turn_form(self) -> sdk.TurnForm:
        from tenzone.rules.wounds import form

        return form


SYSTEM = Wounds()
