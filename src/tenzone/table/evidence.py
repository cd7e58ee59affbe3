"""All that one seat has for checking its fight's dice. It can be kept after `Fights.run`."""

from typing import NamedTuple

from tenzone.dice.sources import seed_hash
from tenzone.record import exporting
from tenzone.record.dice_stats import Spread, spread
from tenzone.record.export_file import Export
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.verdict import AtTable
from tenzone.referee.narrator import Narrator

MOST_FINGERPRINTS = 100


class Evidence(NamedTuple):
    export: Export
    """The seat's own, so that a check of it can tell nothing that is hidden from the seat."""
    table: AtTable
    spreads: list[Spread]
    fingerprints: list[tuple[int, str]]
    """Of the latest public rulings, newest first, each with its post's number."""


def evidence(session: RecordedSession, narrator: Narrator) -> Evidence:
    view, state, secrets = narrator.view, session.log.state, session.secrets
    table = AtTable(
        over=state.over,
        held=tuple(map(seed_hash, (*secrets.retired, secrets.seed))),
        coming=None if state.over or state.setup.table_dice else seed_hash(secrets.seed),
        sealing=session.system.blind and not (state.over or view.viewer.master),
    )
    pages, public = session.log.pages[: view.settled], narrator.public
    spreads = [dice for dice in spread(p.entry for p in pages) if dice.who not in view.hidden]
    fingerprints = [
        (public.number(index), public.fingerprint(pages[index].fingerprint))
        for index in range(len(pages))[::-1][:MOST_FINGERPRINTS]
        if public.view.sees_page(index) and (not index or pages[index].entry.events)
    ]
    return Evidence(exporting.export(session, view.viewer), table, spreads, fingerprints)
