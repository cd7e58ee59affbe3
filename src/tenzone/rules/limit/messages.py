"""The events of a `limit` fight in words."""

from collections.abc import Iterator

from tenzone import sdk
from tenzone.rules.limit import events as ev
from tenzone.rules.limit.moves import Ally
from tenzone.rules.limit.state import OVERWHELMING, TOP_LIMIT, Threat
from tenzone.sdk import Line, Message, detail, joined, owned, row, say, say_in

TERMS = {
    "life": say_in("limit", "life"),
    "chakra": say_in("limit", "chakra"),
    "limit": say_in("limit", "Limit"),
    "speed": say_in("limit", "speed"),
    "dexterity": say_in("limit", "dexterity"),
    "defence": say_in("limit", "defence"),
    "no-chakra": say("too little chakra is left"),
}

_COST = say_in("limit", "Cost")
ROUND = say_in("limit", "round")

PHASES = {
    "residual": say_in("limit", "Residual defence"),
    "upkeep": say_in("limit", "Upkeep"),
    "defence": say_in("limit", "Defence"),
    "active": say_in("limit", "Active phase"),
}


def technique(name: str) -> sdk.Named:
    return sdk.Named("technique", name)


def attack(threat: Threat) -> Message:
    return say("{technique} from {by}", technique=technique(threat.technique), by=threat.by)


def tell(event: sdk.Event) -> Iterator[Line]:
    match event:
        case sdk.events.Changed():
            yield from _change(event)
        case ev.Used():
            yield _used(event)
        case ev.Ordered(places):
            order = joined([sdk.one_of(map(_standing, place)) for place in places])
            yield sdk.routine(say("Order · {sides}", sides=order))
        case ev.UpkeepBegan(who, at_top):
            yield sdk.routine(PHASES["upkeep"], detail=False)
            if at_top:
                stays = say("{who} stays at Limit {top}, the highest.", who=who, top=TOP_LIMIT)
                yield sdk.routine(row([owned(stays, who)]))
        case ev.Passed(who):
            text = say("{who} passes", who=who)
            yield sdk.deed(who, row([PHASES["active"], text], " · "), text)
        case ev.Altered(who, what, total):
            label: object = _COST if what == "cost" else sdk.Named("setting", what)
            yield sdk.routine(row([label, sdk.worked(total, TERMS, who, "technique")], " · "))
        case ev.Powered(who, power, hits, against):
            working = sdk.worked(power, TERMS, who, "technique")
            text = say("Power · {sum}", sum=working)
            if against:
                text = say("Power against {who} · {sum}", who=against, sum=working)
            yield detail(text if hits == 1 else say("{power}, {hits} times", power=text, hits=hits))
        case ev.PowerUnused(name):
            text = say(
                "The power of {technique} adds to nothing: + must join it to an attack or a "
                "defence in the same tag.",
                technique=technique(name),
            )
            yield detail(text)
        case ev.Hit(threat, damage):
            dealt = sdk.worked(damage, TERMS, threat.by, "technique", threat.target, ["defence"])
            text = say("Damage from {by} · {sum}", by=threat.by, sum=dealt)
            yield detail(text, sdk.gists.Blow(threat.by, threat.target, "damage"))
        case ev.Intercepted(threat, back=True):
            text = say("{attack} goes back to {who}.", attack=attack(threat), who=threat.target)
            yield detail(text)
        case ev.Intercepted(threat):
            who, ally, blow = threat.target, threat.taken_from[-1], attack(threat)
            text = say(
                "{who} intercepts {attack}, meant for {ally}", who=who, attack=blow, ally=ally
            )
            yield sdk.deed(who, text)
        case ev.EffectsChanged():
            yield detail(_effect(event))
        case ev.OffersChanged(who, _, str(other), to_computer=True):
            text = say(
                "{who} offers an alliance to {other}, but the computer accepts none.",
                who=who,
                other=other,
            )
            yield Line(text)
        case ev.OffersChanged(who, _, str(other)):
            text = say(
                "{who} offers an alliance, which {other} can accept with {move}.",
                who=who,
                other=other,
                move=Ally(who),
            )
            yield Line(text)
        case ev.Taught(new):
            yield Line(say("The master adds {name} to the fight's lists.", name=new.name))
        case ev.Betrayed(who, allies):
            text = say(
                "{who} betrays {allies}, and now fights alone.", who=who, allies=sdk.all_of(allies)
            )
            yield Line(text, gist=sdk.gists.News(who, text, "deed"))


