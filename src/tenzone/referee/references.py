"""Where a fight's state refers to a row, a condition, a creature or a fighter."""

from collections.abc import Collection, Iterator

from tenzone.core.effects.masters import MastersGift
from tenzone.core.effects.turns import Tick
from tenzone.core.features import Borne, RowEffect
from tenzone.core.state import AnyState, Fighter, Setup
from tenzone.core.value import Value

Path = tuple[str, ...]
"""The fields and the rows that lead to a reference."""

_TABLES: dict[tuple[type, str], str] = {
    (RowEffect, "give"): "conditions",
    (RowEffect, "clear"): "conditions",
    (Borne, "name"): "conditions",
    (Tick, "name"): "conditions",
    (MastersGift, "name"): "conditions",
    (RowEffect, "summon"): "creatures",
}
_PLAIN_WORDS = frozenset(
    [
        "kind",
        "tags",
        "types",
        "fails_against",
        "description",
        "also",
        "side",
        "used",
        "cooling",
        "gender",
    ]
)
"""Fields that may hold a row's name without needing the row."""


class References:
    """A system's own values don't say what their texts name, so any that is the name counts."""

    def __init__(self, table: str, name: str, overlooked: Collection[str] = ()) -> None:
        """The `overlooked` fields are not searched."""
        self._table = table if table in _TABLES.values() else None
        self._name, self._overlooked = name, _PLAIN_WORDS.union(overlooked)
        self._free: dict[int, object] = {}
        """A fight's states share most of their values, so each is searched once."""

    def first(self, state: AnyState) -> Path | None:
        return next(self._within(state, (), counts=False), None)

    def _within(self, value: object, path: Path, counts: bool) -> Iterator[Path]:
        if isinstance(value, str):
            yield from [path] * (counts and value == self._name)
        elif isinstance(value, tuple):
            for item in value:
                yield from self._within(item, path, counts)
        elif isinstance(value, dict | Value) and id(value) not in self._free:
            found = list(self._inside(value, path, counts))
            if not found:
                self._free[id(value)] = value
            yield from found

    def _inside(self, value: dict[str, object] | Value, path: Path, counts: bool) -> Iterator[Path]:
        if isinstance(value, dict):
            for key, item in value.items():
                if not isinstance(item, Value):
                    yield from self._within(key, path, counts)
                elif key == self._name and not self._table and not isinstance(item, Fighter):
                    continue
                yield from self._within(item, (*path, key), counts)
            return
        if isinstance(value, Setup) or (isinstance(value, Fighter) and value.out == "vanished"):
            return
        for field in value.__struct_fields__:
            own_name = field == "name" and isinstance(value, Fighter)
            if not (own_name or field in self._overlooked):
                counts = _TABLES.get((type(value), field)) == self._table
                yield from self._within(getattr(value, field), (*path, field), counts)
