from contextlib import closing

import pytest
from communities import Guild
from reused_databases import ReusedSqlite
from table.conftest import address, fights, process  # noqa: F401
from web.conftest import client, lab_in_process, site, site_database  # noqa: F401

from tenzone.table.fights import Fights


@pytest.fixture
def guild(client):  # noqa: F811
    """On the server that `client` calls, which is on SQLite. `Guild(fights)` is on each kind."""
    return Guild(client.app.state.site.fights)


@pytest.fixture(scope="session")
def other_database():
    with closing(ReusedSqlite()) as reused:
        yield reused


@pytest.fixture
def elsewhere(other_database):
    """Another server's fights."""
    with other_database.lent() as lent:
        yield Fights(lent.database)
