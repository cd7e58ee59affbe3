"""Pasting a thread again and again: each post is played once, or the master is asked."""

import pytest
from pasted_pages import LONG, SHORT, chat, forum, marked, outcomes, paste, played, prose, typed
from sheets import REACTION
from stored import Table

from tenzone.record import recorded_session
from tenzone.record.pasting import Answer
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake

# What is known of pastes is stored as text, which any database keeps alike.
pytestmark = pytest.mark.parametrize("storage", ["sqlite"], indirect=True)

LEGEND = "Narrato - «Parlato» - *Pensato* - ~Sussurrato~ - Ricordato in un sogno"


def answer(table, done, **how):
    asked = {post.key: Answer(**how) for post in done.posts if post.outcome == "question"}
    return paste(table, "", asked)


@pytest.mark.parametrize("skin", [typed, forum, chat, marked])
@pytest.mark.parametrize("thread", [LONG, SHORT], ids=["long", "short"])
def test_a_thread_pasted_again_and_again_plays_only_its_new_posts(table, process, thread, skin):
    other = table.through(process())
    assert outcomes(table, skin(thread[:3])) == ["played"] * 3
    assert outcomes(other, skin(thread[:3])) == ["before"] * 3
    assert outcomes(table, skin(thread[:4])) == ["before"] * 3 + ["played"]
    assert outcomes(other, skin(thread)) == ["before"] * 4 + ["played"] * 4
    assert played(table) == prose(thread)


@pytest.mark.parametrize(
    ("thread", "skin"), [(LONG, typed), (LONG, forum), (SHORT, forum), (SHORT, marked)]
)
def test_a_thread_can_come_a_page_at_a_time(table, thread, skin):
    for start, end in [(0, 3), (3, 4), (3, 6), (0, 3), (5, 8), (0, 8)]:
        assert set(outcomes(table, skin(thread[start:end], start))) <= {"played", "before"}
    assert played(table) == prose(thread)


@pytest.mark.parametrize("skin", [typed, forum])
def test_two_turns_under_one_legend_are_two(table, skin):
    thread = [(who, f"{LEGEND}\n{text}") for who, text in LONG]
    for start in (0, 4):
        assert outcomes(table, skin(thread[start : start + 4], start)) == ["played"] * 4


@pytest.mark.parametrize("new", [True, False])
def test_short_posts_that_may_be_old_or_new_are_asked_about(table, new):
    paste(table, typed(SHORT[:4]))
    for _ in range(2):
        done = paste(table, typed(SHORT[:2]))
        assert [post.question for post in done.posts] == ["repeat"] * 2
    answer(table, done, action="play" if new else "drop")
    assert played(table) == prose(SHORT[: 6 if new else 4])
    assert table.session.pastes.waiting == []


def test_an_answer_that_is_sent_again_plays_nothing_twice(table):
    page = typed([("Aldo", "<roll d6>")])
    paste(table, page)
    (known,) = table.run("master", lambda access: access.paste(page, preview=True)).posts
    for _ in range(2):
        done = paste(table, page, {known.key: Answer("play")})
    assert (len(table.prose), len(done.warnings)) == (2, 1)


@pytest.mark.parametrize(("first", "then"), [(marked, forum), (forum, marked), (typed, marked)])
@pytest.mark.parametrize("thread", [LONG, SHORT], ids=["long", "short"])
def test_the_same_posts_are_known_as_html_and_as_text(table, thread, first, then):
    paste(table, first(thread[:4]))
    assert outcomes(table, then(thread[:6])) == ["before"] * 4 + ["played"] * 2
    assert outcomes(table, first(thread)) == ["before"] * 6 + ["played"] * 2


def test_a_quote_that_lost_its_marks_doesnt_change_a_known_post(table):
    paste(table, marked([LONG[0], ("Bruna", "[quote]<dodge>[/quote]\nShe waits.")]))
    assert outcomes(table, forum([LONG[0], ("Bruna", "<dodge>\nShe waits.")])) == ["before"] * 2


