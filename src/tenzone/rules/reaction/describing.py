"""The numbers of a stance, a support, an action or a zone, in words."""

from tenzone import sdk
from tenzone.rules.reaction import catalogue
from tenzone.rules.reaction.hits import ZONE_DAMAGE
from tenzone.rules.reaction.messages import TERMS
from tenzone.rules.reaction.state import Manoeuvre, ReactionState, Stance
from tenzone.sdk import say


def rows(state: ReactionState) -> list[sdk.Row]:
    tables = state.catalogue
    return [
        *(
            sdk.Row(catalogue.word_of(row), row.features, figures(row), attacks(state, row))
            for row in (*tables.actions.values(), *tables.supports.values())
        ),
        *(sdk.Row(catalogue.word_of(row), None, faces(row)) for row in tables.stances.values()),
    ]


def attacks(state: ReactionState, row: Manoeuvre) -> bool:
    return row.kind == "attack" and row.name in state.catalogue.actions and not row.is_aid


def _effort(points: int) -> object:
    return points and sdk.figure(points, TERMS["effort"])


def figures(row: Manoeuvre) -> tuple[object, ...]:
    formulas = {key: "+" + formula.text for key, formula in row.formulas}

    def change(key: str) -> sdk.Formula:
        return sdk.Formula(
            formulas.get(key, "").replace("+-", "-", 1) or format(getattr(row, key), "+")
        )

    def given(key: str) -> bool:
        return key in formulas or bool(getattr(row, key))

    parts = (
        _effort(row.effort),
        given("dice") and say("dice {change}", change=change("dice")),
        given("successes") and say("successes {change}", change=change("successes")),
        row.sure and say("sure dice: {count}", count=row.sure),
        given("damage") and say("damage {change}", change=change("damage")),
        row.ignores_armour and sdk.figure(TERMS["pierced"], row.ignores_armour),
        row.range is not None and say("range {metres} m", metres=row.range),
        row.targets > 1 and say("up to {most} targets", most=row.targets),
        row.disarms and say("needs no zone"),
        row.no_dodge and say("then no dodge"),
        row.dodge_dice and say("then dodge dice {change}", change=change("dodge_dice")),
        row.next_attack and say("weighs on the next attack"),
    )
    return tuple(filter(None, parts))


def faces(row: Stance) -> tuple[object, ...]:
    least = say("attack {attack}+, defence {defence}+", attack=row.attack, defence=row.defence)
    return tuple(filter(None, (least, _effort(row.effort))))


def zone(name: str) -> tuple[object, ...]:
    """What aiming there does."""
    damage, arm = ZONE_DAMAGE[name], say("that arm loses a success")
    effects = {
        "head": say("costs you a success"),
        "legs": say("takes 1 dexterity"),
        "arm": arm,
        "off-arm": arm,
    }
    change = format(damage, "+").replace("-", "−")
    dealt = say("damage {change}", change=change) if damage else say("plain damage")
    return dealt, effects.get(name)
