"""What a rung's enemy says and does as the duel goes on. It is told, and never stored."""

from typing import Literal, NamedTuple

from tenzone.core.log import Log
from tenzone.core.state import AnyState
from tenzone.lab.solo_duel.ladder import Rung, rung_of
from tenzone.referee.sequel import opening_state
from tenzone.rules.duel import events
from tenzone.wording.message import Message, say

Moment = Literal["entry", "lull", "hit", "hurt", "won", "lost", "drawn"]
"""`hit` is the enemy's blow and `hurt` its wound. `won` and `lost` are the hero's."""

_DRAWN = say("The dust settles, and nothing is settled.")
_LINES: dict[str, dict[Moment, Message]] = {
    "brute": {
        "entry": say("The ground shakes. “Small. Good. I break small things.”"),
        "lull": say("A snort, and the club drags through the dirt."),
        "hit": say("The club lands like a falling tree. “Ha!”"),
        "hurt": say("A puzzled look at the wound. Then a roar."),
        "won": say("The club slips first. Then the whole mountain comes down."),
        "lost": say("“Broken,” says the brute, and goes to look for lunch."),
    },
    "defender": {
        "entry": say("A shield fills the gateway. “Nobody has passed in twenty years.”"),
        "lull": say("Behind the visor, slow and even breathing."),
        "hit": say("The shield swings aside, and the mace was waiting behind it."),
        "hurt": say("A rivet flies. “That will take an hour to mend.”"),
        "won": say("The shield rolls away across the stones. The gate is yours."),
        "lost": say("“Twenty years,” says the visor, “and one day.”"),
    },
    "coward": {
        "entry": say("“Mercy, I am unarmed!” Something glints in his sleeve."),
        "lull": say("His eyes go to your blade, then to the door."),
        "hit": say("“Look, behind you!” The knife comes from below."),
        "hurt": say("“Blood! That is my blood!”"),
        "won": say("He falls three steps from the door, with your purse in his hand."),
        "lost": say("He waits until he is quite sure. Then he takes your boots."),
    },
    "tactician": {
        "entry": say("A neat salute. “I watched your other duels. I took notes.”"),
        "lull": say("Half a step to the left. He is counting your breaths."),
        "hit": say("A feint, a lunge. “Just as on page twelve.”"),
        "hurt": say("An eyebrow rises. “That was not in my notes.”"),
        "won": say("“Instructive,” he murmurs, and his knees give way."),
        "lost": say("He wipes his blade. “The mistake was three moves ago.”"),
    },
    "desperate": {
        "entry": say("No shield, no banner, no way home. “One of us ends here.”"),
        "lull": say("The great notched sword trembles, and does not drop."),
        "hit": say("A scream, and a blow with a whole life behind it."),
        "hurt": say("He laughs at the wound. “Is that all?”"),
        "won": say("The sword falls at last. He looks almost grateful."),
        "lost": say("He stands alone in the rain, amazed to be alive."),
    },
}
_RESULTS: dict[Moment, Message] = {
    "won": say("Victory!"),
    "lost": say("Defeat"),
    "drawn": say("Nobody wins"),
}


class Scene(NamedTuple):
    """A duel of the ladder, as it stands."""

    rung: Rung
    hero: str
    enemy: str
    moment: Moment

    @property
    def line(self) -> Message:
        return _LINES[self.rung.name].get(self.moment, _DRAWN)

    @property
    def result(self) -> Message | None:
        """None until it is over."""
        return _RESULTS.get(self.moment)

    @property
    def sequel(self) -> Rung | None:
        """What to offer at the end: the rung above, if there is one, or else another try."""
        return self.rung.above if self.moment == "won" else self.rung


def scene(log: Log[AnyState]) -> Scene | None:
    """None unless the fight is one of the ladder's. It reads nothing that is still sealed."""
    if (rung := rung_of(start := opening_state(log))) is None:
        return None
    hero, enemy = start.fighters.values()
    if not log.state.over:
        return Scene(rung, hero.name, enemy.name, _last_exchange(log, hero.name))
    results: dict[str | None, Moment] = {hero.side: "won", enemy.side: "lost"}
    return Scene(rung, hero.name, enemy.name, results.get(log.state.winner, "drawn"))


def _last_exchange(log: Log[AnyState], hero: str) -> Moment:
    """If both were wounded, the worse wound is told."""
    for page in reversed(log.pages):
        happened = () if page.entry.number in log.undone else page.entry.events
        if any(isinstance(event, events.Revealed) for event in happened):
            blows = [e for e in happened if isinstance(e, events.Struck) and e.damage.total > 0]
            if not blows:
                return "lull"
            return "hit" if max(blows, key=lambda e: e.damage.total).target == hero else "hurt"
    return "entry"
