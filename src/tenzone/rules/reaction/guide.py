"""How to play `reaction`."""

from tenzone import sdk
from tenzone.rules.reaction import catalogue, describing, moves
from tenzone.rules.reaction.hits import ZONE_DAMAGE
from tenzone.rules.reaction.state import Manoeuvre, ReactionState
from tenzone.sdk import joined, row, say
from tenzone.sdk.guide import Guide, Point, last_side_wins


def guide(state: ReactionState, who: str | None) -> Guide:
    tables, knows = state.catalogue, state[who].knows if who else None
    neutral = tables.stances["neutral"]
    known = [a for a in tables.actions.values() if catalogue.is_known(tables, knows, a.name)]
    blows = [a for a in known if a.kind == "attack" and _is_plain(a)][:1]
    guards = [next((a for a in known if a.kind == kind), None) for kind in ("parry", "dodge")]
    turns = say("One side attacks and the other defends. Then they swap.")
    dice = say(
        "Roll d10s: your mastery to attack or parry, your dexterity to dodge. A success is "
        "{attack}+ in attack and {defence}+ in defence, unless a stance changes it. "
        "To hit, you need more successes than the defence.",
        attack=neutral.attack,
        defence=neutral.defence,
    )
    damage = say(
        "Weapon + half your strength − armour. Name a zone: the head adds {head} but costs a "
        "success; a limb takes off {limb} but hampers them.",
        head=ZONE_DAMAGE["head"],
        limb=-ZONE_DAMAGE["legs"],
    )
    costs = [
        *(_priced(moves.Attack(action.name), action) for action in blows),
        *(_priced(moves.Defence(action.name), action) for action in guards if action),
        say("{take} is free", take=moves.Take()),
    ]
    points = [
        Point(say("A round"), turns),
        Point(say("Dice"), dice),
        Point(say("The damage"), damage),
        Point(say("Your moves"), row(costs, "; ")),
        Point(
            moves.Stance("aggressive"),
            say(
                "A stance goes with an attack, and lasts until the next. This one gives {faces}.",
                faces=joined(describing.faces(tables.stances["aggressive"])),
            ),
        ),
    ]
    if any(other.is_fates for other in state.present()):
        fates = say("They don't roll: match their number to hit or stop them.")
        points.append(Point(say("Fate's opponents"), fates))
    goal = last_side_wins(say("You are out below 0 life, or with no effort left."))
    if not (who and blows and state.enemies(who)):
        return Guide(goal, points, say("I hold my ground, and wait."), [moves.Pass()])
    enemy = state.nearest_enemy(who).name
    if not any(
        blows[0].reach(held) >= state.distance(who, enemy) for _, held in state[who].hands()
    ):
        return Guide(goal, points, say("I close the distance."), [moves.Advance(enemy)])
    strike = moves.Attack(blows[0].name, (enemy,), "torso")
    return Guide(goal, points, say("I lunge without warning."), [strike])


def _is_plain(action: Manoeuvre) -> bool:
    measured = (action.features or sdk.PLAIN).amount
    return not (action.is_aid or action.is_area or action.disarms or measured)


def _priced(move: sdk.Move, action: Manoeuvre) -> object:
    costs = sdk.replace(sdk.PLAIN, costs=(action.features or sdk.PLAIN).costs)
    parts = [*describing.figures(action), *sdk.effects.describing.of_row(costs, attacks=True)]
    return joined([move, joined(parts)], " ") if parts else move
