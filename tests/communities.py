"""A community to test with: staff, two players with a character each, and a creature."""

from functools import cache

from tenzone.core.value import replace
from tenzone.referee import book
from tenzone.referee.starter import example
from tenzone.store.community import book_rows, characters
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.founding import NewCommunity
from tenzone.table.community.members import Members

PLAYERS = {"Pia": "Ada", "Rui": "Bo"}
"""Their characters' names."""
_example = cache(example)


class Guild:
    """Sam is staff, Pia plays Ada, Rui plays Bo, and the bestiary has an Ogre. All three have the
    first sheet of the system's example, and the Ogre also the values of `ogre`.

    `guild["Pia"]` is a fresh `MemberAccess`. `tokens`, `members` (ids) and `characters` (ids) go
    by name.
    """

    def __init__(self, fights, rules="reaction", name="The Guild", ogre=None):
        self.fights, start = fights, _example(rules, "en")
        first = next(f for f in start.state.present() if f.is_person)
        self.sheet = start.system.sheet_of(replace(first, side=first.name, also=()))
        self.sheet.pop("target", None)
        new = NewCommunity(book.from_state(start.system, start.state)._replace(sheets={}))
        self.tokens = {"Sam": new.found(fights, name, "Sam", "en")}
        staff, self.characters = self["Sam"], {}
        self.id = staff.community.id
        self.tokens |= {player: Members(staff).add(player).token for player in PLAYERS}
        self.members = {who: self[who].member.id for who in self.tokens}
        with staff.changing() as connection:
            bestiary = {"Ogre": self.sheet | (ogre or {})}
            book_rows.fill(connection, self.id, {book_rows.BESTIARY: bestiary})
            for player, who in PLAYERS.items():
                own = self.characters[who] = f"{self.id[:10]}{len(self.characters):02}"
                made = characters.Character(own, self.id, self.members[player], who, self.sheet)
                characters.write(connection, None, made, "made", staff.member.id)

    def __getitem__(self, who):
        return MemberAccess(self.fights, self.tokens[who])

    def page(self, who, path=""):
        return f"/c/{self.tokens[who]}{path}"

    def call(self, client, who, method, path="", body=None, **query):
        """A request to the API, with a path within the community."""
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        address = f"/api/v1/communities/{self.id}{path}"
        return client.request(method, address, json=body, params=query, headers=headers)
