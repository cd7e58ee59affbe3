"""A spreadsheet of fighters, techniques or the like, as the table that a header could hold."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenzone.core.header import NAME
from tenzone.core.model import Model
from tenzone.core.tree import Fault, Items, Node, Place, Table, Text, placed
from tenzone.reading.sheets import cells
from tenzone.reading.sheets.columns import Column, Columns
from tenzone.reading.sheets.spreadsheet import Cell, Grid, cell_name, grids
from tenzone.reading.yaml_tree import Unreadable
from tenzone.wording.genders import GENDER, GENDERS
from tenzone.wording.message import Message, Mistake, all_of, one_of, say
from tenzone.wording.words import Glossary, Word, key, word

_TITLE_ROWS = 50

_NAME = Glossary(
    NAME,
    word("fighter|character", "combattente|personaggio|PG", "combattant|personnage"),
    word("technique", "tecnica", "technique"),
)
_FOR_PEOPLE = Glossary(
    word(
        "notes|note|comment|comments|remarks",
        "note|nota|commento|commenti",
        "remarques|commentaire",
    ),
    word("description", "descrizione", "description"),
    word("player", "giocatore|giocatrice", "joueur|joueuse"),
)
_TOTAL = Glossary(word("total|totals", "totale|totali", "total|totaux"))


def is_left_out(name: str) -> bool:
    """Whether a row with this name is only for people. An apostrophe before it keeps it in."""
    return name.startswith("#") or bool(_TOTAL.find(name.rstrip(": ")))


class _Layout(NamedTuple):
    """`known` counts the columns that we know."""

    grid: Grid
    row: int
    name_column: int
    columns: dict[int, Column]
    known: int
    complete: bool


class Roster:
    """Reads one file. `models` are what a row may describe. Each value keeps its cell's name."""

    def __init__(self, file: str, models: Sequence[type[Model]], subject: Word) -> None:
        self._file, self._models, self._subject = file, models, subject
        self._columns = Columns(models)
        self.faults: list[Fault] = []

    def read(self, data: bytes, sheet: str | None = None) -> Table:
        """Raises Unreadable if no table can be found. Lesser mistakes are left in `faults`."""
        try:
            found = grids(data)
        except Unreadable as error:
            raise self._unusable(error.faults[0].message) from None
        if sheet is not None:
            found = [grid for grid in found if key(grid.sheet or "") == key(sheet)]
            if not found:
                raise self._unusable(say("it has no sheet called “{name}”", name=sheet))
        layout = self._choose([*filter(None, map(self._layout, found))])
        if len(found) > 1 and layout.grid.sheet:
            self._file += f" ({layout.grid.sheet})"
        return self._table(layout)

    def _unusable(self, message: Message) -> Unreadable:
        return Unreadable(Fault(Place(cell=(self._file, "")), message))

    def _place(self, row: int, column: int, *path: str) -> Place:
        return Place(path=path, cell=(self._file, cell_name(row, column)))

    def _choose(self, layouts: list[_Layout]) -> _Layout:
        if not layouts:
            required = [self._models[0].marks()[field].word for field in _required(self._models[0])]
            raise self._unusable(
                say("no row names the columns. It needs {keys}", keys=all_of([NAME, *required]))
            )
        complete = [layout for layout in layouts if layout.complete and layout.grid.sheet]
        subject = Glossary(self._subject)
        titled = [layout for layout in complete if subject.find(layout.grid.sheet or "")]
        if len(complete) > 1 and len(titled) != 1:
            sheets = [str(layout.grid.sheet) for layout in complete]
            raise self._unusable(
                say(
                    "the sheets {sheets} all fit. Name one, as in “{example}”",
                    sheets=all_of(sheets),
                    example=self._file + "#" + sheets[0],
                )
            )
        return max(titled or layouts, key=lambda layout: (layout.complete, layout.known))

    def _layout(self, grid: Grid) -> _Layout | None:
        """The layout given by the row that names the most columns. Rows above it are a title."""
        layouts = (self._heading(grid, row) for row in range(min(len(grid.rows), _TITLE_ROWS)))
        best = max(layouts, key=lambda layout: layout.known, default=None)
        return best if best and best.known > 1 else None

    def _heading(self, grid: Grid, row: int) -> _Layout:
        titles = {
            c: t.rstrip(": ") for c, t in enumerate(grid.rows[row]) if isinstance(t, str) and t
        }
        named = [column for column, title in titles.items() if _NAME.find(title)]
        columns = {c: self._columns.of(title) for c, title in titles.items() if c not in named[:1]}
        marks = {c: column.top and column.top.mark for c, column in columns.items()}
        # A gender makes no roster, and a first column called "Genere" may hold the names.
        genders = [c for c, mark in marks.items() if mark and mark.word is GENDER]
        marks |= dict.fromkeys(genders)
        first_known = min([column for column, mark in marks.items() if mark], default=0)
        if first_known - 1 in genders and _holds_genders(grid, row, first_known - 1):
            first_known -= 1
        # Without a column called "name", the names are in the one before the first that we know.
        name_column = named[0] if named else first_known - 1
        columns.pop(name_column, None)
        words = {mark.word.name for mark in marks.values() if mark}
        complete = any(
            all(model.marks()[field].word.name in words for field in _required(model))
            for model in self._models
        )
        known = sum(map(bool, marks.values())) + bool(named) if name_column >= 0 else 0
        return _Layout(grid, row, name_column, columns, known, complete)

    def _table(self, layout: _Layout) -> Table:
        table = placed(Table(), Place(cell=(self._file, "")))
        rows, heading = layout.grid.rows, layout.grid.rows[layout.row]
        columns = dict(self._distinct(layout))
        for row in range(layout.row + 1, len(rows)):
            filled = {column: cell for column, cell in enumerate(rows[row]) if cell != ""}
            if not filled or rows[row] == heading:
                continue
            name = filled.pop(layout.name_column, "")
            place = self._place(row, layout.name_column)
            if not isinstance(name, str):
                self.faults.append(Fault(place, name))
            elif not name:
                self.faults.append(Fault(place, say("this row has values but no name")))
            elif not name.startswith("'") and is_left_out(name):
                continue
            elif not filled:
                bare = say("this row has a name but no values. Put # before it to leave it out")
                self.faults.append(Fault(place, bare))
            elif (name := _as_meant(name)) in table:
                self.faults.append(
                    Fault(place, say("this is the same name as “{other}”", other=name))
                )
            else:
                table[placed(Text(name), place)] = self._sheet(layout, columns, row, name, filled)
        return table

    def _distinct(self, layout: _Layout) -> Iterator[tuple[int, Column | None]]:
        """None for a column that is left out."""
        seen: dict[tuple[object, ...], int] = {}
        for at, column in layout.columns.items():
            if not column.top:
                self._leave_out(layout, at, column.path[0])
            elif seen.setdefault(column.meaning, at) != at:
                other = cell_name(layout.row, seen[column.meaning])
                twice = say("this column is the same as the one in cell {cell}", cell=other)
                self.faults.append(Fault(self._place(layout.row, at, *column.path), twice))
            yield at, column if seen.get(column.meaning) == at else None

    def _leave_out(self, layout: _Layout, column: int, title: str) -> None:
        """An unknown column with values in it may be a misspelt key, so it is not just dropped."""
        rows = layout.grid.rows[layout.row + 1 :]
        empty = all(row[column : column + 1] in ([], [""]) for row in rows)
        if empty or title.startswith("#") or _FOR_PEOPLE.find(title):
            return
        known = self._columns.words
        if _NAME.find(title):
            other = cell_name(layout.row, layout.name_column)
            cause = say("this column is the same as the one in cell {cell}", cell=other)
        elif close := known.nearest(title):
            cause = say("unknown key. Did you mean “{close}”?", close=close)
        else:
            cause = say(
                "unknown column. Put # before its name to leave it out, or use one of {keys}",
                keys=one_of(known.words),
            )
        self.faults.append(Fault(self._place(layout.row, column, title), cause))

    def _sheet(
        self,
        layout: _Layout,
        columns: dict[int, Column | None],
        row: int,
        name: str,
        filled: dict[int, Cell],
    ) -> Table:
        sheet = _Sheet(self._place(row, layout.name_column, name))
        for at, cell in filled.items():
            column = columns.get(at)
            place = self._place(row, at, name, *(column.path if column else ()))
            if at not in columns:
                stray = say(
                    "this value is under no column's name. "
                    "If commas part the columns, a value with a comma needs double quotes"
                )
                self.faults.append(Fault(place, stray))
            elif column and not isinstance(cell, str):
                self.faults.append(Fault(place, cell))
            elif column and isinstance(cell, str):
                try:
                    title = self._place(layout.row, at, *column.path)
                    sheet.put(column, cells.value(cell, column, place), title)
                except Mistake as mistake:
                    self.faults.append(Fault(place, mistake.message))
        return sheet.finished()


