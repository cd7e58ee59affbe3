"""What everyone in the channel is told: rulings, notes and the status, all as a spectator may see.

A ruling is owed because the fight has a page that the channel was not told of, so it makes no
difference where the post was made. The outbox holds what is owed until it is known to have arrived.
"""

import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from tenzone.core.lines import Line
from tenzone.core.view import View
from tenzone.store import channels as stored
from tenzone.store.channels import Outgoing as Outgoing
from tenzone.store.community.communities import Connection
from tenzone.table import deadlines, following
from tenzone.table.channels.access import ChannelAccess
from tenzone.table.channels.answers import MOST_BUTTONS, Button, line_of, mark
from tenzone.table.fights import Fights
from tenzone.telling.formats import (
    DISCORD_MESSAGE,
    markdown_messages,
    marked_messages,
    packed,
    with_spoilers,
)
from tenzone.telling.staging import is_restated
from tenzone.wording.message import Message, say
from tenzone.wording.words import shorten

MOST_PINGS = 10
_ROOM = DISCORD_MESSAGE - 25 * MOST_PINGS


class Parcel(NamedTuple):
    """A message, ready to be sent."""

    owed: Outgoing
    pings: Sequence[str]
    after: int
    """If it has been sent already, it is later than this message."""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.owed.text, " ".join(map(mention, self.pings))]))

    @property
    def buttons(self) -> list[Button]:
        return msgspec.json.decode(self.owed.buttons, type=list[Button])


class Status(NamedTuple):
    message: int
    text: str
    buttons: Sequence[Button]


def mention(user: str) -> str:
    return f"<@{user}>"


def _outgoing(
    text: str, buttons: Sequence[Button] = (), answers: int | None = None, user: str | None = None
) -> Outgoing:
    encoded = msgspec.json.encode(buttons).decode()
    return Outgoing("note", text, encoded, answers, user or None, secrets.token_urlsafe(15))


def note(
    access: ChannelAccess,
    said: Message,
    buttons: Sequence[Button] = (),
    answers: int | None = None,
    by: str = "",
) -> Outgoing:
    """One message. If it `answers` another, the asker is pinged. `by` is a user to name first."""
    text = markdown_messages([Line(said)], access.public.tell, _ROOM)[0]
    text = f"{mention(by)} {text}" if by else text
    return _outgoing(text, buttons, answers, access.asker.user if answers else None)


def owe(access: ChannelAccess, connection: Connection, *messages: Outgoing) -> None:
    stored.owe(connection, access.channel.id, messages)
    fall_behind(access, connection)


def fall_behind(access: ChannelAccess, connection: Connection) -> None:
    """The bot's next look will bring the channel up to date, even after a crash."""
    stored.change(connection, access.channel, revision=0)


def announce(access: ChannelAccess, said: Message, user: str = "") -> None:
    """Something about this user, or else about the asker."""
    catch_up(access)
    with access.database.writing() as connection:
        owe(access, connection, note(access, said, by=user or access.asker.user))


def catch_up(access: ChannelAccess) -> None:
    """Owe the rulings that the channel has not had. Whatever is owed next comes after them."""
    view, channel = access.public.view, access.channel
    if access.is_private or (position := following.position(view)) == channel.told:
        return
    owed = [one for index in following.since(view, channel.told) for one in _page(access, index)]
    if following.is_ahead(channel.told, view):
        restored = say(
            "The fight has been put back from a backup. Posts after {number} no longer count.",
            number=view.settled - 1,
        )
        owed.append(note(access, restored)._replace(kind="turn"))
    with access.database.writing() as connection:
        if stored.change(connection, channel, told=position, revision=0):
            stored.owe(connection, channel.id, owed)
    access.channel = channel._replace(told=position)


def _page(access: ChannelAccess, index: int) -> Iterator[Outgoing]:
    narrator, entry = access.public, access.session.log.pages[index].entry
    with access.database.reading() as connection:
        written_here = stored.posts(connection, access.channel.id, number=index)
    # The ruling that reveals a sealed post quotes its story.
    if entry.post.story and not (written_here or entry.sealed):
        author, prose = narrator.post(index)
        lines = [line_of(author, strong=True), *map(line_of, filter(str.strip, prose.split("\n")))]
        yield from map(_outgoing, with_spoilers(markdown_messages(lines, narrator.tell, _ROOM)))
    if not _adds_nothing(narrator.view, index) and (block := narrator.ruling_block(index)):
        *first, last = marked_messages(block, narrator.tell, _ROOM)
        yield from map(_outgoing, first)
        is_turn = index == 0 or entry.post.has_moves
        hidden_turn = is_turn and access.session.log.sealing and index >= narrator.view.settled - 1
        turn = Button.of(narrator.tell(say("My turn")), "turn", access.fight.id, strong=True)
        ruling = _outgoing(last, [turn] * hidden_turn)
        yield ruling._replace(kind="turn") if is_turn else ruling


def _adds_nothing(view: View, index: int) -> bool:
    """Whether it is a sealed choice and no more, so that the reveal's own ruling tells it all."""
    only_choices = all(getattr(event, "restated", False) for event in view.events(index))
    return is_restated(view, index) and only_choices and not view.log.pages[index].entry.post.notes


