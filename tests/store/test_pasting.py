import pytest

from tenzone.store import sitting
from tenzone.telling.sentences import Teller
from tenzone.wording.message import Mistake

SHORT = ["Aldo: <strike torso>", "Bruna: <parry>", "Bruna: <strike legs>", "Aldo: <parry>"]
LONG = [
    f"{post} The harbour bell strikes {n}, and the gulls go up from the wall."
    for n, post in enumerate(SHORT * 2)
]


def paste(table, posts, first_new=None, keep_going=False):
    return table.visit("master", lambda v: v.paste("\n".join(posts), keep_going, first_new))


def asked(table, posts):
    before = table.written()
    with pytest.raises(Mistake) as raised:
        paste(table, posts)
    assert table.written() == before
    return Teller()(raised.value.message)


def prose(posts):
    return [post.partition(": ")[2] for post in posts]


@pytest.mark.parametrize("thread", [LONG, SHORT * 2], ids=["long", "short"])
def test_a_thread_pasted_again_and_again_plays_only_its_new_posts(table, process, thread):
    other = table.through(process())
    assert paste(table, thread[:3])[:2] == (0, 3)
    assert paste(other, thread[:3])[:2] == (3, 0)
    assert paste(table, thread[:4])[:2] == (3, 1)
    assert paste(other, thread)[:2] == (4, 4)
    assert table.prose == prose(thread)


def test_a_thread_can_come_a_page_at_a_time(table):
    for page in (LONG[:3], LONG[3:4], LONG[3:6], LONG[:3], LONG[5:], LONG):
        paste(table, page)
    assert table.prose == prose(LONG)


@pytest.mark.parametrize("page", [SHORT[:2], ["Aldo: <roll d6>", SHORT[0]]])
def test_a_page_that_starts_like_earlier_short_posts_is_never_dropped_unasked(table, page):
    first = [*SHORT, "Aldo: <roll d6>"]
    paste(table, first)
    assert "may be new ones" in asked(table, page)
    assert paste(table, page, first_new=1)[:2] == (0, 2)
    assert paste(table, first + page)[:2] == (7, 0)
    assert table.prose == prose(first + page)


def test_naming_the_first_new_post_does_not_forget_earlier_pages(table):
    paste(table, LONG[:4])
    paste(table, LONG[4:], first_new=1)
    assert paste(table, LONG[:4])[:2] == (4, 0)


@pytest.mark.parametrize("thread", [LONG, SHORT * 2], ids=["long", "short"])
@pytest.mark.parametrize("at", [0, 2])
def test_an_edited_post_is_pointed_at_once(table, thread, at):
    paste(table, thread[:4])
    edited = [*thread[:at], thread[at].replace("strike ", "thrust "), *thread[at + 1 :]]
    assert f"Post {at + 1} of this thread" in asked(table, edited[:6])
    assert paste(table, edited[:6], first_new=5)[:2] == (4, 2)
    assert paste(table, edited)[:2] == (6, 2)
    assert table.prose == prose(thread)


def test_reading_stops_at_a_refused_post_until_it_is_mended(table):
    thread = [LONG[0], "Bruna: <strike head>"]
    for known in (0, 1):
        pasted = paste(table, thread)
        assert (pasted.known, pasted.stopped_at.author) == (known, "Bruna")
    assert paste(table, LONG[:3]) == (1, 2, [], None, [])


def test_a_post_that_was_set_aside_is_not_tried_again(table):
    thread = [LONG[0], "Bruna: <strike head>", LONG[1]]
    assert len(paste(table, thread).set_aside) == 1
    assert paste(table, [*thread, LONG[2]]) == (3, 1, [], None, [])
    assert table.prose == prose(LONG[:3])


def test_neither_pasting_nor_posting_passes_the_most_posts(table, monkeypatch):
    monkeypatch.setattr(sitting, "MOST_POSTS", 4)
    paste(table, LONG[:4])
    assert "at most 4 posts" in asked(table, LONG)
    with pytest.raises(Mistake):
        table.send("Aldo", "One more.")
