"""A fighter's sheet, made from their stats: its model, reading it, and writing it back."""

from functools import cache
from typing import Annotated, Any

import msgspec

from tenzone.core import header, parsers
from tenzone.core.feature_keys import EffectSheet
from tenzone.core.model import extended
from tenzone.core.parsers import Gauge
from tenzone.core.state import F, Fighter
from tenzone.core.stats import Stat, stats_of
from tenzone.core.to_header import Plain, plain, resource
from tenzone.wording.message import say

ByComputer = Annotated[bool, Stat(header.AI, parsers.boolean, hint=say("the computer plays them"))]
"""For a field named `ai`, with which the master hands a fighter to the computer."""


@cache
def sheet_model(kind: type[Fighter]) -> type[header.Sheet]:
    """The model that reads a sheet. Its fields have the names of the fighter's."""
    own = {f.name: f.default for f in msgspec.structs.fields(kind)}
    fields: dict[str, Any] = {}
    for field, stat in stats_of(kind).items():
        default = stat.default
        if default is ... and own[field] is not msgspec.NODEFAULT:
            default = own[field]
        if stat.is_resource and isinstance(default, int):
            default = Gauge(default)
        fields[field] = (Annotated[stat.table or Any, stat], default)
    return extended(EffectSheet if kind.has_effects else header.Sheet, "Sheet", fields)


def from_sheet(kind: type[F], who: header.Identity, sheet: header.Sheet) -> F:
    values: dict[str, Any] = dict(who)
    for field in stats_of(kind):
        value = values[field] = getattr(sheet, field)
        if isinstance(value, Gauge):
            values[field] = value.now
            if f"max_{field}" in kind.__struct_fields__:
                values[f"max_{field}"] = value.full
    return kind(**values)


def to_sheet(fighter: Fighter) -> Plain:
    """The values as they stand, under the sheet's English keys."""
    usual, sheet = sheet_model(type(fighter)).model_fields, Plain()
    for field, stat in stats_of(type(fighter)).items():
        value = getattr(fighter, field)
        if value in (None, False, {}) and type(value) is not int and value == usual[field].default:
            continue
        if value is None:
            value = parsers.NONE.name
        elif (most := fighter.most(field)) is not None:
            value = resource(value, most)
        elif parsers.explodes(stat.read) is not None:
            value = f"d{value}"
        sheet[stat.word.name] = plain(value)
    return sheet
