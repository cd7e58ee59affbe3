"""One cell as a header's value, and text that a spreadsheet must not take for anything else."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tenzone.core.tree import Items, Node, Place, Table, Text, placed
from tenzone.core.value import replace
from tenzone.reading import pairs
from tenzone.reading.sheets.columns import Column
from tenzone.reading.sheets.spreadsheet import Figure
from tenzone.wording.message import Mistake, say
from tenzone.wording.patterns import regex

LARGEST_SHARE = 4
"""A workbook keeps 400% as 4. A greater number more likely lacks its sign, so it is refused."""

# A program that expects another separator starts a new cell at it, even between quotes.
_RISKY = r"""(?='*[-+=@－＋＝＠])"""
_START = r"""((?:^|[,;\t\n])[ "]*)"""
_LIKE_A_DATE = r"(?='*[0-9]+ ?/ ?[0-9]+$)"
_UNGUARDED = regex(f"{_START}{_RISKY}|^{_LIKE_A_DATE}")
_GUARDED = regex(f"{_START}'{_RISKY}|^'{_LIKE_A_DATE}")
_NO_COLON = regex(r"(^|[,;\n])([^\d,;\n()+−-]*[^\W\d]) +(?=[-+−\d])")
_QUOTED_NAME = regex(r'(?:^|,)\s*"([^"]*,[^"]*)"\s*(?=,|$)')


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would see a formula or a date begin."""
    return text if re.fullmatch("-[0-9]+", text) else _UNGUARDED.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text


def listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' if "," in name else name for name in names)


def value(cell: str, column: Column, place: Place) -> Node:
    """Raises Mistake."""
    question, text = column.question, unguarded(cell)
    shape = question.shape if question and column.whole else "text"
    if shape == "list":
        raise Mistake(
            say(
                "an effect takes a column for each of its keys, "
                "such as “effect 1 give” and “effect 1 turns”"
            )
        )
    if question and shape == "pairs" and (":" in text or not question.lone):
        return _table(text if ":" in text else _NO_COLON.sub(r"\1\2: ", text), place)
    if question and question.shape == "pairs" and re.fullmatch(r"\([0-9]+\)", text):
        raise Mistake(say("a number in brackets may be a negative one: write it with its sign"))
    if shape == "names" and _QUOTED_NAME.search(text):
        pieces = enumerate(_QUOTED_NAME.split(text))
        names = [name for at, piece in pieces for name in ([piece] if at % 2 else piece.split(","))]
        return placed(Items(placed(Text(name), place) for name in names if name.strip()), place)
    if question and question.percent and isinstance(cell, Figure):
        share = Decimal(cell)
        text = f"{float(share * 100):g}%" if share <= LARGEST_SHARE else text
    return placed(Text(text), place)


def _table(text: str, place: Place) -> Table:
    table = placed(Table(), place)
    for name, amount in pairs.read(pairs.one_to_a_line(text), 1, listed=False).items():
        here = replace(place, path=(*place.path, name))
        table[placed(Text(name), here)] = placed(Text(amount), here)
    return table
