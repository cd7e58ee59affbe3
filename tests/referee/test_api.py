import pytest
from sheets import DUEL, REACTION

import tenzone


def test_the_public_names():
    assert all(getattr(tenzone, name).__doc__ for name in tenzone.__all__)
    assert not hasattr(tenzone, "Bout")


def test_a_fight_and_its_file_give_the_same_rulings(referee):
    posts = [("Aldo", "He swings. <strike torso>"), ("Bruna", "<parry>"), ("GM", "<award Aldo 1>")]
    fight = tenzone.Fight(REACTION)
    for author, text in posts:
        fight.post(author, text)
    printed = referee(REACTION + "\n".join(": ".join(post) for post in posts)).out
    texts = [*(ruling.text for ruling in fight.rulings()), fight.status().text]
    assert printed == "\n\n".join(texts) + "\n"


def test_checking_a_post_plays_nothing():
    fight = tenzone.Fight(REACTION)
    before = fight.status()
    assert fight.check("Aldo", "<strike torso>") is None
    assert fight.check("Bruna", "<strike torso>").code == "not-your-turn"
    assert (fight.status(), len(fight.rulings())) == (before, 1)


def test_a_sealed_ruling_is_marked_private_and_the_reveal_is_not():
    fight = tenzone.Fight(DUEL)
    assert fight.post("Bo", "He feints. <attack>").private
    assert fight.post("Ada", "<attack> <attack>").private
    reveal = fight.post("Ada", "<rest>")
    assert (reveal.private, "Bo writes “He feints.”" in reveal.text) == (False, True)


def test_a_made_seed_replays_the_fight():
    header = REACTION.replace("seed: harbour-12\n", "")
    first = tenzone.Fight(header)
    again = tenzone.Fight(header.replace("fighters:", f"seed: {first.seed}\nfighters:"))
    assert first.post("Aldo", "<flee>") == again.post("Aldo", "<flee>")


@pytest.mark.parametrize("call", [lambda f: f.post("Zed", "Hi."), lambda f: f.status("Zed")])
def test_an_unknown_name_is_an_error_that_lists_the_known(call):
    with pytest.raises(tenzone.UnknownNameError, match="Aldo, Bruna or Master"):
        call(tenzone.Fight(REACTION))


def test_the_reveal_does_not_quote_a_post_that_was_taken_back():
    fight = tenzone.Fight(DUEL)
    for post in [("Bo", "First. <attack>"), ("GM", "<undo>"), ("Bo", "Second. <rest>")]:
        fight.post(*post)
    reveal = fight.post("Ada", "<rest>").text
    assert ("First" in reveal, "Second" in reveal) == (False, True)


def test_a_proposal_to_undo_does_not_tell_whether_the_opponent_has_moved():
    quiet, busy = tenzone.Fight(DUEL), tenzone.Fight(DUEL)
    busy.post("Ada", "<rest>")
    assert quiet.post("Bo", "<undo>") == busy.post("Bo", "<undo>")


def test_a_failed_try_at_a_blind_move_stays_sealed():
    fight = tenzone.Fight(DUEL)
    assert fight.post("Ada", "<attack with all my might>").private
    assert len(fight.rulings("Bo")) == 1
    assert fight.check("Ada", "<defend Bo>").suggestion == "<defend>"
