"""Our four systems under the suite that any system must pass."""

import os

import pytest
import random_play
from random_play import ROSTERS, RandomPlay

from tenzone.core import judge
from tenzone.testing import SystemTests


class Ours(SystemTests):
    fights = int(os.environ.get("TENZONE_FIGHTS", "5"))

    def header(self, seed):
        if not seed:
            return super().header(seed)
        return random_play.header(self.rules, seed) | ({"dice": "table"} if seed == 1 else {})


class TestDuel(Ours):
    rules = "duel"


class TestLimit(Ours):
    rules = "limit"

    def picks(self, play, form):
        return random_play.taking_often(play, form, super().picks(play, form))


class TestReaction(Ours):
    rules = "reaction"


class TestWounds(Ours):
    rules = "wounds"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", ROSTERS)
def test_folding_the_log_gives_the_state_that_the_rules_reached(rules, seed, monkeypatch):
    play, live, real = RandomPlay(rules, seed), [], judge.play

    def watched(context, log, post):
        live.append(context)
        return real(context, log, post)

    monkeypatch.setattr(judge, "play", watched)
    for author, text, _ in play.posts(50, wild=0.3):
        if play.fight.post(author, text).accepted:
            assert play.state == live[-1].state
