"""A message that was written in the channel: playing it once, and noticing that it has changed.

What became of a message is stored in the same transaction as its entry or its refusal.
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

from tenzone.core import judge
from tenzone.core.codec import encode
from tenzone.core.log import Entry
from tenzone.reading.threads.names import NOBODY
from tenzone.referee.session import Refused
from tenzone.store import channels as stored
from tenzone.store.channels import ReadPost
from tenzone.store.community.communities import Connection
from tenzone.table.channels import telling
from tenzone.table.channels.access import ChannelAccess, NoSeat
from tenzone.table.channels.answers import Button, Verb, mark
from tenzone.table.channels.authors import (
    Voice,
    parted,
    reader_for,
    signer_of,
    tries_a_move,
    voice_of,
)
from tenzone.table.errors import Unavailable
from tenzone.table.fights import Fights
from tenzone.wording.message import Message, Mistake, say


class Written(NamedTuple):
    message: int
    text: str
    signed: str = ""
    """The name that a proxy has put on it."""
    original: int | None = None
    """The message that a proxy has replaced with this one."""
    unread_since: int | None = None
    """When it was written, if it has waited for the bot to come back. In seconds since 1970."""


class _ToConfirm(Mistake):
    """The post may be right as it is, but only its author can say so."""


class InTheOpen(Mistake):
    def __init__(self) -> None:
        super().__init__(
            say(
                "Choices in this fight are secret, and everyone can read this message, so it was "
                "not played. Choose with “My turn”."
            )
        )


def _moves(access: ChannelAccess, text: str, reader: str | None) -> str:
    """A digest of the moves, and of whose they are said to be."""
    named, rest = parted(access.session, text)
    reading = access.session.read(reader if named is NOBODY else named, rest)
    said = encode(reading.post.moves).decode(), str(named), bool(reading.refusal)
    return mark(*said) if tries_a_move(reading) else ""


def known(access: ChannelAccess, message: int) -> ReadPost | None:
    with access.database.reading() as connection:
        return next(iter(stored.posts(connection, access.channel.id, message=message)), None)


def unplayed(access: ChannelAccess, written: Written) -> ReadPost:
    """What is to be remembered of a message, if it is not played."""
    reader = reader_for(access)
    return ReadPost(written.message, reader, _moves(access, written.text, reader))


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
        _must_be_sure(access, written, post)
        voice = open_voice(access, written)
        played = voice.seat.post(voice.text, voice.name, also=partial(_accepted, access, post))
    except Unavailable:
        raise
    except InTheOpen as secret:
        _answer(access, post, secret.message, access.button(say("My turn"), "turn", strong=True))
    except Mistake as mistake:
        if post.moves:
            _answer(access, post, _not_played(mistake.message), *_ways_out(access, post, mistake))
    else:
        if isinstance(played, Refused):
            _refuse(access, post, voice, played)


def _must_be_sure(access: ChannelAccess, written: Written, post: ReadPost) -> None:
    if not access.asker.user:
        raise _ToConfirm(say("I can't tell who is behind this post. If it is yours, play it."))
    if post.moves and written.unread_since and _has_moved_on(access, written.unread_since):
        raise _ToConfirm(say("The fight has moved on since this was written."))


def _has_moved_on(access: ChannelAccess, since: int) -> bool:
    """By a post that was made elsewhere, while the channel went unread."""
    session, view = access.session, access.public.view
    with access.database.reading() as connection:
        for number in range(len(session.records) - 1, 0, -1):
            if (record := session.records[number]).at < since:
                break
            is_move = record.moves and view.sees_page(number)
            if is_move and not stored.posts(connection, access.channel.id, number=number):
                return True
    return False


def give_up(access: ChannelAccess, message: int) -> None:
    """After a fault of our own, so that one message doesn't hold up all those after it."""
    if not known(access, message):
        post = ReadPost(message, None, "")
        failed = say("The bot has failed to read this post. Tell whoever runs it.")
        _answer(access, post, failed, _button(access, post, say("Try again"), "play"))


def refuse_unread(access: ChannelAccess, message: int, why: Message) -> None:
    if not (known(access, message) or access.session.log.state.over):
        telling.catch_up(access)
        _answer(access, ReadPost(message, None, ""), _not_played(why))


def _not_played(why: Message) -> Message:
    return say("Not played. {why}", why=why)


def _button(access: ChannelAccess, post: ReadPost, label: object, verb: Verb) -> Button:
    return access.button(label, verb, post.message, access.asker.user, strong=True)


def _ways_out(access: ChannelAccess, post: ReadPost, mistake: Mistake) -> list[Button]:
    if isinstance(mistake, _ToConfirm):
        label = say("Play it now") if access.asker.user else say("It is mine: play it")
        return [_button(access, post, label, "play")]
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
    """If the message that it replaces has been played, it takes that one's place."""
    earlier = known(access, written.original) if written.original else None
    if earlier is None or earlier.number is None:
        return False
    copy = unplayed(access, written)._replace(number=earlier.number, ruled=earlier.ruled)
    author = access.session.log.pages[earlier.number].entry.post.author
    signer, notes = signer_of(access.session, written.signed), []
    if earlier.ruled and signer not in (NOBODY, author):
        who = author or access.session.posters.master_word
        said = say("This had been played already, for {who}. Its ruling stands.", who=who)
        notes.append(telling.note(access, said, (), written.message))
    telling.catch_up(access)
    with access.database.writing() as connection:
        for post in (earlier._replace(moves=""), copy):
            stored.put_post(connection, access.channel.id, post)
        telling.owe(access, connection, *notes)
    return True


def changed(access: ChannelAccess, message: int, text: str | None) -> None:
    """Say so if an edit has changed its moves, or with no `text` if they were deleted."""
    if (post := known(access, message)) is None:
        return
    moves = "" if text is None else _moves(access, text, post.reader)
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


def with_several_seats(access: ChannelAccess) -> list[str]:
    held = Counter(holder.user for holder in access.holders if holder.user)
    return [user for user, seats in held.items() if seats > 1]


def known_between(fights: Fights, channel: str, first: int, last: int) -> list[int]:
    with fights.database.reading() as connection:
        return stored.posts_between(connection, channel, first, last)


def read_up_to(fights: Fights, channel: str, message: int) -> None:
    with fights.database.writing() as connection:
        stored.advance(connection, channel, message)
