"""The suite that any system must pass, with random catalogues of effects."""

import os
import random

import pytest
import random_play
from random_effects import with_effects

from tenzone.core.effects import applying, estimates
from tenzone.testing import SystemTests


class WithEffects(SystemTests):
    fights = int(os.environ.get("TENZONE_FIGHTS", "2"))
    test_each_starter_opens_and_the_builder_gives_it_back = None

    def header(self, seed):
        ours = self.rules in random_play.ROSTERS
        plain = random_play.header(self.rules, seed) if ours else super().header(seed)
        return with_effects(random.Random(seed), plain)


@pytest.mark.usefixtures("skirmish")
class TestSkirmish(WithEffects):
    rules = "skirmish"


class TestWounds(WithEffects):
    rules = "wounds"

    @pytest.fixture(autouse=True)
    def small_field(self, monkeypatch):
        """Its summons summon, up to the most that a fight holds, and each is told everything."""
        for module in (applying, estimates):
            monkeypatch.setattr(module, "MOST_FIGHTERS", 14)


class TestLimit(WithEffects):
    rules = "limit"

    def picks(self, play, form):
        return random_play.taking_often(play, form, super().picks(play, form))


class TestReaction(WithEffects):
    rules = "reaction"

    def picks(self, play, form):
        """Against many attacks, chance alone would hardly ever leave enough hands."""
        values = super().picks(play, form)
        answers = [f.name for f in form.fields() if f.name.removeprefix("m.answer.").isdecimal()]
        return values | dict.fromkeys(answers[2:], "take")
