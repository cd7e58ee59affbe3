"""Fights that Tenzone 1.0.0 pasted into don't play their old posts again.

That release wrote each export in `first_release`. It was given `thread(...)[:5]` in the skin of
that name, and set the second post aside. Entry 2 was then erased, and the master added a post.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from pasted_pages import LONG, SHORT, forum, marked, outcomes, paste, played, profiled, typed
from stored import Table

from tenzone.reading import fight_file
from tenzone.record import export_file, exporting
from tenzone.store.database import Database
from tenzone.table.fights import Fights

HERE = Path(__file__).parent
FROZEN = HERE.parent / "formats" / "1"
on_sqlite = pytest.mark.parametrize("storage", ["sqlite"], indirect=True)


def thread(skin):
    posts = SHORT if skin is typed else LONG
    return [posts[0], ("Bruna", "<strike head> Too soon."), *posts[1:]]


def imported(fights, skin):
    data = (HERE / "first_release" / f"{skin.__name__}.json").read_bytes()
    return Table.of(fights, exporting.imported(export_file.from_bytes(data)).session)


@on_sqlite
@pytest.mark.parametrize(
    ("then", "now"), [(forum, forum), (profiled, profiled), (typed, typed), (forum, marked)]
)
def test_the_grown_thread_plays_only_its_new_posts(fights, then, now):
    table, posts = imported(fights, then), thread(then)
    assert outcomes(table, now(posts[:7])) == ["before"] * 5 + ["played"] * 2
    assert outcomes(table, now(posts)) == ["before"] * 7 + ["played"] * 2
    assert played(table)[5:] == [text for _, text in posts[5:]]


@on_sqlite
@pytest.mark.parametrize("skin", [forum, profiled])
@pytest.mark.parametrize("start", [3, 4, 5])
def test_a_later_page_plays_only_its_new_posts(fights, skin, start):
    table, posts = imported(fights, skin), thread(skin)
    assert outcomes(table, skin(posts[start:], start)) == ["before"] * (5 - start) + ["played"] * 4
    assert outcomes(table, skin(posts)) == ["before"] * 9


@on_sqlite
def test_short_posts_without_times_are_asked_about(fights):
    done = paste(imported(fights, typed), typed(thread(typed)[3:6]))
    assert [post.question or post.outcome for post in done.posts] == ["repeat", "repeat", "waiting"]


@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_its_database_knows_the_posts_of_the_files_that_it_was_made_from(tmp_path, rules):
    links = json.loads((FROZEN / f"{rules}.expected.json").read_bytes())["tokens"]
    posts = fight_file.split((FROZEN / f"{rules}.fight").read_text("utf-8")).thread
    with closing(Database(str(shutil.copy(FROZEN / "fights.sqlite3", tmp_path)))) as database:
        assert set(outcomes(Table(Fights(database), links), posts)) == {"before"}