def _change(change: sdk.events.Changed) -> Iterator[Line]:
    who = change.who
    match change.key, change.cause:
        case "side", "alliance":
            yield Line(say("{who} joins the side of {side}.", who=who, side=change.after))
        case "side", "renamed":
            text = say("The side of {who} is now called {side}.", who=who, side=change.after)
            yield detail(text)
        case "overwhelmed", _:
            text = say(
                "Overwhelming, at {least} damage or more: {who} must write it as a heavy blow.",
                least=OVERWHELMING,
                who=who,
            )
            yield detail(text)
        case "chakra", _ if change.name:
            yield detail(sdk.changed(change, TERMS["chakra"], technique(change.name)))


def _standing(side: ev.Standing) -> Message:
    size = len(side.members)
    speed, dexterity = (
        owned(total // size if total % size == 0 else f"{total} ÷ {size}", *side.members)
        for total in (side.speed, side.dexterity)
    )
    if size == 1:
        figures = [sdk.figure(TERMS["speed"], speed), sdk.figure(TERMS["dexterity"], dexterity)]
        return sdk.aside(side.side, joined(figures))
    means = say("mean speed {speed}, mean dexterity {dexterity}", speed=speed, dexterity=dexterity)
    return sdk.aside(side.side, means)


def _used(use: ev.Used) -> Line:
    text = in_full = _use(use)
    if use.techniques:
        share = joined([use.limit, owned(use.phase_limit, use.who)], "/")
        in_full = sdk.aside(text, sdk.figure(TERMS["limit"], share))
    in_full = row([PHASES[use.phase], in_full], " · ")
    if use.phase != "active":
        return sdk.deed(use.who, in_full, text)
    # The same turn has answered attacks, and this is what the next player must answer.
    return Line(in_full, gist=sdk.gists.News(use.who, text, "deed"))


def _use(use: ev.Used) -> Message:
    if not use.techniques:
        return say("{who} takes the attack undefended", who=use.who)
    names = joined(map(technique, use.techniques), " + ")
    if use.amount is not None:
        names = joined([names, use.amount], " ")
    if use.target:
        target = sdk.all_of([use.target, *use.others])
        text = say("{who} attacks {target} with {names}", who=use.who, target=target, names=names)
    elif use.phase != "active":
        text = say("{who} defends with {names}", who=use.who, names=names)
    elif use.others:
        others = sdk.all_of(use.others)
        text = say("{who} uses {what} on {names}", who=use.who, what=names, names=others)
    else:
        text = say("{who} uses {names}", who=use.who, names=names)
    return text


def _effect(change: ev.EffectsChanged) -> Message:
    effect, name, cost = change.effect, technique(change.effect.technique), change.effect.upkeep
    text = {
        "turn": say("{technique} ends with the turn", technique=name),
        "unpaid": say(
            "{technique} ends: its upkeep of {cost} can't be paid", technique=name, cost=cost
        ),
        "dropped": say("{technique} is dropped", technique=name),
    }.get(change.cause) or {
        "turn": say("{technique} lasts this turn", technique=name),
        "fight": say("{technique} lasts the fight", technique=name),
        "upkeep": say(
            "{technique} lasts while its upkeep of {cost} chakra is paid", technique=name, cost=cost
        ),
    }[effect.lasts]
    now = [
        say("{what} is now {value}", what=TERMS[key], value=owned(getattr(change, key), change.who))
        for key in ("speed", "dexterity")
        if getattr(effect, key)
    ]
    return sdk.aside(text, joined(now)) if now else text
