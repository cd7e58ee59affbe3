"""The form of `wounds`: the answer to a hit, or a turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace as changed
from functools import partial

from tenzone import sdk
from tenzone.rules.wounds import (
    SYSTEM,
    candidates,
    fatigue,
    moves,
    prices,
    technique_form,
    techniques,
)
from tenzone.rules.wounds.messages import TERMS
from tenzone.rules.wounds.state import WoundsState
from tenzone.sdk import Context, Message, Move, forms, labels, replace, say, say_count, say_in
from tenzone.sdk.forms import Field, Group, Option, Picks, dotted, radios, select

_ANSWERS: dict[str, sdk.Moves] = {
    "accept": (moves.Accept(),),
    "soak": (moves.Soak(),),
    "endure": (moves.Endure(),),
    "both": (moves.Soak(), moves.Endure()),
}
_RECOVERIES = {"roll": moves.Recover(), "pay": moves.Recover(pay=True)}
_ACTIONS = {"m.action": labels.ACTION, "m.second": say("Second action, held earlier")}
_RECOVERY = say("Recover")
_LEADS: tuple[sdk.Moves, ...] = ((), (moves.Recover(),), (moves.Recover(pay=True),))
"""What may have to come before an action."""
_SHORT = ("no-chakra", "no-vitality", "no-nindo", "no-resource")
"""A lack that the first of two actions may make up."""


def offer(state: WoundsState, who: str, values: Mapping[str, str]) -> list[Group]:
    if state.blow:
        parts = [*_answers(state, who), *_draw(state, who, [(moves.Endure(),)])]
        answers = moves.Soak(), moves.Endure(), moves.Draw()
        return [Group(parts=parts, notes=_forbidden(state, who, *answers))]
    paying, gathering = moves.Recover(pay=True), moves.Gather(state.options.max_accelerations)
    alone = paying, moves.Push(), moves.Breathe(), gathering
    spending: list[sdk.Moves] = [
        *[(move,) for move in alone],
        (paying, moves.Push()),
        (paying, gathering),
    ]
    uses = [move for move in candidates.uses(state, who) if prices.in_all(state, who, [move])]
    spending += [(*lead, move) for move in uses for lead in ((), (paying,))]
    first = [*_recovery(state, who), *_breathe(state, who), *_draw(state, who, spending)]
    actions = moves.Attack(), moves.Gather(1), moves.Hold()
    others = moves.Recover(), moves.Push(), moves.Draw(), moves.Breathe()
    options, closed = technique_form.sort_out(state, who, partial(_by_a_draw, state, who))
    action: list[Field | Group] = [*_action(state, who, "m.action", _LEADS, options, values)]
    if closed:
        action.append(Group(say("Techniques that you can't use now"), notes=closed, folded=True))
    forbidden = _forbidden(state, who, *actions, *others)
    groups = [Group(parts=first), Group(parts=action, notes=forbidden)]
    if state.holds_action(who):
        leads = [(*lead, moves.Pass()) for lead in _LEADS]
        options, _ = technique_form.sort_out(state, who, lambda _, why: why.code in _SHORT)
        groups.append(Group(parts=_action(state, who, "m.second", leads, options, values)))
    return groups


def _forbidden(state: WoundsState, who: str, *offered: Move) -> list[object]:
    found = (techniques.hindrance(state, who, move) for move in offered)
    return [refusal.message for refusal in found if refusal]


def _by_a_draw(state: WoundsState, who: str, move: Move, refusal: sdk.Refusal) -> bool:
    short = refusal.code == "no-vitality"
    return short and any(_possible(state, who, *lead, move) for lead in _LEADS)


def read(state: WoundsState, who: str, picks: Picks) -> list[Move]:
    post = list(picks.meaning("m.answer", _ANSWERS) or ())
    post += [moves.Breathe()] * picks.ticked("m.breathe")
    recovery, pushed = picks.meaning("m.recover", _RECOVERIES), _read_push(picks, "m.recover")
    if pushed and recovery != moves.Recover():
        raise _misplaced(say("Push"), _RECOVERY, "m.recover")
    post += [*pushed, recovery] if recovery else []
    first, second = (_read_action(state, picks, name) for name in _ACTIONS)
    if second and not first:
        raise forms.missing(labels.ACTION, _ACTIONS["m.second"], "m.action")
    post += [*first, *second]
    if not picks.ticked("m.draw"):
        return post
    drawn = _with_draw(post)
    if who not in SYSTEM.waiting_for(state):
        return list(drawn[0])
    return list(next((draft for draft in drawn if sdk.fits(SYSTEM, state, who, draft)), drawn[0]))


def _with_draw(post: Sequence[Move]) -> list[sdk.Moves]:
    """A draw at each place, earliest first. Where it is allowed depends on the vitality left."""
    return [(*post[:at], moves.Draw(), *post[at:]) for at in range(len(post) + 1)]


def _possible(state: WoundsState, who: str, *draft: Move) -> bool:
    """Whether it is legal, if need be by drawing on fatigue first."""
    return any(sdk.fits(SYSTEM, state, who, post) for post in (draft, *_with_draw(draft)[:-1]))


def _price(*, nindo: int = 0, vitality: int = 0) -> Message:
    spent = {"nindo": nindo, "vitality": vitality}
    return dotted(*(sdk.figure(-cost, TERMS[key]) for key, cost in spent.items() if cost))


def _answers(state: WoundsState, who: str) -> list[Field]:
    assert state.blow is not None
    texts = {
        "accept": (say("Accept"), say("suffer it all, at no cost")),
        "soak": (say("Soak"), say("cancels a wound, and more on a good vigor roll")),
        "endure": (say("Endure"), say("avoids the stun")),
        "both": (say("Soak and endure"), None),
    }
    options = []
    for value, post in _ANSWERS.items():
        if _possible(state, who, *post):
            label, effect = texts[value]
            price = value != "accept" and _price(
                nindo=prices.SOAK_NINDO if moves.Soak() in post else 0,
                vitality=prices.endure(state.blow) if moves.Endure() in post else 0,
            )
            options.append(Option(value, label, dotted(price, effect)))
    wounds = say_count("{count} wound", "{count} wounds", state.blow.wounds)
    return radios("m.answer", dotted(say("Answer the hit"), wounds), options, labels.NO_PICK)


def _draw(state: WoundsState, who: str, spending: Sequence[sdk.Moves]) -> list[Field]:
    ending = (moves.Accept(),) if state.blow else ()
    drafts = [(moves.Draw(), *ending), *(post for spent in spending for post in _with_draw(spent))]
    if not any(sdk.fits(SYSTEM, state, who, draft) for draft in drafts):
        return []
    context = Context(state.put(replace(state[who], vitality=0)))
    fatigue.draw(context, who)
    after = context.state[who]
    cost = say("you die at the end of the next round") if after.doomed else say("more fatigue")
    hint = dotted(sdk.figure(f"+{after.vitality}", TERMS["vitality"]), cost)
    return [Field("tick", "m.draw", say("Draw on fatigue"), hint=hint, wide=True)]


def _breathe(state: WoundsState, who: str) -> list[Field]:
    if not sdk.fits(SYSTEM, state, who, (moves.Breathe(),)):
        return []
    hint = dotted(_price(vitality=state.reserve(who)), say("less fatigue"))
    return [Field("tick", "m.breathe", say("Take a breath"), hint=hint, wide=True)]


def _recovery(state: WoundsState, who: str) -> list[Field]:
    options = []
    if sdk.fits(SYSTEM, state, who, (moves.Recover(),)):
        options.append(Option("roll", say("Roll vigor"), say("a poor roll loses the action")))
    if _possible(state, who, moves.Recover(pay=True)):
        price = _price(vitality=prices.recovery(state[who]))
        options.append(Option("pay", say("Pay to shake off the stun"), price))
    fields = radios("m.recover", _RECOVERY, options, labels.NO_PICK)
    pushes = _push(state, who, "m.recover") if options else []
    return [*fields, *(changed(field, only_with=("m.recover", "roll")) for field in pushes)]


def _push(state: WoundsState, who: str, name: str) -> list[Field]:
    options = [
        Option(str(points), points, _price(vitality=prices.push(points)))
        for points in range(1, state[who].wounds + 1)
        if _possible(state, who, moves.Push(points))
    ]
    return select(f"{name}.push", say("Push: wound penalty to cancel"), options, wide=True)


def _read_push(picks: Picks, name: str) -> list[Move]:
    return [moves.Push(points)] if (points := picks.number(f"{name}.push")) else []


def _action(
    state: WoundsState,
    who: str,
    name: str,
    leads: Sequence[sdk.Moves],
    uses: list[Option],
    values: Mapping[str, str],
) -> list[Field]:
    enemies = [enemy.name for enemy in state.enemies(who)]
    offers = (
        (moves.Attack(enemies[0]), Option("attack", say_in("button", "Attack"))),
        (moves.Gather(1), Option("gather", say("Gather chakra"), say("from your vitality"))),
        (moves.Hold(), Option("hold", say("Hold the action"), say("for a later turn"))),
        (moves.Pass(), Option("pass", labels.PASS)),
    )
    legal = {
        option.value: option
        for move, option in offers
        if any(_possible(state, who, *lead, move) for lead in leads)
    }
    options = list(legal.values())
    if uses := [] if state[who].incapacitated else uses:
        options.insert("attack" in legal, Option("use", say("Use a technique")))
    fields = radios(name, _ACTIONS[name], options, labels.NO_PICK)
    for field in technique_form.fields(state, who, name, uses, values) if uses else ():
        fields.append(changed(field, only_with=(name, "use")))
    if "attack" in legal:
        fields += [
            changed(f, only_with=(name, "attack")) for f in _attack(state, who, name, enemies)
        ]
    if "gather" in legal:
        amount = Field("number", f"{name}.amount", labels.AMOUNT, span=(1, None))
        fields.append(changed(amount, only_with=(name, "gather")))
    return [*fields, *(_push(state, who, name) if uses or "attack" in legal else ())]


def _attack(state: WoundsState, who: str, name: str, enemies: list[str]) -> Iterator[Field]:
    ninja, most = state[who], state.options.max_accelerations
    yield from select(
        f"{name}.target", labels.TARGET, forms.options_of(enemies) if enemies[1:] else []
    )
    # The first action may gather what the second spends.
    if most := most if name == "m.second" else min(most, ninja.chakra):
        label = dotted(TERMS["accelerations"], TERMS["chakra"])
        yield Field("number", f"{name}.accelerations", label, span=(0, most))
    if ninja.nindo and ninja.weapon.fixed is None:
        yield Field("tick", f"{name}.nindo", say("Spend nindo"), hint=TERMS["twice"], wide=True)


def _misplaced(what: object, where: object, field: str) -> sdk.Mistake:
    text = say("{where}: “{what}” doesn't go with what is picked there.", what=what, where=where)
    return forms.BadPick(text, field)


def _read_action(state: WoundsState, picks: Picks, name: str) -> list[Move]:
    kind = picks.among(name, ("attack", "use", "gather", "hold", "pass"))
    attack = moves.Attack(
        picks.among(f"{name}.target", state.fighters),
        picks.number(f"{name}.accelerations") or 0,
        picks.ticked(f"{name}.nindo"),
    )
    amount, pushed = picks.number(f"{name}.amount"), _read_push(picks, name)
    use = technique_form.read(state, picks, name)
    details = (
        ("use", use != moves.UseTechnique(""), technique_form.TECHNIQUE),
        ("attack", attack.target, labels.TARGET),
        ("attack", attack.accelerations, TERMS["accelerations"]),
        ("attack", attack.nindo, TERMS["nindo"]),
        ("gather", amount, labels.AMOUNT),
    )
    for needed, given, label in details:
        if given and kind != needed:
            raise _misplaced(label, _ACTIONS[name], name)
    if kind == "gather" and amount is None:
        raise forms.missing(labels.AMOUNT, _ACTIONS[name], f"{name}.amount")
    if kind == "use" and not use.technique:
        raise forms.missing(technique_form.TECHNIQUE, _ACTIONS[name], f"{name}.technique")
    meant = {
        "use": use,
        "attack": attack,
        "gather": moves.Gather(amount or 0),
        "hold": moves.Hold(),
        "pass": moves.Pass(),
    }
    return [*pushed, meant[kind]] if kind else pushed
