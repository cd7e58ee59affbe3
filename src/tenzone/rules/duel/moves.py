"""The duel's moves."""

from typing import ClassVar

from tenzone.core.move import Move, form, target
from tenzone.core.moves import ATTACK, DEFEND
from tenzone.wording.words import Word, word


class Action(Move):
    """A round's choice."""

    name: ClassVar[str]


class Attack(Action):
    form = form(ATTACK, target())
    name = "attack"
    target: str | None = None


class Defend(Action):
    form = form(Word(DEFEND.en, DEFEND.it, (*DEFEND.fr, "garde")))
    name = "defend"


class Rest(Action):
    form = form(
        word(
            "rest",
            "recupera fiato|recupera|recupero fiato|riposa|riposo",
            "repos|se repose|récupère|souffle|reprend son souffle",
        )
    )
    name = "rest"


class Heal(Action):
    form = form(word("heal", "recupera vita|recupero vita|cura|si cura", "soin|soigne|se soigne"))
    name = "heal"


class Flee(Action):
    form = form(word("flee", "fuggi|fuga|fugge", "fuite|fuit|s'enfuit"))
    name = "flee"


class Reroll(Move):
    form = form(word("reroll", "ritira|rilancia", "relance"))


class Keep(Move):
    # Not the French "garde": in a duel that is a guard.
    form = form(word("keep", "tieni|tiene", "conserve"))


ACTION_MOVES = (Attack, Defend, Rest, Heal, Flee)
MOVES = (*ACTION_MOVES, Reroll, Keep)
