"""A duel of the solo ladder, which one user plays in private replies from anywhere."""

import secrets

from tenzone.lab.solo_duel import ladder
from tenzone.referee.sequel import opening_state
from tenzone.store import channels as stored
from tenzone.store import fights as stored_fights
from tenzone.store.channels import Channel, HeldSeat
from tenzone.store.community import fights as community_fights
from tenzone.table.channels.access import Asker, ChannelAccess
from tenzone.table.channels.answers import Answer, Button
from tenzone.table.new_fight import NewFight
from tenzone.wording.message import say


def in_private(asker: Asker) -> Asker:
    return asker._replace(channel=stored.PRIVATE + asker.user, fight=None)


def enemies(language: str) -> list[str]:
    return [rung.enemy(language) for rung in ladder.RUNGS]


def _rung(access: ChannelAccess) -> ladder.Rung:
    return ladder.rung_of(opening_state(access.session.log)) or ladder.RUNGS[0]


def _next_rung(access: ChannelAccess) -> ladder.Rung:
    state, rung = access.session.log.state, _rung(access)
    return (state.winner == access.session.soloist and rung.above) or rung


def buttons(access: ChannelAccess) -> list[Button]:
    if not access.session.log.state.over:
        return []
    rung = _next_rung(access)
    label = say("Fight {who}", who=rung.enemy(access.language))
    return [access.button(label, "solo", rung.number, "", strong=True)]


def begin(asker: Asker, enemy: str = "", hero: str = "", confirmed: bool = False) -> Answer | None:
    """Start one in place of the user's last, which is deleted. With no `enemy`, a running duel
    goes on, and a won one leads up the ladder. Returns a question, if one has to be asked."""
    asker, language = in_private(asker), asker.language or "en"
    rung, hero = ladder.rung_named(enemy) if enemy else None, ladder.hero_name(hero)
    if last := asker.find():
        over, following, name = asker.run(
            lambda a: (a.session.log.state.over, _next_rung(a), a.session.soloist or "")
        )
        if not (over or rung or hero):
            return None
        rung = rung or following
        if not (over or confirmed):
            asked = say("You are in the middle of a duel. A new one takes its place.")
            choices = [
                Button.of(asker.tell(say("Go on with the fight")), "turn", last.fight, strong=True),
                Button.of(
                    asker.tell(say("Start the new one")), "solo", last.fight, rung.number, hero
                ),
            ]
            return Answer.saying(asker.tell, [asked], choices)
        hero = hero or name
    new = NewFight.of((rung or ladder.RUNGS[0]).duel(language, hero), language)
    new.play_without_master()
    rows = stored_fights.rows_of(new.without_links(secrets.token_hex(6)))
    with asker.fights.database.writing() as connection:
        if (now := stored.find(connection, id=asker.channel)) and now != last:
            return None
        stored_fights.insert_rows(connection, rows)
        channel = Channel(asker.channel, rows.fight, asker.user, 0, 0, 0, "")
        stored.put(connection, channel, [HeldSeat(asker.user, new.player or "", used=True)])
        if last:
            community_fights.delete(connection, last.fight)
    return None
