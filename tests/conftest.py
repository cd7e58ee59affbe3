import gc
import json
import os
import random
import secrets
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import postgresql
import pytest
from hatchling.builders.wheel import WheelBuilder
from reused_databases import ReusedPostgresql, ReusedSqlite

from tenzone.cli import app
from tenzone.referee import systems


def pytest_configure():
    """As the command line does. Frequent collections would mostly rescan modules and tests."""
    gc.set_threshold(200_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish(session):
    """With TENZONE_NO_SKIPS=1, a run that skipped anything fails."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("TENZONE_NO_SKIPS") == "1" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAILED: tests were skipped, and TENZONE_NO_SKIPS is set.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def postgresql_server():
    if given := os.environ.get("TENZONE_TEST_POSTGRESQL"):
        yield given
    elif programs := postgresql.programs():
        with postgresql.cluster(programs) as address:
            yield address
    else:
        pytest.skip("PostgreSQL is not installed, and TENZONE_TEST_POSTGRESQL is not set")


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """What `--db` takes, for an empty database of each kind."""
    if request.param == "sqlite":
        yield str(tmp_path / "fights.sqlite3")
    else:
        with postgresql.schema(request.getfixturevalue("postgresql_server")) as address:
            yield address


@pytest.fixture(scope="session")
def reused_sqlite():
    with closing(ReusedSqlite()) as reused:
        yield reused


@pytest.fixture(scope="session")
def reused_postgresql(postgresql_server):
    with postgresql.schema(postgresql_server) as address, closing(ReusedPostgresql(address)) as it:
        yield it


@pytest.fixture(params=["sqlite", "postgresql"])
def storage(request):
    """A database of each kind, with its tables and no rows. That of `db` has no tables."""
    with request.getfixturevalue(f"reused_{request.param}").lent() as reused:
        yield reused


@pytest.fixture
def sqlite_file(reused_sqlite):
    """The path of a database with its tables and no rows."""
    with reused_sqlite.lent() as reused:
        yield reused.address


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Seeds that the program makes still differ from one another, but not from run to run."""
    source = random.Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: source.randbytes(size).hex())


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """Solved duels are not left in the user's, by these processes or by those that they start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENZONE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def tenzone(capsys):
    """Runs the command line in this process."""

    def command(*arguments):
        status = app.run([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return command


@pytest.fixture
def referee(tenzone, tmp_path):
    """Referees text or bytes as a file. With --json, the result has `json`."""

    def command(content, *flags):
        path = tmp_path / "test.fight"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = tenzone("referee", path, *flags)
        if "--json" in flags and result.status != 2:
            result.json = json.loads(result.out)
        return result

    return command


@pytest.fixture(scope="session")
def installed_plugin(tmp_path_factory):
    """A folder with the wheel of `examples/plugin` unpacked in it. `make installs` tries pip."""
    folder, source = tmp_path_factory.mktemp("site"), Path(__file__).parents[1] / "examples/plugin"
    (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path_factory.mktemp("wheel")))
    shutil.unpack_archive(wheel, folder, "zip")
    return folder


@pytest.fixture
def skirmish(installed_plugin, monkeypatch):
    """The plug-in is installed for this test, and for the processes that it forks."""
    monkeypatch.syspath_prepend(installed_plugin)
    systems.plug_ins.cache_clear()
    yield
    systems.plug_ins.cache_clear()
