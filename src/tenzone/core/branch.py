"""Changes that are made on the side, at a cost that doesn't depend on the fight's length."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar, overload

T = TypeVar("T")


class ListBranch(Sequence[T]):
    """Reads like a copy of `trunk`, but shares its items. `trunk` must not change meanwhile."""

    def __init__(self, trunk: "Stack[T]") -> None:
        self._trunk, self._shared = trunk, len(trunk)
        self._added: list[T] = []

    def __len__(self) -> int:
        return self._shared + len(self._added)

    def __iter__(self) -> Iterator[T]:
        return chain(islice(self._trunk, self._shared), self._added)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(at := range(self._shared + len(self._added))[index], range):
            return [self[each] for each in at]
        return self._trunk[at] if at < self._shared else self._added[at - self._shared]

    def append(self, item: T) -> None:
        self._added.append(item)

    def pop(self) -> T:
        if self._added:
            return self._added.pop()
        last = self[-1]
        self._shared -= 1
        return last

    def merge(self) -> "Stack[T]":
        """Make the changes in the trunk itself, and return it."""
        for _ in range(len(self._trunk) - self._shared):
            self._trunk.pop()
        for item in self._added:
            self._trunk.append(item)
        return self._trunk


Stack = list[T] | ListBranch[T]
"""A list that changes only at its end, which any list of a branched object must be."""
_COPIERS: dict[type, Callable[..., object]] = {
    list: ListBranch,
    ListBranch: ListBranch,
    set: set,
    dict: dict,
    Counter: Counter,
}


def branch(trunk: T) -> T:
    """A twin whose fields, lists, sets, dicts and Counters can change without changing `trunk`."""
    twin = object.__new__(type(trunk))
    twin.__dict__ = {
        name: _COPIERS[type(value)](value) if type(value) in _COPIERS else value
        for name, value in vars(trunk).items()
    }
    return twin


def adopt(trunk: T, twin: T) -> None:
    """Make `trunk` what `twin` has become. The twin must not be used afterwards."""
    trunk.__dict__ = {
        name: value.merge() if type(value) is ListBranch else value
        for name, value in vars(twin).items()
    }
