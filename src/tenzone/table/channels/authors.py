"""Whom a person's text is played for. A name only ever picks among their own seats."""

import re
from typing import NamedTuple

from tenzone.core import targets
from tenzone.core.moves import SHARED, FreeRoll, Yield
from tenzone.reading.files import plain_lines
from tenzone.reading.post import Reading
from tenzone.reading.threads.names import NOBODY, Author, Nobody
from tenzone.reading.threads.typed_posts import typed
from tenzone.record.recorded_session import RecordedSession
from tenzone.table.channels.access import ChannelAccess, NoSeat
from tenzone.table.errors import Forbidden
from tenzone.table.seat_access import SeatAccess
from tenzone.wording.message import Mistake, one_of, say

_MOST_LINES = 400
"""That are looked at for a second poster's name."""
_NAMED = re.compile(r"^.*:.*$", re.MULTILINE)


class Voice(NamedTuple):
    seat: SeatAccess
    author: Author
    text: str
    """Without the `Name:` that it began with."""

    @property
    def name(self) -> str | None:
        """As `SeatAccess` takes it."""
        return None if self.author == self.seat.seat.fighter else self.author


def parted(session: RecordedSession, text: str) -> tuple[Author | Nobody, str]:
    """The poster whose `Name:` the text begins with, and the rest."""
    first, end, more = plain_lines(text).strip().partition("\n")
    heading = typed(first, session.posters)
    return (heading.author, heading.rest + end + more) if heading else (NOBODY, first + end + more)


def tries_a_move(reading: Reading) -> bool:
    return bool(reading.post.moves or reading.refusal)


def voice_of(access: ChannelAccess, text: str, signed: str = "") -> Voice:
    """`signed` is the name that a proxy shows, or that a command was given. Raises Mistake."""
    session, own = access.session, {holder.fighter: holder for holder in access.own}
    if not own:
        raise NoSeat
    (named, rest), state = parted(session, text), session.log.state
    if named is NOBODY and signed:
        named = _signer(session, signed)
    if named is NOBODY:
        author = _likeliest(session, [*own], rest)
    else:
        player = named and state.player(named)
        if player in own or None in own or session.is_absent(named):
            author = named
        elif tries_a_move(session.read(named, rest)):
            who = named or session.posters.master_word
            raise Forbidden(say("The seat of {who} is not yours.", who=who))
        else:
            author, rest = _likeliest(session, [*own], ""), text
    _must_have_one_author(session, author, rest)
    player = author and state.player(author)
    holder = own.get(player) or own.get(None) or access.own[0]
    return Voice(access.seated(holder), author, rest)


def signed_text(access: ChannelAccess, voice: Voice) -> str:
    """The text, with its author's name before it unless it can be nobody else's."""
    if [holder.fighter for holder in access.own] == [voice.author]:
        return voice.text
    return f"{voice.author or access.session.posters.master}: {voice.text}"


def _signer(session: RecordedSession, name: str) -> Author | Nobody:
    """PluralKit puts a tag of the player's own after the character's name."""
    if (found := session.posters.find_in_label(name)) is not NOBODY:
        return found
    leading = session.posters.leading(name)
    return leading[0] if leading else NOBODY


def _likeliest(session: RecordedSession, own: list[Author], text: str) -> Author:
    fighters = [name for name in own if name]
    if len(own) == 1 and fighters:
        return fighters[0]
    reading = session.read(next(iter([*fighters, *session.people]), None), text)
    moves = [move for move in reading.post.moves if not isinstance(move, FreeRoll)]
    personal = [m for m in moves if not (m.master_only or isinstance(m, SHARED)) or m == Yield()]
    if None in own and moves and not personal:
        return None
    state = session.log.state
    waiting = {state.player(name) for name in targets.waiting_for(session.system, state)}
    fitting = [name for name in fighters if name in waiting and Yield() not in moves] or fighters
    if len(fitting) == 1 and (moves or reading.refusal or None not in own):
        return fitting[0]
    if not moves or not (names := fitting or [n for n in session.people if n in waiting]):
        return None if None in own else fitting[0]
    raise Mistake(
        say(
            "Say whose move this is. Begin it with a name and a colon: {names}",
            names=one_of(f"“{name}:”" for name in names[:10]),
        )
    )


def _must_have_one_author(session: RecordedSession, author: Author, text: str) -> None:
    for _, line in zip(range(_MOST_LINES), _NAMED.finditer(text), strict=False):
        if (heading := typed(line[0], session.posters)) and heading.author != author:
            under = heading.rest.strip() or text[line.end() :].lstrip().partition("\n")[0]
            if tries_a_move(session.read(heading.author, under)):
                second = say(
                    "This also has a move under the name of {who}. Send each fighter's post as a "
                    "message of its own.",
                    who=heading.author or session.posters.master_word,
                )
                raise Mistake(second)
