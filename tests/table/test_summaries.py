"""The summary that is stored with each fight, and the list that is made from it."""

import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sheets import DUEL, REACTION
from stored import Table, everything_in, run

from tenzone.store import listing, schema
from tenzone.store.rows import Rows
from tenzone.table import backups
from tenzone.table.fights import Fights
from tenzone.table.summary import summary_of

FROZEN = Path(__file__).parent.parent / "formats" / "1"
on_sqlite = pytest.mark.parametrize("storage", ["sqlite"], indirect=True)


def listed(table, who):
    (fight,) = table.fights.overview([table.links[who]])
    return fight


def stored(table):
    fight = table.cached.id
    return listing.outlines(table.fights.database, [fight])[fight].summary


def test_every_change_stores_the_summary_whichever_process_makes_it(table, process):
    other, aldo = table.through(process()), {"strength": 1, "dexterity": 1, "stamina": 1}
    for through, change in [
        (table, lambda access: access.post("<strike torso>", "Aldo")),
        (table, lambda access: access.configure([], 60)),
        (other, lambda access: access.post("<undo>")),
        (table, lambda access: access.add("fighters", "Caio", aldo, join=False)),
        (table, lambda access: access.remove("fighters", "Caio")),
        (table, lambda access: access.post("<end Aldo>")),
        (table, lambda access: access.post("<undo>")),
    ]:
        before = stored(table)
        through.run("master", change)
        assert before != stored(table) == summary_of(table.session)


def test_the_list_reads_no_fight_and_puts_those_that_wait_first(fights, monkeypatch):
    won, lost, waiting, mine = (Table.of(fights) for _ in range(4))
    won.post("master", "<end Aldo>")
    lost.post("Aldo", "<yield>")
    waiting.post("Aldo", "<strike torso>")
    mine.run("master", lambda access: access.configure([], 60))
    monkeypatch.delattr(Rows, "load")
    first, second, *over = fights.overview([t.links["Aldo"] for t in (won, lost, waiting, mine)])
    assert (first.my_turn, first.sides) == (True, [["Bruna"]])
    assert first.due == pytest.approx(time.time() + 3_600, abs=60)
    assert (second.my_turn, second.waiting_for) == (False, ["Bruna"])
    assert {(f.result, f.winner) for f in over} == {("won", "Aldo"), ("lost", "Bruna")}


@on_sqlite
def test_a_sealed_choice_changes_nobody_elses_list(fights, monkeypatch):
    table = Table.of(fights, DUEL)
    table.run("master", lambda access: access.configure([], 60))
    before = [listed(table, who) for who in ("Bo", "spectator")]
    later = time.time() + 600
    monkeypatch.setattr(time, "time", lambda: later)
    table.post("Ada", "<rest> <keep>")
    assert [listed(table, who) for who in ("Bo", "spectator")] == before
    assert (listed(table, "Ada").my_turn, listed(table, "master").waiting_for) == (False, ["Bo"])
    table.post("Bo", "<rest>")
    assert listed(table, "spectator").played == int(later)


@on_sqlite
def test_a_fighter_who_has_not_come_in_is_no_opponent(fights):
    wolf = "  Wolf: {life: 9, to_hit: 2, to_stop: 2, damage: 4, later: true}\n---\n"
    table = Table.of(fights, REACTION.removesuffix("---\n") + wolf)
    assert listed(table, "Aldo").sides == [["Bruna"]]


@on_sqlite
def test_a_damaged_fight_with_no_summary_is_still_listed(table, fights):
    run(fights.database, "UPDATE tenzone_fights SET summarised = 0", "DELETE FROM tenzone_entries")
    assert (listed(table, "Aldo").is_known, listed(table, "Aldo").seat.title) == (
        False,
        "Aldo · Bruna",
    )


def as_the_first_release_left_it(db):
    if "://" not in db:
        shutil.copy(FROZEN / "fights.sqlite3", db)
        return
    engine = sa.create_engine(
        db.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool
    )
    frozen = sqlite3.connect(f"{(FROZEN / 'fights.sqlite3').as_uri()}?immutable=1", uri=True)
    with engine.begin() as connection, closing(frozen):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tenzone.store:migrations")
        command.upgrade(config, "1")
        frozen.row_factory = sqlite3.Row
        for name in ("tenzone_fights", "tenzone_entries", "tenzone_seats"):
            table = sa.Table(name, sa.MetaData(), autoload_with=connection)
            connection.execute(
                table.insert(), [*map(dict, frozen.execute(f"SELECT * FROM {name}"))]
            )


@pytest.fixture
def upgraded(db):
    as_the_first_release_left_it(db)
    with Fights.opened(db) as fights:
        yield fights


def test_the_first_releases_fights_are_read_once_and_then_listed(db, upgraded, monkeypatch):
    fights, tokens = upgraded, []
    for file in FROZEN.glob("*.expected.json"):
        tokens += json.loads(file.read_bytes())["tokens"].values()
    first = fights.overview(tokens)
    assert len(first) == len(tokens) > 8
    for fight in first:
        table = Table(fights, {"own": fight.seat.token})
        status = table.told("own")[1]
        assert (fight.is_known, fight.winner) == (True, status.winner)
        assert fight.my_turn == (fight.seat.fighter in status.waiting_for)
        assert fight.waiting_for == [n for n in status.waiting_for if n != fight.seat.fighter]
    monkeypatch.delattr(Rows, "load")
    with Fights.opened(db) as again:
        assert again.overview(tokens) == first


def test_a_restored_fight_has_its_summary_and_a_deleted_one_leaves_none(table, fights, tmp_path):
    saved, fight = stored(table), table.cached.id
    backups.back_up(fights, tmp_path / "backup")
    table.post("master", "<end Bruna>")
    with backups.opened(tmp_path / "backup") as backup:
        assert stored(table.through(backup)) == saved
        assert backups.restore(backup, fights, [fight], replacing=True) == []
    assert stored(table) == saved
    table.run("master", lambda access: access.delete())
    Table.of(fights)
    assert fights.purge(fights.summaries()) == 1
    with fights.database.reading() as connection:
        assert connection.execute(schema.FIGHTERS.select()).all() == []
    assert "Bruna" not in everything_in(fights.database)
