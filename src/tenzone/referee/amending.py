"""Adding a fighter, or a row of a catalogue such as a technique, to a fight in progress."""

from collections.abc import Mapping
from typing import Any

from tenzone.core.events import Amendment, Enlisted
from tenzone.core.state import LATER
from tenzone.core.value import replace
from tenzone.core.writing import header_of
from tenzone.reading import yaml_tree
from tenzone.referee import opening
from tenzone.referee.bout import Bout
from tenzone.wording.message import say
from tenzone.wording.words import key


def amendment(bout: Bout, table: str, name: str, row: Mapping[str, object]) -> Amendment:
    """`table` is `fighters` or one of the system's `catalogues`. Raises Unreadable.

    The row is judged as part of the fight's whole header, so by the same rules as at the start.
    """
    system, state = bout.system, bout.log.state
    header: dict[str, Any] = header_of(system, state)
    rows = header.get(table) or system.catalogues.get(table, dict)()
    kinds = ["fighter"] if table == "fighters" else system.vocabulary(state)
    taken = (s for kind in kinds for word in bout.vocabulary[kind] for s in word.spellings)
    if other := next((spelling for spelling in taken if key(spelling) == key(name)), None):
        raise yaml_tree.unreadable(say("this is the same name as “{other}”", other=other))
    header[table] = {**rows, name: row}
    amended = opening.from_tree(yaml_tree.from_python(header)).state
    if table != "fighters":
        assert system.amend is not None
        return system.amend(state, amended)
    *_, newcomer = amended.fighters.values()
    return Enlisted(replace(newcomer, out=LATER))
