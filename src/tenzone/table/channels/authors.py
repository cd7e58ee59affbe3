"""Whom a person's text is played for. A name only ever picks among their own seats."""

from typing import NamedTuple

from tenzone.core import targets
from tenzone.core.move import Move
from tenzone.core.moves import SHARED, End, FreeRoll, Report, Undo, Yield
from tenzone.core.parsers import LONGEST_NAME
from tenzone.reading.files import plain_lines
from tenzone.reading.post import Reading
from tenzone.reading.threads.names import NOBODY, Author, Nobody
from tenzone.reading.threads.raw import RawPost, Thread
from tenzone.reading.threads.typed_posts import TypedPostSplitter, typed
from tenzone.record.recorded_session import RecordedSession
from tenzone.table.channels.access import ChannelAccess, NoSeat
from tenzone.table.errors import Forbidden
from tenzone.table.seat_access import SeatAccess
from tenzone.wording.message import Mistake, one_of, say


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


def reader_for(access: ChannelAccess) -> Author:
    """A fighter as whose post a text can be read, before its author is known."""
    own = (holder.fighter for holder in access.own if holder.fighter)
    return next(own, None) or next(iter(access.session.people), None)


def as_tags(session: RecordedSession, reader: Author, typed: str) -> str:
    """In a command's field, a move may go without its brackets."""
    return typed if tries_a_move(session.read(reader, typed)) else f"<{typed}>"


def voice_of(access: ChannelAccess, text: str, signed: str = "") -> Voice:
    """`signed` is the name that a proxy shows, or that a command was given. Raises Mistake."""
    session, own = access.session, {holder.fighter: holder for holder in access.own}
    if not own:
        raise NoSeat
    (named, rest), state = parted(session, text), session.log.state
    reading = session.read(reader_for(access), rest)
    if named is NOBODY and tries_a_move(reading):
        _must_not_misname(session, [*own], rest)
    if named is NOBODY and signed:
        named = signer_of(session, signed)
    if named is NOBODY:
        author = _likeliest(session, [*own], reading, unsure=bool(signed))
    elif (named and state.player(named)) in own or None in own or session.is_absent(named):
        author = named
    elif tries_a_move(session.read(named, rest)):
        who = named or session.posters.master_word
        raise Forbidden(say("The seat of {who} is not yours.", who=who))
    else:
        author, rest = next(iter(own)), text
    author = _only_mover(session, author, rest)
    holder = own.get(author and state.player(author)) or own.get(None) or access.own[0]
    return Voice(access.seated(holder), author, rest)


def signed_text(access: ChannelAccess, voice: Voice) -> str:
    """The text, with its author's name before it unless it can be nobody else's."""
    if [holder.fighter for holder in access.own] == [voice.author]:
        return voice.text
    return f"{voice.author or access.session.posters.master}: {voice.text}"


def signer_of(session: RecordedSession, name: str) -> Author | Nobody:
    """PluralKit puts a tag of the player's own after the character's name."""
    if (found := session.posters.find_in_label(name)) is not NOBODY:
        return found
    leading = session.posters.leading(name)
    return leading[0] if leading else NOBODY


def _must_not_misname(session: RecordedSession, own: list[Author], text: str) -> None:
    """`Adda:` may have been meant for Ada."""
    label, colon, _ = text[:LONGEST_NAME].partition("\n")[0].partition(":")
    if colon and not session.reader.is_summary_label(label):
        label = label.strip("*_ ")
        if (meant := session.posters.resembling(label)) is not NOBODY and [meant] != own:
            close = meant or session.posters.master_word
            raise Mistake(
                say("Nobody is called “{name}”. Did you mean {close}?", name=label, close=close)
            )


def _is_a_masters(move: Move) -> bool:
    names_another = isinstance(move, Report) and move.who is not None
    return move.master_only or isinstance(move, Undo | End) or names_another


def _likeliest(
    session: RecordedSession, own: list[Author], reading: Reading, unsure: bool
) -> Author:
    """Among several seats, a fighter's move goes to the one that is awaited. That is no guess to
    make for giving up, or if the post is `unsure`: signed with a name that is nobody's."""
    fighters, state = [name for name in own if name], session.log.state
    moves = [move for move in reading.post.moves if not isinstance(move, FreeRoll)]
    if None in own and moves and all(map(_is_a_masters, moves)):
        return None
    waiting = [state.player(name) for name in targets.waiting_for(session.system, state)]
    fitting = [name for name in fighters if name in waiting] or fighters
    personal = Yield() in moves or any(not isinstance(move, SHARED) for move in moves)
    if not moves or len(own) == 1 == len(fighters) or not (fighters or personal):
        return next(iter(fitting), None)
    if len(fitting) == 1 and not (unsure or Yield() in moves):
        return fitting[0]
    names = dict.fromkeys([*fighters, *(session.people if None in own else ())])
    raise Mistake(
        say(
            "Say whose move this is. Begin it with a name and a colon: {names}",
            names=one_of(
                f"“{name}:”" for name in sorted(names, key=lambda n: n not in waiting)[:5]
            ),
        )
    )


def _only_mover(session: RecordedSession, author: Author, text: str) -> Author:
    """The author; or their summon, if the only moves stand under its name. Raises Mistake."""
    lines, state = text.split("\n"), session.log.state
    splitter = TypedPostSplitter(session.posters, session.reader, Thread())
    if not (others := [*splitter.others_moving(RawPost(author, 0, lines, "chat"))]):
        return author
    at, (who, _, _) = others[0]
    is_own = who and session.posters.is_summon(who) and state.player(who) == author
    if (
        is_own
        and len(others) == 1
        and not tries_a_move(session.read(author, "\n".join(lines[:at])))
    ):
        return who
    raise Mistake(
        say(
            "This also has a move under the name of {who}. Send each fighter's post as a "
            "message of its own.",
            who=who or session.posters.master_word,
        )
    )