class _Sheet:
    """One row's keys, gathered from its cells."""

    def __init__(self, place: Place) -> None:
        self._root = placed(Table(), place)
        self._nodes: dict[tuple[object, ...], Node] = {(): self._root}
        self._lists: dict[str, None] = {}

    def put(self, column: Column, value: Node, title: Place) -> None:
        """Raises Mistake if another cell has given it already."""
        holder: Node = self._root
        for depth, typed in enumerate(column.path, 1):
            last, meaning = depth == len(column.path), column.meaning[:depth]
            new = value if last else placed(Table(), value.place)
            node = self._nodes.setdefault(meaning, new)
            assert isinstance(holder, Table)
            if node is new and typed not in holder:
                holder[placed(Text(typed), title)] = node
                if not last and isinstance(column.meaning[depth], int):
                    self._lists[typed] = None
            elif not (isinstance(node, Table) and isinstance(new, Table)) or node.keys() & new:
                raise Mistake(_given_twice(holder.get(typed, node)))
            else:
                node.update(new)
            holder = node

    def finished(self) -> Table:
        for typed in self._lists:
            numbered = self._root[typed]
            in_order = (numbered[number] for number in sorted(numbered, key=int))
            self._root[typed] = placed(Items(in_order), numbered.place)
        return self._root


def _holds_genders(grid: Grid, heading: int, column: int) -> bool:
    below = [cell for row in grid.rows[heading + 1 :] for cell in row[column : column + 1] if cell]
    return not below or any(isinstance(cell, str) and GENDERS.find(cell) for cell in below)


def _given_twice(other: Node) -> Message:
    return say(
        "cell {cell} gives this too. Put it all in one cell, or name what each column is for",
        cell=(other.place.cell or ("", ""))[1],
    )


def _as_meant(name: str) -> str:
    kept_in = name.startswith("'") and is_left_out(name.lstrip("'"))
    return cells.unguarded(name[kept_in:])


def _required(model: type[Model]) -> list[str]:
    return [field for field, info in model.model_fields.items() if info.is_required()]
