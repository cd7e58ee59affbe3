"""Following a fight live: where a viewer has got to, and what they have not been told since.

A position is made only of what its viewer may know, so a sealed choice doesn't move it.
"""

import re

from tenzone.core.log import Log
from tenzone.core.state import AnyState
from tenzone.core.view import View, Viewer
from tenzone.record.recorded_session import RecordedSession

_POSITION = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


def position(view: View) -> str:
    unsettled = range(view.settled, len(view.log.pages))
    return f"{view.settled}.{sum(map(view.sees_page, unsettled))}"


def position_before_last(log: Log[AnyState]) -> str:
    """A spectator's, from which only the last page that holds no secret is new."""
    return f"{View(log, Viewer()).settled - 1}.0"


def is_ahead(last: str, view: View) -> bool:
    """Whether the fight has lost pages since that position, as only a restored backup can."""
    found = _POSITION.fullmatch(last)
    return found is not None and int(found[1]) > len(view.log.pages)


def since(view: View, last: str | None) -> list[int]:
    """The pages that the viewer had not seen at that position. With none, that is all of them."""
    found = _POSITION.fullmatch(last or "")
    settled, seen = (int(found[1]), int(found[2])) if found else (0, 0)
    # It is capped, or a made-up position could be used to count the sealed pages.
    later = range(min(settled, view.settled), len(view.log.pages))
    known = set([index for index in later if view.saw_while_sealed(index)][:seen])
    return [index for index in later if index not in known and view.sees_page(index)]


def stamp(session: RecordedSession, view: View, more: list[object]) -> str:
    """A string that changes whenever the viewer's page would."""
    settings = session.settings
    hidden = [at for at, name in enumerate(session.log.state.fighters) if name in settings.hidden]
    erased = sum(map(view.reads_post, session.erased))
    parts = [position(view), erased, settings.deadline or 0, settings.deadline_set, *hidden]
    return "-".join(map(str, [*parts, *more]))
