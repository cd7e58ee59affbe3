"""The header of the next fight, from the sheets as this one has left them."""

from typing import Any

from tenzone.core.events import Opened, Revised
from tenzone.core.log import Log
from tenzone.core.state import AnyState
from tenzone.core.to_header import Plain
from tenzone.core.value import replace


def opening_state(log: Log[AnyState]) -> AnyState:
    opened = log.pages[0].entry.events[0]
    assert isinstance(opened, Opened)
    return opened.state


def rematch(log: Log[AnyState]) -> Plain:
    """With the sheets as they were at the start, the names and genders of now, and the
    rows that the master has added or corrected."""
    start, now = opening_state(log), log.state
    for event in (event for page in log.pages for event in page.entry.events[:1]):
        if isinstance(event, Revised) and event.table != "fighters" and event.how != "removed":
            start = event.record(start)
    staying = {name: f for name, f in start.fighters.items() if name in now.fighters}
    fighters = {
        name: replace(f, also=now[name].also, gender=now[name].gender)
        for name, f in staying.items()
    }
    return log.system.header_of(replace(start, setup=now.setup, fighters=fighters))


def sequel(log: Log[AnyState]) -> Plain:
    """Wounds, losses and experience carry over. The dead, doomed and removed stay behind."""
    system, start = log.system, opening_state(log)
    header: dict[str, Any] = system.header_of(log.state)
    for name, sheet in list(header["fighters"].items()):
        fighter = log.state[name]
        first = system.sheet_of(start[name]) if name in start.fighters else {}
        for field in system.per_fight:
            sheet.pop(field, None)
        sheet |= {field: first[field] for field in system.per_fight if field in first}
        if not fighter.fights_again:
            del header["fighters"][name]
    for sheet in header["fighters"].values():
        if sheet.get("target") not in header["fighters"]:
            sheet.pop("target", None)
    return header
