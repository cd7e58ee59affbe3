"""What the master does with a paste: previews, corrects, drops, and copies the rulings back."""

import json

import pytest
from pasted_pages import LONG, SHORT, forum, outcomes, paste, played, prose, typed
from sheets import DUEL, REACTION
from stored import Table, everything_in

from tenzone.record import export_file, exporting, verifying
from tenzone.record.pasting import Answer
from tenzone.telling.formats import plain
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake

on_sqlite = pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
STUCK = [LONG[0], ("Bruna", "<strike head> Wrongfooted."), ("Aldo", "Bellwether.")]


def preview(table, text, answers=None):
    return table.run("master", lambda access: access.paste(text, answers, preview=True)).posts


def to_copy(table):
    def written(access):
        tell = access.narrator().public.tell
        return "\n".join(plain(block, tell) for block in access.last_paste_to_copy("en"))

    return table.run("master", written)


@on_sqlite
def test_a_preview_changes_nothing_and_judges_nothing_that_follows_a_roll(fights):
    """Aldo's blow may fell Bruna, and then her next post is refused."""
    frail = REACTION.replace("stamina: 30", "stamina: 1").replace("damage: 2", "damage: 30")
    page, previews, plays = typed([*SHORT[:3], ("Aldo", "<strike torzo>")]), set(), set()
    for _ in range(12):
        table = Table.of(fights, frail)
        before = table.written()
        previews.add(tuple(post.outcome for post in preview(table, page)))
        assert table.written() == before
        plays.add(outcomes(table, page)[2])
    assert previews == {("new", "new", "new", "refused")}
    assert plays == {"played", "refused"}


@on_sqlite
def test_a_preview_shows_the_refusals_that_come_before_any_roll(table):
    assert [post.outcome for post in preview(table, typed(STUCK))] == ["new", "refused", "waiting"]
    mended = preview(table, typed([*STUCK, LONG[1]]))
    assert [post.outcome for post in mended] == ["new", "set-aside", "new", "new"]


@on_sqlite
@pytest.mark.parametrize("stored", [False, True], ids=["previewed", "waiting"])
@pytest.mark.parametrize(("author", "move"), [("Bruna", "<parry>"), ("Master", "<skip Bruna>")])
def test_a_corrected_author_keeps_the_name_for_good(table, process, stored, author, move):
    posts = [LONG[0], ("vespa77", move), ("vespa77", "<roll d6>")]
    read = paste(table, forum(posts)).posts if stored else preview(table, forum(posts))
    assert [post.question for post in read[1:]] == ["author"] * 2
    paste(table, "" if stored else forum(posts), {read[1].key: Answer(author=author)})
    other = table.through(process())
    page = forum([*posts, ("vespa77", "<roll d8>")])
    assert outcomes(other, page) == ["before"] * 3 + ["played"]
    assert [ruling.author for ruling in other.told()[0][-3:]] == [author] * 3
    assert verifying.verify(other.export()).sound


@on_sqlite
def test_a_waiting_post_under_an_unknown_name_loses_its_signature_too(table):
    signed = [("vespa77", f"{text}\nMy house will never [yield]") for _, text in LONG[1:3]]
    key = paste(table, forum([LONG[0], *signed])).posts[1].key
    paste(table, "", {key: Answer(author="Bruna")})
    assert [text for text in played(table) if text] == prose(LONG[:3])


@on_sqlite
def test_a_name_that_was_given_to_the_wrong_fighter_can_be_moved(table):
    posts = [("vespa77", f"<roll d{sides}>") for sides in (4, 6, 8)]
    for count, author in [(1, "Aldo"), (2, "Bruna")]:
        key = preview(table, forum(posts[:count]))[-1].key
        paste(table, forum(posts[:count]), {key: Answer(author=author, remember=True)})
    assert [post.author for post in paste(table, forum(posts)).posts] == ["Aldo", "Bruna", "Bruna"]


