"""CSV, TSV, XLSX and ODS files as grids of text."""

import csv
import datetime
import io
import re
import zipfile
from typing import TYPE_CHECKING, Any, NamedTuple

from tenzone.reading import files
from tenzone.reading.yaml_tree import Unreadable, unreadable
from tenzone.wording.message import Message, say

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_CELLS = 2_000_000

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_XLSX_PLACE = re.compile(rb'\br="([A-Z]{1,3})(\d{1,7})"')

# Typed into a cell, -d6 becomes a formula that reads the cell D6.
_SIGNED_DIE = re.compile(
    rb'(?:<(?:\w+:)?f>|formula="of:=)[-+](?:\[\.)?D(?:[23468]|10|12|20|100)\]?(?:[-+]\d+)?["<]'
)

Cell = str | Message
"""Its text, or why it has none that can be trusted."""


class Figure(str):
    """A workbook's number, which may have been shown as a percentage."""


class Grid(NamedTuple):
    """One way to read the file: a sheet of a workbook, or the text with one separator."""

    rows: list[list[Cell]]
    sheet: str | None = None


def cell_name(row: int, column: int) -> str:
    """Such as `B3`. Row and column count from 0."""
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters, column = chr(ord("A") + letter) + letters, column - 1
    return f"{letters}{row + 1}"


def grids(data: bytes) -> list[Grid]:
    """Each way to read the file, going by its content and not its name. Raises Unreadable."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(data)
    text = files.decode(data)
    named = _SEPARATOR_LINE.match(text)
    text, separators = (text[named.end() :], named[1]) if named else (text, ",;\t|")
    likeliest = max(separators, key=text.count)
    if text.count(likeliest) + text.count("\n") + (not text.endswith("\n")) > MOST_CELLS:
        raise _too_large()
    found = {s: _delimited(text, s) for s in separators if s in text or s == likeliest}
    if found[likeliest] is None:
        raise unreadable(say("a quotation mark in it is not closed"))
    return list(filter(None, found.values()))


def _delimited(text: str, separator: str) -> Grid | None:
    """None if a quoted cell never ends. It would swallow the line that is added here to tell."""
    reader = csv.reader(io.StringIO(text + "\n."), delimiter=separator, skipinitialspace=True)
    try:
        *rows, last = reader
    except csv.Error:
        return None
    return Grid([[cell.strip() for cell in row] for row in rows]) if last == ["."] else None


def _too_large() -> Exception:
    return unreadable(say("a spreadsheet holds at most {most} cells", most=MOST_CELLS))


def _workbook(data: bytes) -> list[Grid]:
    import python_calamine as calamine

    try:
        if data.startswith(b"PK"):
            _inspect(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        sheets = {name: _unmerged(book.get_sheet_by_name(name)) for name in shown}
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # A damaged file can make the Rust library panic, which is no Exception.
        raise unreadable(say("this spreadsheet is damaged, or locked by a password")) from None
    return [Grid([[_text(v) for v in row] for row in rows], name) for name, rows in sheets.items()]


def _unmerged(sheet: "CalamineSheet") -> list[list[Any]]:
    """A cell that is merged down several rows, as a team's name may be, counts for each."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(value != "" for value in row):
                row[column] = rows[top][column]
    return rows


def _inspect(archive: zipfile.ZipFile) -> None:
    """Refuse what calamine would read as empty, or would need gigabytes for."""
    files.within_limit(sum(member.file_size for member in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            _inspect_sheet(archive.read(name))
        elif name == "content.xml":
            content = archive.read(name)
            if b'calcext:value-type="error"' in content:
                raise unreadable(say("a formula in it shows an error"))
            if _SIGNED_DIE.search(content):
                raise unreadable(_die_as_formula())
            if re.search(rb'number-rows-spanned="(?!1")', content):
                raise unreadable(
                    say("it has cells merged across rows: split them, and fill in each")
                )


def _inspect_sheet(xml: bytes) -> None:
    rows = columns = 0
    for chunk in re.split(rb"<(?:\w+:)?c\s", xml)[1:]:
        opening, _, content = chunk.partition(b">")
        place = _XLSX_PLACE.search(opening)
        if place is None or opening.endswith(b"/"):
            continue
        rows = max(rows, int(place[2]))
        columns = max(columns, sum((c - 64) * 26**n for n, c in enumerate(reversed(place[1]))))
        unsaved = re.search(rb"<(?:\w+:)?f[ >/]", content) and not re.search(rb"v>[^<]", content)
        cell = (place[1] + place[2]).decode()
        if _SIGNED_DIE.search(content):
            raise unreadable(say("{place}: {text}", place=cell, text=_die_as_formula()))
        if b't="e"' in opening or (unsaved and b't="str"' not in opening):
            raise unreadable(
                say("the formula in cell {cell} shows an error, or no value", cell=cell)
            )
    if rows * columns > MOST_CELLS:
        raise _too_large()


def _die_as_formula() -> Message:
    return say(
        "the spreadsheet has taken a die with a sign, such as -d6, for a formula. "
        "Type an apostrophe before it"
    )


def _text(value: object) -> Cell:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return say(
            "the spreadsheet has turned this into a date or a time. "
            "Format the cell as text, and type it again"
        )
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return Figure(int(value) if float(value).is_integer() else value)
    return str(value).strip()
