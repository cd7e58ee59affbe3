"""Brackets in a forum's signature are not moves."""

import pytest
from covering import every_pair
from sheets import REACTION

from tenzone.referee.transcript import referee
from tenzone.telling.sentences import Translator

HEADINGS = [
    "Message par {} Sam 20 Fév - 15:26\n",
    "by {} » Sat Feb 20, 2021 3:00 pm\n",
    "{}\nInviato il 14/3/2026, 21:00\n",
]
MARK = "_" * 17


def read(*posts, heading=HEADINGS[0]):
    """The types of each accepted post's moves, the refusal's message, and the warnings' lines."""
    thread = "".join(f"{heading.format(name)}{text}\n" for name, text in posts)
    transcript = referee(REACTION + thread)
    pages, stopped = transcript.session.log.pages[1:], transcript.stopped_at
    moves = [[type(move).__name__ for move in page.entry.post.moves] for page in pages]
    refusal = stopped and Translator()(stopped.refusal.message)
    return moves, refusal, [warning.line for warning in transcript.warnings]


@pytest.mark.parametrize(
    ("heading", "mark", "signature"),
    every_pair(
        [*HEADINGS, "{}: "],
        [MARK, "-" * 20, "-- "],
        ["Best at: [Thrust] [Parry]", "«Yield»", "<pas>"],
    ),
)
def test_a_marked_signature_is_skipped_with_one_warning(heading, mark, signature):
    posts = [("Aldo", f"{text}\n{mark}\n{signature}") for text in ("Well.", "<strike head>")]
    moves, refusal, warnings = read(*posts, heading=heading)
    assert (moves, refusal, len(warnings)) == ([[], ["Attack"]], None, 1)


@pytest.mark.parametrize("name", ["Aldo", "Bruna", "Master"])
def test_a_name_in_a_signature_starts_no_post(name):
    assert read(("Aldo", f"Well.\n{MARK}\n{name}: [Yield]"))[:2] == ([[]], None)


def test_a_post_can_still_be_added_by_hand_under_a_signature():
    found = read(("Aldo", f"<strike head>\n{MARK}\n[Yield]\n\nBruna: <dodge>"))
    assert found[:2] == ([["Attack"], ["Defence"]], None)


def test_a_bystanders_signature_stops_nothing():
    assert read(("Luca", f"Nice!\n{MARK}\n[Parry]"), ("Aldo", "<pass>")) == ([["Pass"]], None, [])


def test_a_signature_aims_no_blow():
    text = REACTION + HEADINGS[0].format("Aldo")
    text += f"He cuts at the legs. <strike>\n{MARK}\nAlways aim at the head."
    assert referee(text).session.log.pages[1].entry.post.moves[0].aimed == ("legs",)


def test_only_the_last_mark_is_the_forums():
    assert read(("Aldo", f"Well.\n{MARK}\n<pass>\n{MARK}\nBye")) == ([["Pass"]], None, [])


@pytest.mark.parametrize("divider", ["______", "-----", "* * *"])
def test_under_another_line_only_angle_brackets_are_played(divider):
    assert read(("Aldo", f"Well.\n{divider}\nMove: <pass>")) == ([["Pass"]], None, [])
    moves, refusal, _ = read(("Aldo", f"Well.\n{divider}\n[Pass]"))
    assert (moves, "may be part of a signature" in refusal) == ([], True)


@pytest.mark.parametrize(
    "line", ["Lucky die: [roll d20]", "Whoever fights me had better learn to <roll d20> first"]
)
def test_a_line_that_comes_back_under_a_post_is_a_signature_the_first_time_too(line):
    moves, refusal, warnings = read(("Aldo", f"One.\n{line}"), ("Aldo", f"Two. <pass>\n{line}"))
    assert (moves, refusal, len(warnings)) == ([[], ["Pass"]], None, 1)


@pytest.mark.parametrize("signature", ["[Yield]", "Of the north\n[Parry]", "Never [yield]\nEver."])
def test_a_signature_may_have_a_bracket_on_any_of_its_lines(signature):
    found = read(("Aldo", f"One.\n{signature}"), ("Aldo", f"<pass>\n{signature}"))
    assert found[:2] == ([[], ["Pass"]], None)


@pytest.mark.parametrize(
    "text",
    ["Well.\nI never learnt to [yield]", "Well.\nI never <yield>", "<pass>\nGood at [parry]"],
)
def test_the_last_line_of_an_only_post_is_asked_about(text):
    moves, refusal, _ = read(("Aldo", text))
    assert (moves, "may be part of a signature" in refusal) == ([], True)


def test_a_player_may_still_yield_on_the_last_line():
    assert read(("Aldo", "Well.\nHe drops his sword. <yield>")) == ([["Yield"]], None, [])


def test_a_closing_line_that_may_be_a_habit_is_asked_about_where_no_site_signs():
    posts = [
        ("Aldo", f"{story}\nHe tries his luck again. <roll d20>") for story in ("One.", "Two.")
    ]
    assert "may be part of a signature" in read(*posts, heading="{}: ")[1]


@pytest.mark.parametrize("line", ["[roll d20]", "Fase attiva: <roll d20>"])
def test_a_player_may_repeat_a_move(line):
    found = read(("Aldo", f"One.\n{line}"), ("Aldo", f"Two.\n{line}"))
    assert found == ([["FreeRoll"], ["FreeRoll"]], None, [])


def test_a_post_in_doubt_is_set_aside_only_when_its_move_comes_again():
    doubted = ("Aldo", "Well.\n-----\n[Pass]")
    assert "may be part of a signature" in read(doubted, ("Aldo", "<strike head>"))[1]
    assert read(doubted, ("Aldo", "<pass>"))[:2] == ([["Pass"]], None)
