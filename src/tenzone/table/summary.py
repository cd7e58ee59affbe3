"""Works out the summary that is stored with every change to a fight."""

from tenzone.core.view import View, Viewer
from tenzone.record.recorded_session import RecordedSession
from tenzone.store.summaries import Standing, Summary
from tenzone.table import deadlines


def summary_of(session: RecordedSession) -> Summary:
    log, state = session.log, session.log.state
    public = View(log, Viewer())
    seeming, due = _waits(session, public)
    fighters = []
    for name, fighter in state.fighters.items():
        if not fighter.summoned:
            # Where choices are sealed, each player knows more of their own wait than others do.
            own = _waits(session, View(log, Viewer(name))) if log.system.blind else (seeming, due)
            waits = name in own[0], name in seeming, own[1].get(name)
            fighters.append(Standing(name, fighter.side, fighter.out, *waits))
    last = next((at for at in range(len(log.pages) - 1, 0, -1) if public.sees_page(at)), 0)
    return Summary(session.records[last].at, state.winner if state.over else None, tuple(fighters))


def _waits(session: RecordedSession, view: View) -> tuple[set[str], dict[str, int]]:
    """The fighters whose players the viewer takes to be awaited, and when each is first due."""
    state = session.log.state
    due: dict[str, int] = {}
    for name, moment in deadlines.due(session, view).items():
        player = state.player(name)
        due[player] = min(moment, due.get(player, moment))
    return set(map(state.player, view.waiting_for(state))), due
