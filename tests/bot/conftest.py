import pytest
from bot_table import Table, running


@pytest.fixture(scope="module")
def shared_bot(tmp_path_factory, installed_plugin):
    with running(tmp_path_factory.mktemp("bot") / "db", plug_ins=installed_plugin) as bot:
        yield bot


@pytest.fixture
def table(shared_bot):
    yield Table(shared_bot)
    shared_bot.must_be_sound()


@pytest.fixture
def own_bot(sqlite_file):
    """For a test that stops it, or changes Discord. It has not been started."""
    with running(sqlite_file, start=False) as bot:
        yield bot
        bot.must_be_sound()
