"""What every system's computer player must do."""

from collections import Counter

import pytest
from random_play import ROSTERS, RandomPlay

from tenzone.core.log import Entry
from tenzone.core.targets import waiting_for

each_system = pytest.mark.parametrize("rules", ["limit", "reaction", "wounds"])


def mirror(rules, seed, **seats):
    sheet = next(iter(ROSTERS[rules][0].values()))
    fighters = {name: {**sheet, "ai": ai} for name, ai in seats.items()}
    return {"rules": rules, "seed": f"mirror-{seed}", "fighters": fighters}


@each_system
@pytest.mark.parametrize("computer", ["Ada", "Bo"])
def test_it_beats_random_legal_play_in_four_decided_mirror_matches_out_of_five(rules, computer):
    winners = Counter()
    for seed in range(25):
        seats = {name: name == computer for name in ("Ada", "Bo")}
        play = RandomPlay(rules, seed, mirror(rules, seed, **seats))
        session = play.session
        while not play.state.over and len(session.log.pages) <= 400:
            who = play.rng.choice(waiting_for(session.system, play.state))
            entry = session.judge(session.reader.read(who, play.text(play.own_moves(who))))
            assert isinstance(entry, Entry)
            session.append(entry)
        winners[play.state.winner] += 1
    decided = winners["Ada"] + winners["Bo"]
    assert decided >= 20
    assert winners[computer] >= 0.8 * decided


@each_system
def test_it_answers_in_the_ruling_of_the_post_before_and_undo_takes_both_back(rules):
    play = RandomPlay(rules, 1, mirror(rules, 1, Ada=False, Bo=True))
    for author, text, _ in play.posts(20):
        before = play.state
        if "The computer plays Bo" in play.fight.post(author, text).text:
            break
    assert "Bo" not in play.fight.status().waiting_for
    assert play.state != before
    assert play.fight.post("Master", "<undo>").accepted
    assert play.state == before


@each_system
def test_nobody_posts_for_it(rules):
    play = RandomPlay(rules, 1, mirror(rules, 1, Ada=False, Bo=True))
    refusal = play.fight.post("Bo", "<pass>")
    assert (refusal.code, "Bo is played by the referee" in refusal.message) == (
        "not-your-turn",
        True,
    )
