"""A fight's rows, conditions and sheets in words, as one seat may read them."""

from collections.abc import Iterator
from typing import NamedTuple

from tenzone.core import tables
from tenzone.core.effects import describing
from tenzone.core.view import View
from tenzone.record.recorded_session import RecordedSession
from tenzone.wording.words import Word


class BookRow(NamedTuple):
    name: str
    title: object
    parts: list[object] | None
    """None if its numbers are kept from the seat."""


class Chapter(NamedTuple):
    table: str
    title: Word
    rows: list[BookRow]


def chapters(session: RecordedSession, view: View) -> list[Chapter]:
    """One for each table that has something to show. A player is shown only their own sheet."""
    system = session.system
    found = (
        Chapter(table, tables.word(system, table), list(_rows(session, view, table)))
        for table in tables.names(system)
    )
    return [chapter for chapter in found if chapter.rows]


def _rows(session: RecordedSession, view: View, table: str) -> Iterator[BookRow]:
    system, state, master = session.system, session.log.state, view.viewer.master
    title, known = tables.titles(system, state, table), tables.rows_of(system, state, table)
    for name, row in tables.written(system, state, table).items():
        if table == "fighters" and not (master or view.plays(name)):
            continue
        if table == "creatures" and session.hidden and not master:
            yield BookRow(name, name, None)
        elif own := known.get(name):
            yield BookRow(
                name, title(name), [*own.figures, *describing.of_row(own.features, own.attacks)]
            )
        else:
            yield BookRow(name, title(name), tables.in_words(system, state, table, name, row))
