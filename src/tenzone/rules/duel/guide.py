"""How to play the duel."""

from tenzone.rules.duel import arithmetic, moves
from tenzone.rules.duel.state import DuelState
from tenzone.sdk import row, say
from tenzone.sdk.guide import Guide, Point


def guide(state: DuelState, who: str | None) -> Guide:
    goal = say(
        "You lose at 0 life, or at {faint} breath. Each round, both choose in secret.",
        faint=arithmetic.FAINT_AT,
    )
    attack = say("Weapon + skill is the damage. You pay the highest die in breath.")
    defend = say("Armour + shield + skill comes off the blow. You pay the lowest die in breath.")
    rest = say("Regain your skill die in breath. At 0 or less, you can't attack or defend.")
    fate = say(
        "One point buys {heal} (2d{sides} life), or {reroll} of an attack or a defence. "
        "{keep} accepts the roll.",
        heal=moves.Heal(),
        sides=arithmetic.HEALING_DIE,
        reroll=moves.Reroll(),
        keep=moves.Keep(),
    )
    flee = say(
        "Lose {toll} − your skill die in life. If you survive, it is a draw.",
        toll=arithmetic.FLIGHT_TOLL,
    )
    explodes = say("The skill die explodes: on its top face, roll again and add.")
    cost = say("For breath, the whole sum counts.")
    if state.exploded_cost == "face":
        cost = say("For breath, only its first roll counts.")
    points = [
        Point(moves.Attack(), attack),
        Point(moves.Defend(), defend),
        Point(moves.Rest(), rest),
        Point(moves.Flee(), flee),
        Point(say("Fate points"), fate),
        Point("d6!", row([explodes, cost], " ")),
    ]
    return Guide(goal, points, say("I lunge without warning."), [moves.Attack(), moves.Keep()])
