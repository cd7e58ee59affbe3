"""A simulation takes short cuts, and must play each fight exactly as the referee would."""

import pickle
import random
from collections import Counter

import pytest
import random_play
from random_effects import with_effects

from tenzone import Fight
from tenzone.core import judge
from tenzone.core.events import ComputerPlayed
from tenzone.core.live_context import LiveContext
from tenzone.core.outcome import Outcome
from tenzone.core.step import Plan
from tenzone.core.value import replace
from tenzone.dice import Die, Fast, Source
from tenzone.lab.position import at_start
from tenzone.odds import playing, simulated
from tenzone.odds.simulated import Simulated, Start
from tenzone.rules.reaction import Reaction

RULES = ["limit", "reaction", "wounds"]
DUEL = {
    "rules": "reaction",
    "fighters": {
        name: {"strength": 4, "dexterity": 4, "stamina": 3, "main": {"damage": 6}}
        for name in ("Aldo", "Bruna")
    },
}


def opening(header):
    position = at_start(Fight(header)._session.log)
    state = position.state
    return position.system, replace(state, setup=replace(state.setup, table_dice=False))


def refereed(system, state, seed):
    context = LiveContext(system, state, Fast(seed))
    context.stand_ins = True
    judge.get_going(context)
    return context


def assert_same_fights(system, state, seeds):
    start = Start(system, state)
    for seed in seeds:
        judge.get_going(context := Simulated(start, Fast(seed)))
        assert context.events == refereed(system, state, seed).events


class Counted(Reaction):
    asked = 0

    def computer(self, state, who):
        self.asked += 1
        return Reaction.computer(state, who)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", RULES)
def test_it_has_the_referees_events(rules, seed):
    assert_same_fights(*opening(random_play.header(rules, seed)), [0, 1, 2, 0])


@pytest.mark.parametrize("rules", RULES)
def test_it_has_the_referees_events_with_effects(rules, monkeypatch):
    monkeypatch.setattr("tenzone.core.queue.UNATTENDED_ROUNDS", 4)
    header = with_effects(random.Random(1), random_play.header(rules, 1))
    assert_same_fights(*opening(header), [0, 1, 0])


def test_a_later_batch_recalls_the_posts_of_an_equal_state():
    system, state = Counted(), opening(DUEL)[1]
    first = playing.tally(system, state, 0, 0, 10)
    asked = system.asked
    assert playing.tally(system, pickle.loads(pickle.dumps(state)), 0, 0, 10) == first
    assert system.asked == asked > 0


def test_another_start_shares_no_posts():
    system, state = opening(DUEL)
    playing.tally(system, state, 0, 0, 10)
    stances = {name: replace(own, effort=99) for name, own in state.catalogue.stances.items()}
    stances["neutral"] = state.catalogue.stances["neutral"]
    state = replace(state, catalogue=replace(state.catalogue, stances=stances))
    fights = [refereed(system, state, seed) for seed in range(10)]
    expected = Counter(Outcome.of(fight.state, fight.events) for fight in fights)
    assert playing.tally(system, state, 0, 0, 10) == expected


def test_it_remembers_no_more_than_its_bound(monkeypatch):
    monkeypatch.setattr(simulated, "MOST_BYTES", 100)
    start, post = Start(*opening(DUEL)), (ComputerPlayed("Aldo", ()), Plan())
    keys = [letter * 40 for letter in (b"a", b"b", b"a", b"c")]
    for key in keys:
        start.remember(key, post)
    assert list(map(start.recall, keys)) == [post, post, post, None]


def test_it_stops_looking_for_states_that_do_not_recur(monkeypatch):
    monkeypatch.setattr(simulated, "TRIAL", 2)
    start = Start(*opening(DUEL))
    judge.get_going(Simulated(start, Fast(0)))
    assert not start.repeats


def test_the_fast_source_rolls_as_any_other():
    dice = [Die(2, explodes=True), Die(6), Die(4, explodes=True)] * 20
    assert Fast(1).roll(dice) == Source.roll(Fast(1), dice)
