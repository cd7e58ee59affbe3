"""A duel's events in words."""

from collections.abc import Iterator

from tenzone import sdk
from tenzone.rules.duel import events as ev
from tenzone.rules.duel.arithmetic import ATTACKS_FROM, DEFENDS_FROM, RESTS_FROM
from tenzone.rules.duel.state import ACTIONS, Choice, Decision, Throw
from tenzone.sdk import Line, Message, detail, joined, owned, row, say, say_in

TERMS = {
    "life": say_in("duel", "life"),
    "breath": say_in("duel", "breath"),
    "fate": say_in("duel", "fate"),
    "weapon": say_in("duel", "weapon"),
    "armour": say_in("duel", "armour"),
    "shield": say_in("duel", "shield"),
    "skill": say_in("duel", "skill"),
    "blow": say_in("duel", "blow"),
    "guard": say_in("duel", "guard"),
    "highest": say_in("duel", "highest die"),
    "lowest": say_in("duel", "lowest die"),
    "highest-face": say_in("duel", "highest die, by first faces"),
    "lowest-face": say_in("duel", "lowest die, by first faces"),
    "rerolls": say_in("duel", "rerolls"),
    "resting": say_in("duel", "resting"),
    "healing": say_in("duel", "healing"),
    "d10": say_in("duel", "d10 roll"),
    "instinct": say_in("duel", "instinct"),
    "strong": say_in("duel", "strong"),
    "wounded": say_in("duel", "wounded"),
    "dying": say_in("duel", "dying"),
    "ahead": say_in("duel", "ahead in life"),
    "attack": say_in("duel", "attack"),
    "defend": say_in("duel", "defend"),
    "rest": say_in("duel", "rest"),
    "flee": say_in("duel", "flee"),
    "no-fate": say("there is no fate left"),
}

_SIMPLE_SPANS = (
    sdk.figure(TERMS["attack"], f"{ATTACKS_FROM}+"),
    sdk.figure(TERMS["defend"], f"{DEFENDS_FROM}–{ATTACKS_FROM - 1}"),
    sdk.figure(TERMS["rest"], f"{RESTS_FROM}–{DEFENDS_FROM - 1}"),
    sdk.figure(TERMS["flee"], f"≤{RESTS_FROM - 1}"),
)


def tell(event: sdk.Event) -> Iterator[Line]:
    match event:
        case ev.Chose(who, choice):
            yield from _choice(who, choice)
        case ev.Threw(who, choice):
            yield sdk.routine(_throw(who, choice, choice.throws[-1]))
        case ev.Rerolled(who):
            yield Line(say("{who} spends a fate point to roll again.", who=who))
        case ev.Kept(who):
            yield Line(say("{who} keeps the roll.", who=who))
        case ev.Revealed(choices):
            for who, choice in choices.items():
                yield from _choice(who, choice)
                for throw in choice.throws[:-1]:
                    yield sdk.routine(
                        say("{roll}, rerolled", roll=_throw(who, choice, throw, True))
                    )
                yield sdk.routine(_throw(who, choice, choice.throws[-1]))
            yield sdk.routine(say("The exchange"), detail=False)
        case ev.Capped(who, key, rolled, gained, most):
            text = say(
                "{who} gains {gained} of the {rolled} rolled: {what} can't rise above {most}.",
                who=who,
                gained=owned(gained, who),
                rolled=owned(rolled, who),
                what=TERMS[key],
                most=owned(most, who),
            )
            yield detail(text)
        case ev.Struck(who, target, damage):
            working = sdk.worked(damage, TERMS, who, against=target, theirs=["guard"])
            dealt = working if len(damage.terms) > 1 else damage.total
            text = say(
                "{who} strikes {target} for {damage} damage.", who=who, target=target, damage=dealt
            )
            yield detail(text, sdk.gists.Blow(who, target, "damage"))
        case ev.Ran(who, damage):
            toll = sdk.worked(damage, TERMS, who)
            yield detail(say("In fleeing, {who} takes {damage} damage.", who=who, damage=toll))
        case ev.Forestalled(who):
            yield detail(say("Flight comes first, so the action of {who} has no effect.", who=who))


def _choice(who: str, choice: Choice) -> Iterator[Line]:
    headings = {
        "attack": say("{who} attacks", who=who),
        "defend": say("{who} defends", who=who),
        "rest": say("{who} rests", who=who),
        "heal": say("{who} heals", who=who),
        "flee": say("{who} flees", who=who),
    }
    yield sdk.deed(who, headings[choice.action])
    if choice.decision:
        yield sdk.routine(row([owned(_decision(who, choice.decision), who)]))


def _decision(who: str, decision: Decision) -> Message:
    if decision.total:
        total = sdk.worked(decision.total, TERMS, who)
        return say("decides by {total} ({spans})", total=total, spans=joined(_SIMPLE_SPANS))
    if decision.die is None or decision.weights is None:
        return say("has no breath, so must rest")
    spans, last = [], 0
    for action, weight in zip(ACTIONS, decision.weights, strict=False):
        if weight:
            faces = f"{last + 1}–{last + weight}" if weight > 1 else str(last + 1)
            spans.append(sdk.figure(TERMS[action], faces))
        last += weight
    die, face = str(decision.die.die), decision.die.value
    return say("decides by {die} roll {face} ({spans})", die=die, face=face, spans=joined(spans))


def _throw(who: str, choice: Choice, throw: Throw, rerolled: bool = False) -> Message:
    dice, faces = [], []
    for key, rolled in zip(throw.keys, throw.dice, strict=True):
        dice.append(_die(key, rolled))
        faces.append(sdk.Face(rolled, "dropped" if rerolled else "counted", TERMS[key]))
    working = row([joined(dice, " + "), throw.total], " = ") if len(dice) > 1 else dice[0]
    what = say("rerolled") if rerolled else TERMS.get(choice.action, TERMS["healing"])
    return row([owned(sdk.Dice(working, who, tuple(faces), what, throw.total), who)])


def _die(key: str, rolled: sdk.Rolled) -> Message:
    """Such as `weapon 5 (d8)`, or `skill 15 (d6!: 6+6+3)`."""
    die: object = str(rolled.die)
    if len(rolled.faces) > 1:
        die = joined([die, "+".join(map(str, rolled.faces))], ": ")
    return row([TERMS[key], " ", rolled.value, " (", die, ")"], "")
