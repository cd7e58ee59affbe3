"""Who is running out of time. Like everything else, it goes only by what the viewer may know."""

from tenzone.core import events as ev
from tenzone.core.view import View
from tenzone.store.sitting import Sitting


def due(sitting: Sitting, view: View) -> dict[str, int]:
    """When each post that is waited for is due, in seconds since 1970."""
    settings = sitting.settings
    if settings.deadline is None:
        return {}
    return {
        name: max(_waited_since(sitting, view, name), settings.deadline_set)
        + 60 * settings.deadline
        for name in view.waiting_for(sitting.log.state)
    }


def _waited_since(sitting: Sitting, view: View, name: str) -> int:
    pages = sitting.log.pages
    for index in range(len(pages) - 1, 0, -1):
        page, before = pages[index], pages[index - 1].state
        if page.state is before or not view.sees_page(index):
            continue
        restarts = any(
            type(event) in (ev.RoundBegan, ev.Undone)
            or (type(event) is ev.Skipped and event.who == name)
            for event in view.events(index)
        )
        if restarts or page.entry.post.author == name or name not in view.waiting_for(before):
            return sitting.records[index].at
    return sitting.records[0].at
