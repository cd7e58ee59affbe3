"""A message that was written in the channel: playing it once, and noticing that it has changed.

What became of a message is stored in the same transaction as its entry or its refusal.
"""

from functools import partial
from typing import NamedTuple

from tenzone.core import judge
from tenzone.core.codec import encode
from tenzone.core.log import Entry
from tenzone.reading.post import Reading
from tenzone.reading.threads.names import NOBODY
from tenzone.referee.session import Refused
from tenzone.store import channels as stored
from tenzone.store.channels import ReadPost
from tenzone.store.community.communities import Connection
from tenzone.table.channels import telling
from tenzone.table.channels.access import ChannelAccess, NoSeat
from tenzone.table.channels.answers import Button, Verb, mark
from tenzone.table.channels.authors import Voice, parted, tries_a_move, voice_of
from tenzone.table.errors import Unavailable
from tenzone.table.fights import Fights
from tenzone.wording.message import Message, Mistake, say


class Written(NamedTuple):
    message: int
    text: str
    signed: str = ""
    """The name that a proxy has put on it."""
    original: int | None = None
    """The player's own message, of which a proxy's is the copy."""
    is_whole: bool = False
    """Whether the proxy makes only one copy of an original, so that a second is the same post."""


class InTheOpen(Mistake):
    def __init__(self) -> None:
        super().__init__(
            say(
                "Choices in this fight are secret, and everyone can read this message, so it was "
                "not played. Choose with “My turn”."
            )
        )


def reading_of(access: ChannelAccess, text: str, reader: str | None) -> Reading:
    named, rest = parted(access.session, text)
    return access.session.read(reader if named is NOBODY else named, rest)


def _moves(reading: Reading) -> str:
    return mark(encode(reading.post.moves).decode()) if tries_a_move(reading) else ""


def known(access: ChannelAccess, message: int) -> ReadPost | None:
    with access.database.reading() as connection:
        return next(iter(stored.posts(connection, access.channel.id, message=message)), None)


def unplayed(access: ChannelAccess, written: Written) -> ReadPost:
    """What is to be remembered of a message, if it is not played."""
    reader = next((h.fighter for h in access.own if h.fighter), None)
    reader = reader or next(iter(access.session.people), None)
    moves = _moves(reading_of(access, written.text, reader))
    return ReadPost(written.message, written.original, reader, moves)


def remember(access: ChannelAccess, post: ReadPost, entry: Entry, connection: Connection) -> None:
    played = post._replace(number=entry.number, ruled=bool(entry.post.moves))
    stored.put_post(connection, access.channel.id, played)


def keep(access: ChannelAccess, post: ReadPost) -> None:
    with access.database.writing() as connection:
        stored.put_post(connection, access.channel.id, post)


def open_voice(access: ChannelAccess, written: Written) -> Voice:
    """For a text that everyone can read. Raises Mistake, and the same whoever has chosen."""
    voice, log = voice_of(access, written.text, written.signed), access.session.log
    reading = access.session.read(voice.author, voice.text)
    garbled = log.sealing and reading.refusal and voice.author is not None
    if garbled or judge.is_sealed(log, reading.post):
        raise InTheOpen
    return voice


def hear(access: ChannelAccess, written: Written) -> None:
    """The asker wrote it. With no asker, it is a proxy's message whose player is not known."""
    if known(access, written.message) or _is_second_copy(access, written):
        return
    telling.catch_up(access)
    post = unplayed(access, written)
    if not post.moves and (access.session.log.state.over or not access.own):
        return
    try:
        if not access.asker.user:
            raise Mistake(say("I can't tell who is behind this post. If it is yours, play it."))
        voice = open_voice(access, written)
        played = voice.seat.post(voice.text, voice.name, also=partial(_accepted, access, post))
    except Unavailable:
        raise
    except Mistake as mistake:
        if post.moves or isinstance(mistake, InTheOpen):
            said = _not_played(mistake.message, isinstance(mistake, InTheOpen))
            _answer(access, post, said, *_ways_out(access, post, mistake))
    else:
        if isinstance(played, Refused):
            _refuse(access, post, voice, played)


