"""Seeded duels between full brains: each profile must live up to its description."""

from collections import Counter
from itertools import pairwise

import pytest

from tenzone.dice import Fast
from tenzone.lab.position import at_start
from tenzone.odds.playing import play_out
from tenzone.rules.duel import SYSTEM
from tenzone.rules.duel.events import Revealed

PROFILES = ("brute", "defender", "coward", "tactician", "desperate")
DUELS_PER_PAIR = 16


class Record:
    """How one profile fought against all five. Rests that lack of breath forced are left out."""

    def __init__(self, duel, profile):
        self.duels, self.own_end, self.enemy_end = [], Counter(), Counter()
        for place, enemy in enumerate(PROFILES):
            start = at_start(duel({"ai": profile}, {"ai": enemy}).fight._session.log).state
            for number in range(DUELS_PER_PAIR):
                end = play_out(SYSTEM, start, Fast(place * DUELS_PER_PAIR + number))
                choices = [e.choices["Ada"] for e in end.events if isinstance(e, Revealed)]
                self.duels.append([c.action for c in choices if c.decision.weights])
                self.own_end[end.state["Ada"].out] += 1
                self.enemy_end[end.state["Bo"].out] += 1
        self.actions = Counter(action for actions in self.duels for action in actions)

    def share(self, action):
        return self.actions[action] / self.actions.total()

    def changes(self):
        """How often an action differs from the one before it."""
        pairs = [pair for actions in self.duels for pair in pairwise(actions)]
        return sum(first != second for first, second in pairs) / len(pairs)


@pytest.fixture(scope="module")
def records(duel):
    return {profile: Record(duel, profile) for profile in PROFILES}


def leader(records, measure):
    return max(records, key=lambda profile: measure(records[profile]))


def test_the_brute_attacks_whenever_it_can(records):
    assert set(records["brute"].actions) == {"attack"}


def test_the_defender_mostly_guards_and_stands_its_ground(records):
    assert records["defender"].share("defend") > 0.5
    assert records["defender"].share("flee") < 0.02
    assert leader(records, lambda record: record.share("defend")) == "defender"


def test_the_defender_wears_the_enemy_down(records):
    ends = records["defender"].enemy_end
    assert ends["fainted"] > ends["dead"]
    assert leader(records, lambda record: record.enemy_end["fainted"]) == "defender"
    assert leader(records, lambda record: record.actions.total()) == "defender"


def test_the_coward_often_flees(records):
    coward = records["coward"]
    assert coward.own_end["fled"] > len(coward.duels) / 2
    assert leader(records, lambda record: record.share("flee")) == "coward"


def test_the_coward_attacks_rarely_enough_to_surprise(records):
    assert 0.1 < records["coward"].share("attack") < 0.3


def test_the_tactician_is_balanced_and_varies_its_actions(records):
    tactician = records["tactician"]
    assert all(0.15 < tactician.share(action) < 0.45 for action in ("attack", "defend", "rest"))
    assert tactician.changes() > 0.55


def test_the_desperate_attacks_furiously(records):
    assert records["desperate"].share("attack") > 0.65
    assert records["desperate"].share("defend") < 0.1


def test_the_desperate_flees_on_impulse_even_when_unhurt(records):
    assert 0.05 < records["desperate"].share("flee") < 0.2
    assert ["flee"] in records["desperate"].duels