def next_parcel(access: ChannelAccess, reads_messages: bool) -> Parcel | None:
    """The first message that is owed. Of several turns that are, only the last pings."""
    catch_up(access)
    channel = access.channel
    with access.database.reading() as connection:
        first = stored.owed(connection, channel.id)
        turns = stored.owed(connection, channel.id, "turn", most=2)
    if not first and channel.status is None:
        text, buttons = _status(access, reads_messages)
        first = [_outgoing(text, buttons)._replace(kind="status")]
        with access.database.writing() as connection:
            stored.owe(connection, channel.id, first)
            stored.change(connection, channel, shown=mark(text, buttons))
    if not first:
        return None
    pings = _awaited(access) if first == turns else [*filter(None, [first[0].mention])]
    return Parcel(first[0], pings[:MOST_PINGS], channel.sent)


def _awaited(access: ChannelAccess) -> list[str]:
    """The master answers for a fighter whom nobody else plays."""
    state, holders = access.session.log.state, access.holders
    names = [state.player(name) for name in access.public.view.waiting_for(state)]
    players = {holder.fighter: holder.user for holder in holders}
    masters = [holder for holder in holders if holder.fighter is None]
    master = max(masters, key=lambda one: one.member == access.channel.starter, default=None)
    users = [players.get(name) or (master.user if master else "") for name in names]
    return [*filter(None, dict.fromkeys(users))]


def farewell(access: ChannelAccess) -> str:
    """For when the fight has been closed or deleted, and can't be asked for its language."""
    return note(access, say("The bot no longer referees this channel.")).text


def in_its_place(access: ChannelAccess) -> str:
    """For a message that Discord will not take."""
    return note(
        access, say("Discord has refused a message of the bot's. /turn shows how things stand.")
    ).text


def arrived(fights: Fights, channel: str, parcel: Parcel, message: int) -> None:
    with fights.database.writing() as connection:
        stored.settle(connection, channel, parcel.owed, message)


def changed_status(access: ChannelAccess, reads_messages: bool) -> Status | None:
    """None if its message is right as it stands, and the channel is then up to date if it has had
    every ruling. A sealed choice changes nothing in it, so no edit gives one away."""
    channel, (text, buttons) = access.channel, _status(access, reads_messages)
    if channel.status and mark(text, buttons) != channel.shown:
        return Status(channel.status, text, buttons)
    leave_as_it_is(access)
    return None


def status_shown(access: ChannelAccess, status: Status) -> None:
    _change_status(access, status, shown=mark(status.text, status.buttons))


def status_lost(access: ChannelAccess, status: Status) -> None:
    _change_status(access, status, status=None)


def _change_status(access: ChannelAccess, old: Status, **columns: object) -> None:
    if access.channel.status == old.message:
        with access.database.writing() as connection:
            stored.change(connection, access.channel, **columns)


def leave_as_it_is(access: ChannelAccess) -> None:
    """Count the channel as up to date if it has had every ruling, whatever its status says."""
    channel, revision = access.channel, access.fight.revision
    if channel.revision != revision and following.position(access.public.view) == channel.told:
        with access.database.writing() as connection:
            if not stored.owed(connection, channel.id):
                stored.change(connection, channel, revision=revision)


def _status(access: ChannelAccess, reads_messages: bool) -> tuple[str, list[Button]]:
    narrator, session = access.public, access.session
    text, *more = marked_messages(narrator.status_block(), narrator.tell, _ROOM)
    hint = say("Write your post in this channel, with its moves.")
    if session.system.blind:
        hint = say("Choices are secret: make yours with “My turn”.")
    elif not reads_messages:
        hint = say("Write your post, then choose Apps › “Referee this post” in its menu.")
    hints = [say("“My turn” shows the rest.")] * bool(more) + [hint] * (not session.log.state.over)
    extras = markdown_messages(map(Line, hints), narrator.tell)
    due = deadlines.due(session, narrator.view)
    for holder in access.holders:
        name = holder.fighter or session.posters.master_word
        (seat,) = markdown_messages([line_of(name)], narrator.tell)
        late = f" · <t:{due[holder.fighter]}:R>" if holder.fighter in due else ""
        extras.append(f"{seat} · {mention(holder.user)}{late}")
    return packed([text, *extras])[0], [*seat_buttons(access), *own_buttons(access)]


def own_buttons(access: ChannelAccess) -> list[Button]:
    return [
        access.button(say("My turn"), "turn"),
        access.button(say("Check my post"), "write"),
        access.button(say("My sheet"), "sheet"),
    ]


def seat_buttons(access: ChannelAccess) -> list[Button]:
    """One for each seat that is free. A fighter with hidden numbers is the master's to give."""
    session, taken = access.session, {holder.fighter for holder in access.holders}
    if session.log.state.over:
        return []
    free = [name for name in session.people if name not in taken and name not in session.hidden]
    buttons = [
        access.button(say("Play {who}", who=shorten(name, 50)), "seat", mark(name), strong=True)
        for name in free[: MOST_BUTTONS - 5]
    ]
    if None not in taken and session.settings.mastered:
        buttons.append(access.button(say("Be the master"), "seat", mark(None)))
    return buttons
