"""The moves of `limit`."""

from tenzone.core.move import Move, Pick, Quote, Quoted, Times, form, target
from tenzone.core.moves import ATTACK, DEFEND, PASS, TAKE
from tenzone.wording.words import Word, word

LIMIT = word("limit", "limite", "limite")
ALL = word("all", "TUTTO", "TOUT")

_USE = word("use|activate", "usa|uso|utilizza|utilizzo|attivo", "utilise")
_DEFEND = Word(DEFEND.en, (*DEFEND.it, "si difende"), (*DEFEND.fr, "se défend"))

_TECHNIQUES = Quoted("techniques", "technique", LIMIT, (ALL,))
_TECHNIQUE = Pick("technique", "technique", required=True)


class Phase(Move):
    """A move that uses techniques: a main one, and any supports that `+` joins to it."""

    techniques: tuple[Quote, ...]


class Attack(Phase):
    form = form(ATTACK, _TECHNIQUES, target(show_lead=True))
    target: str | None = None


class Use(Phase):
    form = form(_USE, _TECHNIQUES, target(show_lead=True))
    target: str | None = None


class Defend(Phase):
    form = form(_DEFEND, _TECHNIQUES, Times("times"))
    times: int = 1


class Short(Phase):
    """A technique's name alone, for the move that its kind implies."""

    form = form(_TECHNIQUES, target(show_lead=True), Times("times"))
    target: str | None = None
    times: int = 1


class Take(Move):
    form = form(TAKE, Times("times"))
    times: int = 1


class Intercept(Move):
    form = form(word("intercept", "intercetta|intercetto", "intercepte"), target())
    target: str | None = None


class Maintain(Move):
    form = form(word("maintain", "mantieni|mantiene|mantengo", "maintient|maintiens"), _TECHNIQUE)
    technique: str


class Drop(Move):
    form = form(
        word("drop", "interrompi|interrompe|interrompo|rilascia", "interrompt|interromps|relâche"),
        _TECHNIQUE,
    )
    technique: str


class Ally(Move):
    form = form(word("ally", "alleanza|si allea|mi alleo", "alliance|s'allie"), target())
    target: str | None = None


class Betray(Move):
    form = form(word("betray", "tradisci|tradisce|tradisco", "trahit|trahis"))


class Pass(Move):
    form = form(PASS)


MOVES = (Attack, Use, Defend, Take, Intercept, Maintain, Drop, Ally, Betray, Pass, Short)