def give_up(access: ChannelAccess, message: int) -> None:
    """After a fault of our own, so that one message doesn't hold up all those after it."""
    if not known(access, message):
        post = ReadPost(message, None, None, "")
        failed = say("The bot has failed to read this post. Tell whoever runs it.")
        _answer(access, post, failed, _button(access, post, say("Try again"), "play"))


def _not_played(why: Message, says_so: bool = False) -> Message:
    return why if says_so else say("Not played. {why}", why=why)


def _button(access: ChannelAccess, post: ReadPost, label: object, verb: Verb) -> Button:
    return access.button(label, verb, post.message, access.asker.user, strong=True)


def _ways_out(access: ChannelAccess, post: ReadPost, mistake: Mistake) -> list[Button]:
    if isinstance(mistake, InTheOpen):
        return [access.button(say("My turn"), "turn", strong=True)]
    if not access.asker.user:
        return [_button(access, post, say("It is mine: play it"), "play")]
    if isinstance(mistake, NoSeat):
        return [*telling.seat_buttons(access), _button(access, post, say("Play it now"), "play")]
    return [_button(access, post, say("Correct it"), "why")]


def _answer(access: ChannelAccess, post: ReadPost, said: Message, *buttons: Button) -> None:
    with access.database.writing() as connection:
        stored.put_post(connection, access.channel.id, post)
        telling.owe(access, connection, telling.note(access, said, buttons, post.message))


def _accepted(access: ChannelAccess, post: ReadPost, entry: Entry, connection: Connection) -> None:
    remember(access, post, entry, connection)
    # While numbers are hidden, a ruling's notes are for its author alone.
    if entry.post.notes and access.session.hidden:
        said = say("Something in this post looks like a move, and was not played.")
        why = _button(access, post, say("Show me"), "why")
        telling.owe(access, connection, telling.note(access, said, [why], post.message))


def _refuse(access: ChannelAccess, post: ReadPost, voice: Voice, refused: Refused) -> None:
    session, advice = access.session, _button(access, post, say("Advice"), "why")
    if session.hidden or session.log.sealing:
        _answer(access, post, _not_played(say("The button tells only you why.")), advice)
        return
    fixes = voice.seat.composer(voice.name).draft({"text": voice.text}).fixes(refused)
    buttons = [_button(access, post, fix.label, "mend") for fix in fixes[:1]]
    _answer(access, post, _not_played(refused.refusal.message), *buttons or [advice])


def _is_second_copy(access: ChannelAccess, written: Written) -> bool:
    """If its original, or an earlier copy, was dealt with, this one takes that one's place."""
    if written.original is None:
        return False
    channel = access.channel.id
    with access.database.reading() as connection:
        earlier = stored.posts(connection, channel, message=written.original)
        if written.is_whole:
            earlier += stored.posts(connection, channel, original=written.original)
    if earlier:
        copy = unplayed(access, written)._replace(
            number=earlier[-1].number, ruled=earlier[-1].ruled
        )
        with access.database.writing() as connection:
            for post in (*(post._replace(moves="") for post in earlier), copy):
                stored.put_post(connection, channel, post)
    return bool(earlier)


def changed(access: ChannelAccess, message: int, text: str | None) -> None:
    """Say so if an edit has changed its moves, or with no `text` if they were deleted."""
    if (post := known(access, message)) is None:
        return
    moves = "" if text is None else _moves(reading_of(access, text, post.reader))
    if moves == post.moves:
        return
    notes = []
    if post.ruled and post.number is not None:
        number = access.public.number(post.number)
        edited = say("The moves of post {number} were edited. Its ruling stands.", number=number)
        deleted = say("Post {number} was deleted. Its ruling stands.", number=number)
        notes.append(telling.note(access, deleted if text is None else edited, (), message))
    elif moves:
        said = say("An edit is not played by itself.")
        play = _button(access, post, say("Play it now"), "play")
        notes.append(telling.note(access, said, [play], message))
    telling.catch_up(access)
    with access.database.writing() as connection:
        stored.put_post(connection, access.channel.id, post._replace(moves=moves))
        telling.owe(access, connection, *notes)


def known_between(fights: Fights, channel: str, first: int, last: int) -> list[int]:
    with fights.database.reading() as connection:
        return stored.posts_between(connection, channel, first, last)


def read_up_to(fights: Fights, channel: str, message: int) -> None:
    with fights.database.writing() as connection:
        stored.advance(connection, channel, message)
