from itertools import pairwise

import ladder_figures
import pytest

from tenzone.core.value import replace
from tenzone.lab.solo_duel import narration
from tenzone.lab.solo_duel.ladder import RUNGS, first_state, hero_name, rung_of
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.settings import Settings
from tenzone.referee.starter import example
from tenzone.wording.message import Mistake

BRUTE = RUNGS[0]


def test_best_play_goes_down_the_ladder_as_the_manual_says():
    best = [ladder_figures.best(rung) for rung in RUNGS]
    assert best == pytest.approx([0.956, 0.884, 0.754, 0.627, 0.488], abs=0.001)
    assert all(easier - harder > 0.05 for easier, harder in pairwise(best))


@pytest.mark.parametrize("rung", RUNGS[1:], ids=lambda rung: rung.name)
def test_no_repeated_move_wins_a_quarter_of_the_time(rung):
    """With 1,000 duels, 25% is over three standard errors above the highest true share."""
    habits = [ladder_figures.HABITS[name] for name in ("never", "against fainting", "poor rolls")]
    for move in ("attack", "defend", "heal"):
        for habit in habits if move != "heal" else habits[:1]:
            moves = ladder_figures.MOVES[move][0]
            assert ladder_figures.wins(first_state(rung), moves, habit, 1_000) < 0.25, move


def test_the_figures_come_from_the_same_duel_that_the_referee_plays():
    """The margin is three standard errors of 150 duels."""
    won = 0
    for seed in range(150):
        start = BRUTE.duel("en")._replace(seeds=(f"s{seed}",))
        session = RecordedSession.start(start, Settings("en"))
        while not (state := session.log.state).over:
            session.play("Ada", "<defend> <keep>" if state["Ada"].breath > 0 else "<rest>")
        won += state.winner == "Ada"
    guard, habit = ladder_figures.MOVES["defend"][0], ladder_figures.HABITS["never"]
    share = ladder_figures.wins(first_state(BRUTE), guard, habit, 5_000)
    assert won / 150 == pytest.approx(share, abs=0.12)


def test_guarding_alone_does_outlast_the_first_enemy():
    guard, habit = ladder_figures.MOVES["defend"][0], ladder_figures.HABITS["poor rolls"]
    assert ladder_figures.wins(first_state(BRUTE), guard, habit, 1_000) > 0.5


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_a_rung_is_known_by_its_terms_and_not_by_its_names(language):
    assert [rung_of(rung.duel(language, "Zoë").state) for rung in RUNGS] == list(RUNGS)


def test_an_easier_duel_is_no_rung():
    state = first_state(BRUTE)
    assert rung_of(state.put(replace(state["Brute"], life=1))) is None
    assert rung_of(state.put(replace(state["Ada"], fate=9))) is None
    assert rung_of(replace(state, brains=first_state(RUNGS[1]).brains)) is None
    assert rung_of(example("duel", "en").state) is rung_of(example("limit", "en").state) is None


@pytest.mark.parametrize(
    "name", ["<attack>", "A: b", "[b]A", "A" * 25, "12", "# A", "A\x1b", "A\u202e", "BRUTO", "MJ"]
)
def test_a_name_that_could_be_misread_is_refused(name):
    with pytest.raises(Mistake, match="name"):
        hero_name(name)


def test_the_narration_follows_the_blows_and_the_result():
    seen = set()
    for seed in "abcdefgh":
        session = RecordedSession.start(BRUTE.duel("en")._replace(seeds=(seed,)), Settings("en"))
        assert narration.scene(session.log).moment == "entry"
        while True:
            before = session.log.state
            move = "<attack> <keep>" if before["Ada"].breath > 3 else "<rest>"
            session.play("Ada", move)
            state, scene = session.log.state, narration.scene(session.log)
            seen.add(scene.moment)
            if state.over:
                break
            ours, theirs = (before[name].life - state[name].life for name in ("Ada", "Brute"))
            if ours != theirs:
                assert scene.moment == ("hit" if ours > theirs else "hurt")
        assert scene.moment == {"Ada": "won", "Brute": "lost", None: "drawn"}[state.winner]
        assert scene.sequel == (RUNGS[1] if state.winner == "Ada" else BRUTE)
    assert seen >= {"hit", "hurt", "lost"}
