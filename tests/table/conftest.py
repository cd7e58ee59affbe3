from contextlib import ExitStack, closing

import pytest
from stored import Table

from tenzone.store.database import Database
from tenzone.table.fights import Fights


@pytest.fixture
def process(db, with_tables):
    """Opens the database afresh, sharing nothing in memory, as another process would."""
    with_tables(db)
    with ExitStack() as stack:
        yield lambda: Fights(stack.enter_context(closing(Database(db))))


@pytest.fixture
def fights(process):
    return process()


@pytest.fixture
def table(fights):
    return Table.of(fights)
