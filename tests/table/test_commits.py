"""A cached fight changes only after its commit."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from sheets import ALDO, DUEL
from stored import Table

from tenzone.record.verifying import verify
from tenzone.store.rows import Rows
from tenzone.table.actors import Host
from tenzone.table.cached_fight import WARY_FOR
from tenzone.table.errors import Unavailable

CHANGES = {
    "post": lambda access: access.post("<parry>", "Bruna", request="a"),
    "undo": lambda access: access.post("<undo>"),
    "end": lambda access: access.post("<end>"),
    "paste": lambda access: access.paste("Bruna: <parry>\nBruna: <strike legs>\nBruna: <parry>"),
    "add": lambda access: access.add("fighters", "Caio", ALDO, join=True, hidden=True),
    "configure": lambda access: access.configure(["Bruna"], 30),
    "erase": lambda access: access.erase(1),
    "link": lambda access: access.seating.replace_link("player", "Aldo"),
    "own link": lambda access: access.seating.replace_link("master", None),
    "delete": lambda access: access.delete(),
}


def contents(cached):
    """Everything but the readers, which are made from the state."""
    fields = {**vars(cached), **vars(cached.session), **vars(cached.session.log)}
    return {name: repr(value) for name, value in fields.items() if name != "lock"}


@contextmanager
def failing(database, monkeypatch, look=lambda: None, committed=False):
    """Each transaction runs to its end, and then its commit fails, or only seems to."""
    writing = database.writing

    @contextmanager
    def fail():
        with writing() as connection:
            yield connection
            look()
            if committed:
                connection.commit()
            raise sa.exc.OperationalError("COMMIT", None, OSError())

    with monkeypatch.context() as patch:
        patch.setattr(database, "writing", fail)
        with pytest.raises(Unavailable):
            yield


@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
@pytest.mark.parametrize("change", CHANGES)
def test_a_failed_commit_leaves_the_cached_fight_usable(table, process, monkeypatch, change):
    table.post("Aldo", "He lunges. <strike torso>")
    cached, seen = table.cached, []
    before = contents(cached)
    with monkeypatch.context() as patch:
        patch.setattr(Rows, "read", lambda *_: pytest.fail("The fight was read again."))
        with failing(cached.database, monkeypatch, lambda: seen.append(contents(cached))):
            table.run("master", CHANGES[change])
        assert [*seen, contents(cached)] == [before, before]
        assert table.post("Aldo", "He waits.").number == 2
        table.run("master", CHANGES[change])
        assert contents(cached) != before
    if change != "delete":
        host = Host(cached.id)
        assert (file := table.fights.export(host).file) == process().export(host).file
        assert verify(file).sound


def test_a_sealed_choice_that_was_not_committed_reveals_nothing(fights, monkeypatch):
    table = Table.of(fights, DUEL + "Ada: <rest>\n")
    before = contents(table.cached)
    with failing(fights.database, monkeypatch):
        table.send("Bo", "<rest>")
    assert contents(table.cached) == before


def test_a_commit_whose_answer_was_lost_is_not_made_twice(table, fights, monkeypatch):
    assert table.prose == []
    with failing(fights.database, monkeypatch, committed=True):
        table.send("Aldo", "Rain.")
    table.post("Aldo", "Sun.")
    assert table.prose == ["Rain.", "Sun."]


def test_the_rehearsal_of_a_repeated_paste_leaves_nothing_behind(table):
    text = "Aldo: He stumbles. <parry>\nBruna: She laughs at him."
    table.run("master", lambda access: access.paste(text, request="a"))
    again = table.run("master", lambda access: access.paste(text, keep_going=True, request="a"))
    assert (again.repeated, again.posts[-1].outcome, table.prose) == (True, "new", [])
    assert table.post("Aldo", "<strike legs>").number == 1


def test_a_process_that_shares_a_fight_asks_first_until_it_has_it_to_itself(table, process):
    other, host = table.through(process()), Host(table.cached.id)

    def runs():
        """How often a post's work is done, just after the other process has posted."""
        other.post("Bruna", "She waits.")
        done = []
        table.fights.run(host, lambda seat: (done.append(1), seat.post("Rain.")), True)
        return len(done)

    table.post("Aldo", "He waits.")
    assert [runs(), runs(), runs()] == [2, 1, 1]
    for _ in range(WARY_FOR):
        table.post("Aldo", "He waits.")
    assert runs() == 2


@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
def test_a_commit_that_sqlite_refuses_leaves_nothing_for_the_next_one(table, process):
    database = table.fights.database
    with pytest.raises(Unavailable), database.writing() as connection:  # noqa: PT012
        connection.exec_driver_sql("UPDATE tenzone_fights SET title = 'Lost'")
        connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
        connection.exec_driver_sql("UPDATE tenzone_seats SET fight = 'none'")
    table.post("Aldo", "He waits.")
    (listed,) = process().summaries()
    assert (listed.posts, listed.title == "Lost") == (1, False)
