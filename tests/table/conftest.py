from contextlib import ExitStack, closing

import pytest
from stored import Table

from tenzone.store.database import Database
from tenzone.table.fights import Fights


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
