"""Statements that run for every post, where SQLAlchemy would take longer than SQLite does."""

import sqlite3
from collections.abc import Mapping
from typing import cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

_SQLITE = sqlite.dialect(paramstyle="named")


class Frequent:
    """On SQLite it is compiled once for each set of columns, and handed straight to the driver.

    Every value must be given by name, and be of a type that the driver takes as it is.
    """

    def __init__(self, statement: sa.Insert | sa.Update) -> None:
        self._statement = statement
        self._sql: dict[tuple[str, ...], str] = {}

    def write(self, connection: sa.Connection, *rows: Mapping[str, object]) -> int:
        """Run it for each of one or more rows with the same keys. For a single row, it returns how
        many were changed."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, rows).rowcount
        driver = cast(sqlite3.Connection, connection.connection.dbapi_connection)
        return driver.executemany(self._compiled(rows[0]), rows).rowcount

    def _compiled(self, values: Mapping[str, object]) -> str:
        if (names := tuple(values)) not in self._sql:
            self._sql[names] = str(self._statement.compile(dialect=_SQLITE, column_keys=[*names]))
        return self._sql[names]
