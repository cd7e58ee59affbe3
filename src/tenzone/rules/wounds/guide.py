"""How to play `wounds`."""

from tenzone.rules.wounds import moves, prices
from tenzone.rules.wounds.state import MOST_WOUNDS, WoundsState
from tenzone.rules.wounds.traits import DEGREE, TARGET
from tenzone.sdk import say
from tenzone.sdk.guide import Guide, Point, last_side_wins


def guide(state: WoundsState, who: str | None) -> Guide:
    options = state.options
    rolls = say(
        "Roll your trait's die and a bonus d6, keep the higher, −1 a wound. A die with “!” "
        "explodes: on its top face, roll again and add."
    )
    attack = say(
        "Your fighting must reach their parry ({target} at range). "
        "Damage that reaches toughness stuns, "
        "and each {degree} more is a wound.",
        target=TARGET,
        degree=DEGREE,
    )
    answer = say(
        "{accept}, {soak} ({nindo} nindo cancels a wound) or {endure} "
        "(pay vitality to avoid the stun).",
        accept=moves.Accept(),
        soak=moves.Soak(),
        nindo=prices.SOAK_NINDO,
        endure=moves.Endure(),
    )
    stun = say(
        "No bonus d6, and a second stun is a wound. Before you act: {roll} or {pay}.",
        roll=moves.Recover(),
        pay=moves.Recover(pay=True),
    )
    if options.stunned_may_act:
        stun = say(
            "No bonus d6, and a second stun is a wound. You may act, or use {roll} or {pay}.",
            roll=moves.Recover(),
            pay=moves.Recover(pay=True),
        )
    chakra = say(
        "Turns vitality into chakra, for up to {most} accelerations in an attack: more damage.",
        most=options.max_accelerations,
    )
    draw = say("Gain vitality and fatigue. If you are exhausted, it can kill you.")
    points = [
        Point("d6!", rolls),
        Point(moves.Attack(), attack),
        Point(say("When a hit would wound"), answer),
        Point(say("If stunned"), stun),
        *[Point(moves.Gather(2), chakra)] * bool(options.max_accelerations),
        Point(moves.Draw(), draw),
    ]
    results = {own.result for own in state.damage_table.rows}
    out = say(
        "Past {most} wounds, a roll can incapacitate you, and one more then fells you.",
        most=MOST_WOUNDS,
    )
    if {"dead", "incapacitated"} <= results:
        out = say("Past {most} wounds, a roll can incapacitate or kill you.", most=MOST_WOUNDS)
    elif "dead" in results:
        out = say("Past {most} wounds, a roll can kill you.", most=MOST_WOUNDS)
    elif "down" in results:
        out = say("Past {most} wounds, a roll can put you out.", most=MOST_WOUNDS)
    elif "incapacitated" not in results:
        out = say("Here, wounds past {most} leave a ninja standing.", most=MOST_WOUNDS)
    target = next((enemy.name for enemy in state.enemies(who)), None) if who else None
    return Guide(
        last_side_wins(out), points, say("I lunge without warning."), [moves.Attack(target)]
    )
