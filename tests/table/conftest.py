from contextlib import ExitStack, closing

import postgresql
import pytest
from reused_databases import ReusedPostgresql, ReusedSqlite
from stored import Table

from tenzone.store.database import Database
from tenzone.table.fights import Fights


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
def address(storage):
    return storage.address


@pytest.fixture
def fights(storage):
    return Fights(storage.database)


@pytest.fixture
def process(address):
    """Opens the database afresh, sharing nothing in memory, as another process would."""
    with ExitStack() as stack:
        yield lambda: Fights(stack.enter_context(closing(Database(address))))


@pytest.fixture
def table(fights):
    return Table.of(fights)
