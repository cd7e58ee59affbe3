"""Taking a seat, giving it up, and opening it at the web table."""

import secrets

from tenzone.store import channels as stored
from tenzone.store.channels import HeldSeat
from tenzone.store.rows import Seat
from tenzone.table import links
from tenzone.table.channels import panels, telling
from tenzone.table.channels.access import ChannelAccess, Holder, NoSeat
from tenzone.table.channels.answers import Answer, line_of, mark
from tenzone.table.errors import Conflict, Forbidden
from tenzone.telling.formats import packed
from tenzone.wording.message import Message, say


def _name(access: ChannelAccess, fighter: str | None) -> object:
    return fighter or access.session.posters.master_word


def take(access: ChannelAccess, wanted: str) -> Answer:
    """The seat whose button has this mark."""
    for fighter in (*access.session.people, None):
        if mark(fighter) == wanted:
            return _seat(access, fighter, access.asker.user)
    raise Conflict(say("That fighter is no longer in the fight."))


def give(access: ChannelAccess, name: str, user: str) -> Answer:
    fighter = access.session.author(name)
    if fighter and fighter not in access.session.people:
        raise Forbidden(say("{who} is played by the referee.", who=fighter))
    return _seat(access, fighter, user)


def _seat(access: ChannelAccess, fighter: str | None, user: str) -> Answer:
    who, is_own = _name(access, fighter), user == access.asker.user
    holders = {holder.user for holder in access.holders if holder.fighter == fighter}
    if user not in holders:
        if access.community:
            return _by_the_community(access)
        if holders:
            raise Conflict(
                say("The seat of {who} is taken. The master can free it with /leave.", who=who)
            )
        _must_be_allowed(access, fighter, user)
        with access.database.writing() as connection:
            earlier = [s for s in stored.seats(connection, access.channel.id) if s.holder == user]
            used = any(seat.used and seat.fighter == (fighter or "") for seat in earlier)
            _must_keep_secrets(access, fighter, earlier)
            stored.put_seat(connection, access.channel.id, HeldSeat(user, fighter or "", used))
            telling.fall_behind(access, connection)
        if fighter is None:
            telling.announce(access, say("is the master."), user)
    if not is_own:
        return Answer.saying(access.tell, [say("The seat of {who} is given.", who=who)])
    yours = say("The seat of {who} is yours. /leave gives it up.", who=who)
    return Answer.saying(access.tell, [yours], telling.own_buttons(access))


def _by_the_community(access: ChannelAccess) -> Answer:
    said = say(
        "In a community's fight, each character is played by its own member. If this one is "
        "yours, show the bot your personal link. Once is enough."
    )
    button = access.button(say("Give my link"), "introduce", strong=True)
    return Answer.saying(access.tell, [said], [button])


def _must_be_allowed(access: ChannelAccess, fighter: str | None, user: str) -> None:
    is_master = any(holder.fighter is None for holder in access.own)
    if fighter in access.session.hidden and not is_master:
        raise Forbidden(say("Only the master may do this."))
    if (fighter is None or user != access.asker.user) and not access.is_in_charge:
        raise _not_in_charge()
    if fighter is None and not access.session.settings.mastered:
        raise Forbidden(say("This fight has no master."))


def _not_in_charge() -> Forbidden:
    return Forbidden(say("Only the master, a moderator or whoever started the fight may do this."))


def _must_keep_secrets(access: ChannelAccess, fighter: str | None, earlier: list[HeldSeat]) -> None:
    """Two seats would show both choices, even one after the other."""
    if access.session.system.blind and any(seat.fighter != (fighter or "") for seat in earlier):
        raise Forbidden(
            say("Choices in this fight are secret, so nobody may use more than one of its seats.")
        )


def leave(access: ChannelAccess, name: str = "") -> Answer:
    """Give up the asker's seats, or free the named one. Its links at the web table stop too."""
    if access.community:
        raise Forbidden(say("In a community's fight, staff say who plays each character."))
    freed = access.own
    if name:
        fighter = access.session.author(name)
        freed = [holder for holder in access.holders if holder.fighter == fighter]
    if not freed:
        raise Conflict(say("That seat is free already.")) if name else NoSeat()
    if any(holder.user != access.asker.user for holder in freed) and not access.is_in_charge:
        raise _not_in_charge()
    said = []
    for holder in freed:
        _shut_links(access, holder)
        said.append(say("The seat of {who} is free.", who=_name(access, holder.fighter)))
        vacated = HeldSeat(holder.user, holder.fighter or "", holder.used, vacated=True)
        with access.database.writing() as connection:
            stored.put_seat(connection, access.channel.id, vacated)
        telling.announce(
            access, say("has freed the seat of {who}.", who=_name(access, holder.fighter))
        )
    return Answer.saying(access.tell, said)


def _shut_links(access: ChannelAccess, holder: Holder, new: Seat | None = None) -> None:
    """A master's go with those that they handed out, unless they only get a `new` one."""
    seats = access.fight.seats.values()
    if holder.fighter:
        old = [seat for seat in seats if seat.fighter == holder.fighter]
    elif new:
        old = [seat for seat in seats if seat.role == "master"]
    else:
        old = [seat for seat in seats if seat.role == "master" or seat.nonce or seat.invitation]
    if any(seat.creator for seat in old):
        new = (new or links.for_creator(holder.fighter)[1])._replace(creator=True)
    digests = [seat.digest for seat in old]
    access.fight.commit(access.session.draft(), unseated=digests, seated=[new] if new else [])


def table_links(access: ChannelAccess, site: str, secret: str) -> Answer:
    """A new link for each of the asker's seats, in place of the last; and one for spectators,
    which is derived from the bot's `secret` so that it is always the same."""
    if access.community:
        raise Forbidden(say("This is a community's fight. Open it from your personal link."))
    tokens: list[tuple[Message, str]] = []
    for holder in access.own:
        seat, token = access.seated(holder).seat, secrets.token_urlsafe(24)
        _shut_links(access, holder, seat._replace(digest=links.digest(token)))
        tokens.append((say("Only for you, as {who}:", who=_name(access, holder.fighter)), token))
    watching = links.derived(secret, access.fight.id)
    if (digest := links.digest(watching)) not in access.fight.seats:
        access.fight.commit(access.session.draft(), seated=[Seat(digest, "spectator", None, None)])
    texts = []
    for label, token in (*tokens, (say("For anyone who watches:"), watching)):
        (text,) = Answer.saying(access.tell, [line_of(label)]).texts
        texts.append(f"{text}\n<{site}/t/{token}>")
    return Answer(packed(texts))


def close(access: ChannelAccess, confirmed: bool) -> Answer:
    """Stop refereeing the channel. The fight stays in the database."""
    if not access.is_in_charge:
        raise _not_in_charge()
    if not (confirmed or access.session.log.state.over):
        asked = say("The fight is not over. If you close it, it can't be played on in Discord.")
        return Answer.saying(access.tell, [asked], [access.button(say("Close it"), "close")])
    answer = panels.export(access, say("The bot no longer referees this channel."))
    with access.database.writing() as connection:
        stored.remove(connection, access.channel.id)
    return answer
