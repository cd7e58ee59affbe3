"""What is offered while somebody types in a command's field."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from tenzone.core import choices, common_rules, targets
from tenzone.core.log import Post
from tenzone.core.move import Move
from tenzone.core.moves import Decline, End, Resume, Undo, Yield
from tenzone.table.channels.access import ChannelAccess
from tenzone.table.channels.authors import as_tags
from tenzone.table.rule_book import Excerpt
from tenzone.wording.words import fold

MOST = 25
_SECONDS = 1.5
"""Discord waits for three, and a long catalogue could take more."""
_FOR_ANYONE = Undo(), End(), Resume()


def fitting(typed: str, texts: Iterable[str]) -> list[str]:
    return [*islice((text for text in texts if _fits(typed, text)), MOST)]


def _fits(typed: str, text: str) -> bool:
    folded = fold(text)
    return all(word in folded for word in fold(typed).translate({60: 32, 62: 32}).split())


def moves(access: ChannelAccess, typed: str, earlier: Sequence[str], name: str) -> list[str]:
    """The tags that the asker's fighter may add to the `earlier` ones. Raises Mistake."""
    session, state = access.session, access.session.log.state
    own = {holder.fighter: holder for holder in access.own}
    waiting = targets.waiting_for(session.system, state)
    if name:
        named = [session.author(name)]
    else:
        named = [*(who for who in own if who), *(waiting if None in own else ())]
    allowed = [who for who in named if who and (None in own or state.player(who) in own)]
    movers = [targets.mover(session.system, state, who) for who in allowed]
    if (
        who := next((who for who in movers if who in waiting), None) or next(iter(movers), None)
    ) is None:
        return []
    access.seated(own.get(state.player(who)) or own[None])
    readings = (session.read(who, as_tags(session, who, text)) for text in earlier if text)
    draft = [move for reading in readings for move in reading.post.moves]
    tried = session.system.candidates(state, who, draft) if who in waiting else ()
    found = (
        tag
        for tag, move in _matching(access, typed, tried)
        if choices.fits(session.system, state, who, [*draft, move])
    )
    shared = () if draft else _legal(access, who, typed, (*_FOR_ANYONE, Yield()))
    return [*islice(chain(found, shared), MOST)]


def masters_moves(access: ChannelAccess, typed: str) -> list[str]:
    if (master := next((holder for holder in access.own if not holder.fighter), None)) is None:
        return []
    access.seated(master)
    tried = common_rules.master_candidates(access.session.system, access.session.log.state)
    return [*islice(_legal(access, None, typed, chain(_FOR_ANYONE, tried, [Decline()])), MOST)]


def _matching(
    access: ChannelAccess, typed: str, tried: Iterable[Move]
) -> Iterator[tuple[str, Move]]:
    tell, end, seen = access.tell, time.monotonic() + _SECONDS, set()
    for move in tried:
        if time.monotonic() > end:
            return
        if (tag := tell(move)) not in seen and _fits(typed, tag):
            seen.add(tag)
            yield tag, move


def _legal(
    access: ChannelAccess, who: str | None, typed: str, tried: Iterable[Move]
) -> Iterator[str]:
    for tag, move in _matching(access, typed, tried):
        if choices.refusal_of(access.session.log, Post(who, "", (move,))) is None:
            yield tag


def voices(access: ChannelAccess, typed: str) -> list[str]:
    """The fighters that the asker may post for."""
    own = (name for holder in access.own for name in access.seated(holder).view().voices)
    return fitting(typed, dict.fromkeys(own))


def seats(access: ChannelAccess, typed: str) -> list[str]:
    return fitting(typed, [*access.session.people, access.tell(access.session.posters.master_word)])


def rows(access: ChannelAccess, typed: str) -> list[str]:
    """The names of techniques, conditions and sheets, those that the asker knows first."""
    seat = access.best_seat()
    wanted = Excerpt(MOST, containing=typed, own_first=seat.seat.fighter)
    chapters = seat.view(access.language).rule_book(wanted)
    return [*dict.fromkeys(access.tell(row.title) for c in chapters for row in c.rows)][:MOST]
