"""What happens in a `reaction` fight, in words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tenzone import sdk
from tenzone.rules.reaction import events as ev
from tenzone.rules.reaction import moves
from tenzone.rules.reaction.state import Blow, Guard
from tenzone.sdk import Line, Message, Move, detail, joined, owned, row, say, say_count, say_in

TERMS = {
    "life": say_in("reaction", "life"),
    "effort": say_in("reaction", "effort"),
    "dexterity": say_in("reaction", "dexterity"),
    "mastery": say_in("reaction", "mastery"),
    "strength": say_in("reaction", "strength"),
    "armour": say_in("reaction", "armour"),
    "pierced": say_in("reaction", "armour ignored"),
    "weapon": say_in("reaction", "weapon"),
    "fists": say_in("reaction", "fists"),
    "blow": say_in("reaction", "blow"),
    "off-hand": say_in("reaction", "off hand"),
    "hurt-arm": say_in("reaction", "hurt arm"),
    "head": say_in("reaction", "head"),
    "torso": say_in("reaction", "torso"),
    "legs": say_in("reaction", "legs"),
    "arm": say_in("reaction", "arm"),
    "off-arm": say_in("reaction", "off arm"),
    "sure": say_in("reaction", "sure"),
    "d6": say_in("reaction", "d6 roll"),
    "load": say_in("reaction", "load"),
    "to_stop": say_in("reaction", "to stop"),
    "returns": say("it all returns after a fight"),
    "not-caught": say("the runner was not caught"),
    "out-of-reach": say("its target is out of reach"),
}


def _sum(total: sdk.Sum, who: str, against: str | None = None) -> object:
    return sdk.worked(total, TERMS, who, "manoeuvre", against, ["armour", "pierced"])


def tell(event: sdk.Event) -> Iterator[Line]:
    match event:
        case sdk.events.Changed():
            if change := _change(event):
                yield detail(change)
        case ev.SideAttacks(_, _, thresholds):
            for t in thresholds:
                yield sdk.routine(row([t.who, thresholds_of(t.who, t.to_hit, t.to_stop)], " · "))
        case ev.StanceTaken(who, stance):
            text = say(
                "{who} takes the {stance} stance: "
                "attacks succeed on {attack}, defences on {defence}",
                who=who,
                stance=named(stance.name),
                attack=stance.attack,
                defence=stance.defence,
            )
            yield Line(text)
        case ev.Played(who, move):
            yield sdk.deed(who, _played(who, move))
        case ev.Employed(who, name, targets, amount):
            what = _dosed(name, amount)
            if targets == (who,):
                yield sdk.deed(who, say("{who} uses {what}", who=who, what=what))
            else:
                names = sdk.all_of(targets)
                text = say("{who} uses {what} on {names}", who=who, what=what, names=names)
                yield sdk.deed(who, text)
        case ev.Surcharged(who, name, terms):
            added = joined(sdk.figure(t.name, owned(f"{t.value:+}", who)) for t in terms)
            yield sdk.routine(say("Cost of {what} · {changes}", what=named(name), changes=added))
        case ev.Declared():
            yield from _declared(event)
        case ev.Guarded(guard, attacker, number):
            action = _action_of(guard)
            text = say(
                "{who} meets attack {number}, from {attacker}, with {action}",
                who=guard.by,
                number=number,
                attacker=attacker,
                action=sdk.aside(action, TERMS["off-hand"]) if guard.hand == "off" else action,
            )
            yield sdk.deed(guard.by, text)
        case ev.Undefended(who, numbers):
            yield sdk.deed(who, _undefended(who, numbers))
        case ev.Wasted(support):
            text = say(
                "The main hand does nothing, so {support} adds nothing.", support=named(support)
            )
            yield detail(text)
        case ev.NothingToDrop(who):
            yield detail(say("{who} has no main weapon to lose.", who=who))
        case ev.PoolRolled():
            yield from _pool(event)
        case ev.Compared():
            blow = sdk.gists.Blow(event.blow.by, event.target, "hit" if event.hit else "miss")
            yield Line(_compared(event), gist=blow)
        case ev.Damaged(who, by, damage):
            text = say("Damage · {sum}", sum=_sum(damage, by, who))
            yield detail(text, sdk.gists.Blow(by, who, "damage"))
        case ev.Catalogued(name):
            yield Line(say("The master adds {name} to the fight's lists.", name=name))
        case _:
            yield from _chase(event)


def thresholds_of(who: str, to_hit: int, to_stop: int) -> Message:
    return say(
        "successes needed: {to_hit} to hit, {to_stop} to stop",
        to_hit=owned(to_hit, who),
        to_stop=owned(to_stop, who),
    )


def _dosed(name: str, amount: int | None) -> object:
    return named(name) if amount is None else sdk.figure(named(name), amount)


def _action_of(declared: Blow | Guard) -> object:
    amounts = (use.amount for use in declared.uses if use.row == declared.action)
    return _dosed(str(declared.action), next(amounts, None))


def _played(who: str, move: Move) -> Message:
    match move:
        case moves.Support(name, _, amount):
            support = _dosed(name, amount)
            return say("{who} uses {support}, for the main hand", who=who, support=support)
        case moves.Advance(target):
            return say("{who} advances on {target}", who=who, target=target)
        case moves.Draw():
            return say("{who} takes up the main weapon again", who=who)
    return say("{who} passes", who=who)


def _undefended(who: str, numbers: Sequence[int]) -> Message:
    if not numbers:
        return say("{who} leaves the attack undefended", who=who)
    return say_count(
        "{who} leaves attack {numbers} undefended",
        "{who} leaves attacks {numbers} undefended",
        len(numbers),
        who=who,
        numbers=sdk.all_of(numbers),
    )


def _declared(event: ev.Declared) -> Iterator[Line]:
    blow = event.blow
    how: list[object] = [_action_of(blow)] if blow.action else []
    how += [event.weapon] if event.weapon else []
    how += [TERMS["off-hand"]] if blow.hand == "off" else []
    how += [sdk.Named("zone", blow.zone)] if blow.zone else []
    attacks = say("{who} attacks {target}", who=blow.by, target=sdk.all_of(blow.targets))
    yield sdk.deed(blow.by, sdk.aside(attacks, joined(how)))
    if event.from_prose and blow.zone:
        text = say("The zone is taken from the prose: {zone}.", zone=sdk.Named("zone", blow.zone))
        yield detail(text)


def _owners(declared: Blow | Guard) -> tuple[str, ...]:
    """Those whose numbers a pool tells of."""
    if not declared.figures:
        return (declared.by,)
    pooled = (figure for figure in declared.figures if figure.key != "damage")
    readers = sdk.effects.formulas.readers
    return (declared.by, *[name for f in pooled for name in readers(f.formula, f.target)])


@lru_cache(maxsize=20)
def _d10(face: int, succeeds: bool) -> sdk.Face:
    return sdk.Face(sdk.Rolled(sdk.Die(10), (face,)), "success" if succeeds else "failure")


def _pool(event: ev.PoolRolled) -> Iterator[Line]:
    pool, who = event.pool, event.rolled.by
    owners = _owners(event.rolled)
    dice, size = owned(len(pool.faces), *owners), _sum(pool.size, who)
    action = named(str(event.rolled.action))
    text = say(
        "{who} rolls {dice}d10 for {action} ({sum})", who=who, dice=dice, action=action, sum=size
    )
    yield sdk.routine(text, detail=False)
    faces = " ".join([f"[{face}]" if face >= pool.least else f"{face}" for face in pool.faces])
    successes = say_count(
        "{sum} success", "{sum} successes", pool.successes.total, sum=_sum(pool.successes, who)
    )
    result = row([*[faces] * bool(faces), successes], " · ")
    drawn = tuple([_d10(face, face >= pool.least) for face in pool.faces])
    count = pool.successes.total
    total = say_count("{sum} success", "{sum} successes", count, sum=count)
    thrown = sdk.Dice(result, who, drawn, sdk.figure(action, f"{pool.least}+"), total)
    yield sdk.routine(row([f"{pool.least}+", owned(thrown, *owners)], " · "))


def _compared(event: ev.Compared) -> Message:
    blow: Blow = event.blow
    attack, defence = owned(blow.successes, *_owners(blow)), owned(event.against, event.target)
    if event.against is None and blow.successes is None:
        why = say("undefended")
    elif blow.successes is None:
        why = say(
            "it takes {needed} to stop, and the defence has {successes}",
            successes=defence,
            needed=owned(event.threshold, blow.by),
        )
    elif event.threshold is not None:
        why = say(
            "it takes {needed} to hit, and the attack has {successes}",
            successes=attack,
            needed=owned(event.threshold, event.target),
        )
    elif event.against is None:
        why = say("{successes} against no defence", successes=attack)
    elif event.against == blow.successes:
        why = say("{successes} each, and a tie goes to the defender", successes=attack)
    else:
        why = say("{successes} against {defence}", successes=attack, defence=defence)
    if event.hit:
        return sdk.aside(say("{who} hits {target}", who=blow.by, target=event.target), why)
    return sdk.aside(say("{who} misses {target}", who=blow.by, target=event.target), why)


def _change(change: sdk.events.Changed) -> Message | None:
    who, before, after = change.who, change.before, change.after
    match change.key:
        case "effort" if change.name:
            return sdk.changed(change, TERMS["effort"], named(change.name))
        case "position":
            return say(
                "{who} moves from {before} m to {after} m.", who=who, before=before, after=after
            )
        case "hurt_legs":
            return say("{who} loses 1 dexterity for the rest of the fight.", who=who)
        case "hurt_arm":
            return say_count(
                "From now on, {who} loses {count} success with the main arm.",
                "From now on, {who} loses {count} successes with the main arm.",
                int(after or 0),
                who=who,
            )
        case "hurt_off_arm":
            return say_count(
                "From now on, {who} loses {count} success with the off arm.",
                "From now on, {who} loses {count} successes with the off arm.",
                int(after or 0),
                who=who,
            )
        case "disarmed" if after:
            return say("{who} is disarmed.", who=who)
    return None


def _chase(event: sdk.Event) -> Iterator[Line]:
    match event:
        case ev.Ran(who, runner, metres, left):
            if runner:
                yield sdk.deed(who, say("{who} chases {runner}", who=who, runner=runner))
            else:
                yield sdk.deed(who, say("{who} flees", who=who))
            runs = say_count("{count} run left", "{count} runs left", left)
            yield detail(row([say("{sum} m", sum=_sum(metres, who)), owned(runs, who)], " · "))
        case ev.AlreadyNear(distance):
            yield detail(say("At {distance} m, that is within reach already.", distance=distance))
        case ev.Outrun(runner, lead):
            yield detail(say("{who} is still {lead} m ahead.", who=runner, lead=lead))
        case ev.PursuitEnded(runner, cause, lead) if cause != "out":
            text = _ending(runner, cause, lead or 0)
            yield Line(text, gist=sdk.gists.News(runner, text, "deed"))
        case ev.Idled(who, "far"):
            yield detail(say("{who} is too far away to attack.", who=who))
        case ev.Idled(who, "hindered", condition):
            yield Line(
                say("{who} has {condition}, and can't attack.", who=who, condition=condition)
            )
        case ev.Idled(who):
            yield Line(say("{who} is disarmed, and loses this attack.", who=who))


def _ending(who: str, cause: str, lead: int) -> Message:
    return {
        "reached": say(
            "{who} is caught: the gap is {lead} m, and 4 m is near enough.", who=who, lead=lead
        ),
        "attacked": say("{who} was attacked, so is caught.", who=who),
        "near": say("{who} has an enemy within 4 m, so is caught.", who=who),
        "spent": say("{who} has no runs left, so is caught.", who=who),
        "cornered": say("{who} runs into a dead end, and is caught.", who=who),
        "unchased": say("Nobody gave chase to {who}.", who=who),
        "lead": say("{who} is {lead} m ahead, and 15 m is enough.", who=who, lead=lead),
        "outlasted": say("Those who chase {who} have no runs left.", who=who),
        "hidden": say("{who} is out of the pursuers' reach.", who=who),
        "stopped": say("{who} stops running.", who=who),
    }[cause]


def named(name: str) -> sdk.Named:
    """A stance, a support or an action."""
    return sdk.Named("manoeuvre", name)


def numbered(blows: Sequence[Blow]) -> list[Message]:
    """The attacks on a fighter, each with the number that a defence names it by."""
    return [
        say("attack {number} from {who}", number=number, who=blow.by)
        if blow.zone is None
        else say(
            "attack {number} from {who} ({zone})",
            number=number,
            who=blow.by,
            zone=sdk.Named("zone", blow.zone),
        )
        for number, blow in enumerate(blows, 1)
    ]
