"""Seats that are reached without a link."""

from dataclasses import dataclass

import pytest
from sheets import ALDO, DUEL
from stored import Table

from tenzone.table.actors import Host, Link
from tenzone.table.errors import Forbidden, Gone
from tenzone.wording.message import Mistake


@dataclass(frozen=True)
class Member:
    """Someone whom a front end has identified by itself."""

    fight: str
    fighter: str
    token = None

    def find_fight(self, database):
        return self.fight

    def find_seat(self, seats):
        return next((seat for seat in seats.values() if seat.fighter == self.fighter), None)


def test_another_kind_of_actor_has_its_seats_rights_and_no_more(table, fights):
    aldo = Member(table.cached.id, "Aldo")
    fights.run(aldo, lambda access: access.post("<strike torso>", request="a"))
    assert table.post("Aldo", "<strike torso>", request="a").repeated
    with pytest.raises(Forbidden):
        fights.run(aldo, lambda access: access.post("<parry>", "Bruna"))
    with pytest.raises(Gone):
        fights.run(Member(aldo.fight, "Caio"), lambda access: access.view())


def test_the_host_seats_a_newcomer_without_knowing_any_link(table, fights):
    host = Host(table.cached.id)
    fights.run(host, lambda access: access.add("fighters", "Caio", ALDO, join=False))
    assert fights.run(host, lambda access: access.seating.all_links()) == []
    token = fights.run(host, lambda access: access.seating.replace_link("player", "Caio"))
    assert fights.run(Link(token), lambda access: access.seat.fighter) == "Caio"
    with pytest.raises(Mistake):
        fights.export(Host("nosuch"))


def test_the_host_resets_the_link_of_a_creator_who_is_no_master(fights):
    table = Table.of(fights, DUEL, player="Ada")
    token = fights.reset_link(Host(table.cached.id))
    seat = fights.run(Link(token), lambda access: access.seat)
    assert (seat.role, seat.fighter, seat.creator) == ("player", "Ada", True)
    with pytest.raises(Gone):
        table.send("Ada", "<rest>")