def test_today_becomes_yesterday_and_then_a_date(table):
    paste(table, chat(SHORT[:4], day="Today at"))
    assert outcomes(table, chat(SHORT[2:6], 2, "Yesterday at")) == ["before"] * 2 + ["played"] * 2
    assert outcomes(table, chat(SHORT[4:], 4, "14/03/2026")) == ["before"] * 2 + ["played"] * 2


def test_another_time_zone_plays_nothing_twice(table):
    paste(table, forum(LONG[:4]))
    assert outcomes(table, forum(LONG[2:6], 2, hour=19)) == ["before"] * 2 + ["played"] * 2


def test_a_chats_group_that_has_grown_plays_only_its_new_message(table):
    (_, parry), (_, strike) = LONG[1:3]
    paste(table, chat(LONG[:2]))
    grown = [LONG[0], ("Bruna", f"{parry}\n{strike}")]
    assert outcomes(table, chat(grown)) == ["before", "played"]
    assert outcomes(table, chat([*grown, LONG[3]])) == ["before", "before", "played"]
    assert played(table) == prose(LONG[:4])


def test_a_groups_messages_are_known_one_by_one(table):
    paste(table, chat([LONG[0], ("Bruna", f"{LONG[1][1]}\nShe breathes out.")]))
    apart = [*LONG[:2], ("Bruna", "She breathes out."), LONG[2]]
    assert outcomes(table, marked(apart)) == ["before"] * 3 + ["played"]


@pytest.mark.parametrize("skin", [typed, forum])
@pytest.mark.parametrize("cut", [20, -3])
def test_a_last_post_that_was_cut_short_is_played_once_it_is_whole(table, skin, cut):
    whole = ("Bruna", "She sets her feet on the wet stones, and waits for him. <parry>")
    paste(table, skin([LONG[0], ("Bruna", whole[1][:cut])]))
    answer(table, paste(table, skin([LONG[0], whole, LONG[2]])), action="play")
    assert outcomes(table, skin([LONG[0], whole, *LONG[2:4]])) == ["before"] * 3 + ["played"]
    assert sum(page.entry.post.has_moves for page in table.session.log.pages) == 4


def test_a_known_post_that_is_cut_short_at_either_end_raises_no_alarm(table):
    paste(table, typed(LONG[:4]))
    assert outcomes(table, typed(LONG[:4])[:-20]) == ["before"] * 4
    assert outcomes(table, typed(LONG[:5])[6:]) == ["before"] * 4 + ["played"]


@pytest.mark.parametrize("skin", [typed, forum, marked])
@pytest.mark.parametrize("at", [0, 2])
def test_an_edit_is_pointed_out_and_changes_no_ruling(table, skin, at):
    paste(table, skin(LONG[:4]))
    edited = list(LONG)
    edited[at] = (LONG[at][0], LONG[at][1].replace("<strike", "<thrust"))
    done = paste(table, skin(edited[:6]))
    assert [post.outcome for post in done.posts].count("before") == 3
    assert "Its moves have changed" in Translator()(done.posts[at].notes[0])
    assert outcomes(table, skin(edited)) == ["before"] * 6 + ["played"] * 2
    assert played(table) == prose(LONG)


@pytest.mark.parametrize("skin", [forum, marked])
def test_a_move_that_is_added_to_played_story_is_asked_about(table, skin):
    paste(table, skin([LONG[0], ("Bruna", "She hesitates.")]))
    done = paste(table, skin([LONG[0], ("Bruna", "<parry> She hesitates.")]))
    assert done.posts[1].question == "changed"
    assert [post.outcome for post in answer(table, done, action="play").posts] == ["played"]
    page = skin([LONG[0], ("Bruna", "<parry> She hesitates."), LONG[2]])
    assert outcomes(table, page) == ["before", "before", "played"]


