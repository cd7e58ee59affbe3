"""The moves that every system shares."""

from tenzone.core.move import Caption, Faces, MasterMove, Move, Number, Pick, Rest, form, target
from tenzone.core.value import core_tag
from tenzone.wording.message import say
from tenzone.wording.words import word

# A lone word in brackets is also how these communities write speech, so no verb is a word that
# a character would say alone: not "fine" for `end`, nor "arrenditi" for `yield`.
ATTACK = word("attack", "attacca|attacco", "attaque")
DEFEND = word("defend|defence|defense", "difendi|difesa|difende|difendo", "défend|défense|défends")
PASS = word("pass", "passa", "passe")
USE = word("use|activate", "usa|uso|utilizza|utilizzo|attivo", "utilise")
TAKE = word("take", "subisci|subisce|subisco", "subit|subis")


class Report(Move):
    """Faces rolled at the table, for the poster's queue or a named fighter's."""

    title = say("Report table dice")
    form = form(word("rolled", "tirato", "lancé"), Pick("who", "fighter"), Faces("faces"))
    faces: tuple[int, ...]
    who: str | None = None


class FreeRoll(Move):
    title = say("Roll dice")
    form = form(
        word("roll", "tira|tiro", "jet|jette|lance"),
        Rest("dice", dice=True),
        caption=Caption("label"),
    )
    after_end = True
    dice: str
    label: str | None = None


class Yield(Move):
    title = say("Yield")
    form = form(word("yield", "resa", "abandon|reddition"))


class Undo(Move):
    title = say("Undo the last post")
    form = form(word("undo", "annulla", "annule"))
    after_end = True


class End(Move):
    title = say("End the fight")
    form = form(
        word("end", "termina|fine scontro", "termine|fin du combat"), Pick("winner", "side")
    )
    winner: str | None = None


class Decline(Move, tag=core_tag):
    """Says no to a proposal, without having to make a move."""

    form = form(word("refuse proposal", "rifiuta proposta", "refuse la proposition"))
    after_end = True


class Resume(Move):
    """Lets the computer go on with a fight that was too long to play at once."""

    form = form(word("resume fight", "prosegui scontro", "reprise du combat"))


class Set(MasterMove):
    title = say("Set a value")
    form = form(
        word("set", "imposta", "fixe"),
        Pick("who", "fighter", required=True),
        Pick("key", "setting", required=True),
        Rest("value"),
    )
    who: str
    key: str
    value: str


class Change(MasterMove, tag=core_tag):
    """Adds to a number. `amount` is a number or dice, with or without a sign."""

    title = say("Add to a value")
    form = form(
        word("change", "modifica", "modifie"),
        Pick("who", "fighter", required=True),
        Pick("key", "setting", required=True),
        Rest("amount"),
    )
    who: str
    key: str
    amount: str


class Give(MasterMove, tag=core_tag):
    """`condition` is a name, with a number of turns after it or without."""

    title = say("Give a condition")
    form = form(
        word("give", "applica", "applique"),
        Pick("who", "fighter", required=True),
        Rest("condition"),
    )
    who: str
    condition: str


class Clear(MasterMove, tag=core_tag):
    title = say("End a condition")
    form = form(
        word("clear", "revoca", "dissipe"), Pick("who", "fighter", required=True), Rest("condition")
    )
    who: str
    condition: str


class Join(MasterMove):
    title = say("Bring a fighter in")
    form = form(word("join", "ingresso|aggiungi", "ajoute|rejoint"), target("who"))
    who: str | None = None


class Remove(MasterMove):
    title = say("Remove a fighter")
    form = form(word("remove", "rimuovi", "retire"), Pick("who", "fighter", required=True))
    who: str


class Skip(MasterMove):
    title = say("Skip a turn")
    form = form(word("skip", "salta turno|salta", "saute le tour|saute"), target("who"))
    who: str | None = None


class Award(MasterMove):
    title = say("Award experience")
    form = form(
        word("award", "premia", "récompense"),
        Pick("who", "fighter", required=True),
        Number("points", required=True),
    )
    after_end = True
    who: str
    points: int


# `Report` comes before `FreeRoll`: without its accent, French "lancé" is also "lance".
SHARED: tuple[type[Move], ...] = (
    Report,
    FreeRoll,
    Yield,
    Undo,
    End,
    Set,
    Join,
    Remove,
    Skip,
    Award,
    Resume,
    Change,
    Give,
    Clear,
    Decline,
)


def shared_moves(with_effects: bool) -> tuple[type[Move], ...]:
    return tuple(move for move in SHARED if with_effects or move not in (Give, Clear))
