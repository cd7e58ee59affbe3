import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from stored import run

from tenzone.store import schema
from tenzone.store.database import Database, Unavailable
from tenzone.table.fights import Fights
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake


def refusal(act, kind=Mistake):
    with pytest.raises(kind) as raised:
        act()
    return Translator()(raised.value.message)


def test_the_migrations_give_the_tables_of_the_schema(db):
    with closing(Database(db)) as database, database.reading() as connection:
        options = {"version_table": schema.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.METADATA) == []
        assert context.get_current_revision() == schema.REVISION


@pytest.mark.parametrize(
    "change",
    [
        "tenzone_version SET version_num = '999'",
        "tenzone_fights SET format = 999",
    ],
)
def test_what_a_newer_tenzone_wrote_is_refused_and_left_as_it_is(address, table, fights, change):
    def contents():
        fights.database.close()
        if fights.database.is_sqlite:
            return Path(address).read_bytes()
        with fights.database.reading() as connection:
            names = [*schema.METADATA.tables, schema.VERSION_TABLE]
            return [connection.execute(sa.text(f"SELECT * FROM {name}")).all() for name in names]

    def post():
        database = Database(address)
        try:
            table.through(Fights(database)).send("Aldo", "Hello.")
        finally:
            database.close()

    run(fights.database, f"UPDATE {change}")
    before = contents()
    assert "newer Tenzone" in refusal(post)
    assert contents() == before


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_newer_file_keeps_every_byte_even_as_a_crash_left_it(tmp_path, journal):
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as newer:
        newer.execute(f"PRAGMA journal_mode={journal}")
        newer.execute("CREATE TABLE tenzone_version AS SELECT '999' AS version_num")
        left = {f"copy{p.name[2:]}": p.read_bytes() for p in tmp_path.iterdir()}
    left.pop("copy-shm", None)
    for name, data in left.items():
        (tmp_path / name).write_bytes(data)
    assert "newer Tenzone" in refusal(lambda: Database(str(tmp_path / "copy")))
    assert {name: (tmp_path / name).read_bytes() for name in left} == left


def test_a_newer_fight_is_not_purged(table, fights):
    run(fights.database, "UPDATE tenzone_fights SET format = 999")
    assert "newer Tenzone" in refusal(lambda: fights.purge(fights.summaries()))
    assert len(fights.summaries()) == 1


@pytest.mark.parametrize("storage", ["postgresql"], indirect=True)
def test_a_commit_that_postgresql_fails_for_lack_of_room_leaves_no_trace(table, fights):
    run(
        fights.database,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN RAISE disk_full; END'",
        "CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON tenzone_entries INITIALLY DEFERRED "
        "FOR EACH ROW EXECUTE FUNCTION no_room()",
    )
    try:
        before = table.told()
        assert "disk is full" in refusal(lambda: table.send("master", "<end>"), Unavailable)
        assert (table.told(), table.export().seeds) == (before, ())
    finally:
        run(fights.database, "DROP FUNCTION no_room CASCADE")
    assert table.post("Aldo", "<strike torso>").number == 1


def test_opening_waits_for_a_server_that_is_setting_the_same_file_up(tmp_path, monkeypatch):
    path = str(tmp_path / "fights.sqlite3")
    Database(path).close()
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.executescript("PRAGMA journal_mode=DELETE; BEGIN IMMEDIATE")
        with monkeypatch.context() as patch:
            patch.setattr("tenzone.store.database._SQLITE_PATIENCE", 0.05)
            assert "database is locked" in refusal(lambda: Database(path))
        (done := threading.Timer(0.3, other.commit)).start()
        try:
            with closing(Database(path)) as database, database.reading() as connection:
                assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        finally:
            done.join()


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_no_commit_or_checkpoint_starts_while_another_process_may_run_one(db, monkeypatch):
    """That is the race of SQLite's WAL-reset bug. SQLite's own locks let it happen."""
    monkeypatch.setattr("tenzone.store.database._SQLITE_PATIENCE", 0.02)
    with closing(Database(db)) as one, closing(Database(db)) as other:
        change = "UPDATE tenzone_version SET version_num = version_num"
        with one.writing() as connection:
            # SQLite holds no lock now, as when it checkpoints after a commit.
            connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
            assert "did not answer" in refusal(lambda: run(other, change), Unavailable)
            assert "did not answer" in refusal(other.scrub, Unavailable)
            assert Fights(other).summaries() == []
        run(other, change)
        other.scrub()
    assert Path(f"{db}-lock").stat().st_mode == Path(db).stat().st_mode


def test_a_new_file_is_for_its_owner_alone_and_every_commit_is_synced(tmp_path):
    database = Database(str(path := tmp_path / "new" / "fights.sqlite3"))
    with database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    database.close()
    assert path.stat().st_mode & 0o077 == 0