@on_sqlite
@pytest.mark.parametrize("page", ["<strike torso>", "Bruna: <strike torso>"])
def test_a_post_with_no_name_or_the_wrong_one_is_given_its_author_once(table, page):
    paste(table, page, {preview(table, page)[0].key: Answer(author="Aldo", remember=True)})
    assert [entry.author for entry in table.export().entries[1:]] == ["Aldo"]
    assert outcomes(table, page) == ["before"]


@on_sqlite
def test_corrected_moves_are_played_under_the_prose_as_it_was_written(table):
    key = paste(table, typed(STUCK)).posts[1].key
    refused = paste(table, "", {key: Answer(moves="parry")}).posts[0].refused
    assert "holds no move" in Translator()(refused.refusal.message)
    paste(table, "", {key: Answer(moves="<parry>")})
    assert (played(table), outcomes(table, typed(STUCK))) == (prose(STUCK), ["before"] * 3)
    assert "The master has corrected" in table.told("spectator")[0][2].text
    assert verifying.verify(table.export()).sound


def test_posts_wait_through_a_restart_and_an_export_and_reach_no_other_seat(table, process):
    paste(table, typed(STUCK))
    for seat in ("Aldo", "Bruna", "spectator"):
        assert "Wrongfooted" not in table.written(seat) + repr(table.told(seat))
    copy = exporting.imported(export_file.read(table.written())).session
    for other in (table.through(process()), Table.of(table.fights, copy)):
        assert outcomes(other, typed([LONG[1]])) == ["set-aside", "played", "played"]


@on_sqlite
@pytest.mark.parametrize("change", [{"author": "Zed"}, {"refusal": {}}, {"twin": 99}])
def test_an_export_whose_waiting_posts_are_damaged_is_refused(table, change):
    paste(table, typed(STUCK))
    tree = json.loads(table.written())
    tree["pastes"]["posts"][1]["waiting"] |= change
    with pytest.raises(Mistake, match="can't be used"):
        exporting.imported(export_file.read(json.dumps(tree)))


def test_dropping_erasing_and_deleting_leave_no_text_behind(table):
    quoting = ("Bruna", f"[quote]{LONG[0][1]}[/quote]\nShe laughs.")
    waiting = paste(table, typed([LONG[0], quoting, *STUCK[1:], ("Master", "Samphire.")])).posts[2:]
    paste(table, "", {waiting[1].key: Answer("drop")})
    table.run("master", lambda access: access.erase(1))
    left = everything_in(table.fights.database)
    assert [word in left for word in ("Bellwether", "gulls", "Samphire")] == [False, False, True]
    table.run("master", lambda access: access.delete())
    assert "Samphire" not in everything_in(table.fights.database)


@on_sqlite
def test_the_block_has_the_new_rulings_the_refusals_and_the_status_in_order(table):
    paste(table, typed(STUCK[:1]))
    paste(table, typed([*STUCK, LONG[1], ("Bruna", "<parry>")]))
    titles = [line[13:-4] for line in to_copy(table).split("\n") if line.startswith("=== Tenzone")]
    assert [title.partition(" ·")[0] for title in titles] == [
        "Post 2 (Bruna) is set aside",
        "Post 3 (Bruna)",
        "Post 4 (Bruna) is refused",
        "Status",
    ]
    assert "Line " not in to_copy(table)


@on_sqlite
def test_the_block_tells_nothing_of_a_sealed_choice(fights):
    quiet, table = Table.of(fights, DUEL), Table.of(fights, DUEL)
    paste(quiet, "")
    assert outcomes(table, "Ada: <attack>\nBo: <attack fate 9>") == ["played", "refused"]
    unseeded = [[s for s in to_copy(t).split("\n") if "Seed" not in s] for t in (quiet, table)]
    assert unseeded[0] == unseeded[1]


@on_sqlite
def test_the_block_gives_no_hidden_number_away(table):
    table.run("master", lambda access: access.configure(["Bruna"], None))
    paste(
        table,
        typed([*SHORT[:2], ("Master", "<set Bruna life 77>"), ("Master", "<set Bruna lief 66>")]),
    )
    text = "\n".join(
        s for s in to_copy(table).split("\n") if "Seed" not in s and "/Tenzone" not in s
    )
    assert ("77" in text, "66" in text, "will tell its author why" in text) == (False, False, True)