@pytest.mark.parametrize("skin", [typed, forum, marked])
def test_a_refused_post_waits_until_it_is_edited(table, skin):
    for first in ("played", "before"):
        assert outcomes(table, skin([LONG[0], ("Bruna", "<strike head>")])) == [first, "refused"]
    assert outcomes(table, skin(LONG[:3])) == ["before", "played", "played"]
    assert table.session.pastes.waiting == []


@pytest.mark.parametrize("skin", [typed, forum, marked])
def test_the_posts_between_a_refusal_and_its_correction_on_the_next_page_are_played(table, skin):
    first = [LONG[0], ("Bruna", "<strike head>"), ("Aldo", "He frowns."), ("Master", "Rain.")]
    assert outcomes(table, skin(first)) == ["played", "refused", "waiting", "waiting"]
    assert outcomes(table, skin(LONG[1:3], 4)) == ["set-aside", *["played"] * 4]
    assert outcomes(table, skin(first)) == ["before"] * 4
    assert played(table) == prose([first[0], *first[2:], *LONG[1:3]])


@pytest.mark.parametrize("skin", [typed, forum, marked])
def test_a_page_after_a_gap_waits_for_the_one_that_is_missing(table, skin):
    paste(table, skin(LONG[:2]))
    done = paste(table, skin(LONG[3:6], 3))
    assert [post.question or post.outcome for post in done.posts] == ["gap", "waiting", "waiting"]
    assert outcomes(table, skin(LONG[2:3], 2)) == ["played"] * 4
    assert played(table) == prose(LONG[:6])


@pytest.mark.parametrize("skin", [forum, marked])
def test_an_earlier_page_is_not_played_after_a_later_one_unasked(table, skin):
    paste(table, skin(LONG[4:], 4))
    done = paste(table, skin(LONG[:4]))
    assert [post.question for post in done.posts] == ["order"] * 4
    answer(table, done, action="drop")
    assert outcomes(table, skin(LONG)) == ["dropped"] * 4 + ["before"] * 4


@pytest.mark.parametrize("skin", [typed, forum, marked])
def test_a_page_that_is_in_the_box_twice_is_played_once(table, skin):
    paste(table, skin(LONG[:4]) + "\n" + skin(LONG[:4]))
    assert played(table) == prose(LONG[:4])


def test_posts_that_were_played_at_the_table_are_not_played_again(table):
    table.post("Aldo", LONG[0][1])
    table.post("master", "<parry>", name="Bruna")
    done = paste(table, forum(LONG[:3]))
    assert [post.question or post.outcome for post in done.posts] == ["before", "table", "waiting"]
    answer(table, done, action="drop")
    assert outcomes(table, forum(LONG[:4])) == ["before"] * 3 + ["played"]
    assert len(table.prose) == 4


def test_an_erased_post_is_still_known(table):
    paste(table, typed(LONG[:3]))
    table.run("master", lambda access: access.erase(3))
    assert outcomes(table, typed(LONG[2:4])) == ["before", "played"]


def test_a_signature_that_an_earlier_page_showed_is_not_played(table):
    signed = [(who, text + "\nMy house will never [yield]" * (who == "Aldo")) for who, text in LONG]
    paste(table, forum(signed[:5]))
    assert outcomes(table, forum(signed[5:], 5)) == ["played"] * 3
    assert not table.session.log.state.over


def test_a_files_posts_are_known_and_its_unread_ones_wait(fights):
    table = Table.of(fights, REACTION + typed([LONG[0], ("Bruna", "<strike head>")]))
    assert outcomes(table, "") == ["refused"]
    assert outcomes(table, typed(LONG[:2])) == ["before", "played"]


def test_neither_pasting_nor_posting_passes_the_most_posts(table, monkeypatch):
    monkeypatch.setattr(recorded_session, "MOST_POSTS", 4)
    paste(table, typed(LONG[:4]))
    before = table.written()
    with pytest.raises(Mistake, match="at most"):
        paste(table, typed(LONG))
    with pytest.raises(Mistake):
        table.send("Aldo", "One more.")
    assert table.written() == before
