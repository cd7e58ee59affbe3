"""The form of `limit`: one whole turn, phase by phase."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.limit import aiming, moves, offers
from tenzone.rules.limit.defence import Interception, cover
from tenzone.rules.limit.messages import PHASES, TERMS, attack, technique
from tenzone.rules.limit.state import DEFENCES, TOP_LIMIT, LimitState, Threat
from tenzone.sdk import Context, Message, Move, Refusal, forms, labels, owned, say, say_count
from tenzone.sdk.forms import Field, Group, Option, Picks, Spending, dotted, select

MOST_ANSWERS = 12
"""Past this many waiting attacks, the rest of a phase's share one row."""
_FIRST_ROWS = 3
_MOST_OPTIONS = 400
"""In all the rows of the active phase. With a longer list, rows are added as they are needed."""

_ANSWER = say("Answer")
_TECHNIQUE = say("Technique")
_COVERED = say("Covered by the previous defence")
_LEFT = say("Limit left")


class _Waiting(NamedTuple):
    """One row of waiting attacks. An interception doesn't change its field's `name`."""

    name: str
    threats: list[Threat]
    residual: bool


def offer(state: LimitState, who: str, values: Mapping[str, str]) -> list[Group]:
    guards = cache(lambda limit: offers.usable(state, who, limit, defending=True))
    raised = state[who].next_limit
    protected = [ally.name for ally in state.allies(who) if _may_intercept(state, who, ally.name)]
    ally = values.get("m.intercept")
    rows = _waiting(state, who, ally if ally in protected else None)
    answers = [
        _answer(
            state, who, row, above, guards(state[who].limit if row.residual else raised), values
        )
        for above, row in zip([None, *rows], rows, strict=False)
    ]
    residual = sum(row.residual for row in rows)
    intercept = select("m.intercept", say("Intercept an attack on"), forms.options_of(protected))
    return [
        Group(parts=[replace(field, reshapes=True) for field in intercept], step=say("Intercept")),
        _defence_phase("residual", answers[:residual]),
        _upkeep(state, who),
        _defence_phase("defence", answers[residual:]),
        _active(state, who, offers.usable(state, who, raised, defending=False), values),
    ]


def _defence_phase(phase: str, answers: Sequence[Group]) -> Group:
    steps = [
        replace(answer, step=say("Attack {number}", number=number), expected=True)
        for number, answer in enumerate(answers, 1)
    ]
    return Group(parts=steps, step=PHASES[phase])


def read(state: LimitState, who: str, picks: Picks) -> list[Move]:
    ally = picks.among("m.intercept", state.fighters)
    post: list[Move] = [moves.Intercept(ally)] if ally else []
    post += _read_answers(state, _waiting(state, who, ally), picks)
    for effect in state[who].effects:
        ways = {"first": moves.Maintain(effect.technique), "drop": moves.Drop(effect.technique)}
        post += filter(None, [picks.meaning(f"m.upkeep.{effect.technique}", ways)])
    # A betrayal comes before the attacks and an alliance after, so that either may go with one.
    post += [moves.Betray()] * picks.ticked("m.betray")
    post += _read_active(state, picks)
    if other := picks.among("m.ally", state.fighters):
        post.append(moves.Ally(other))
    return post + [moves.Pass()] * picks.ticked("m.pass")


def _intercepted(state: LimitState, who: str, ally: str) -> LimitState:
    context = Context(state)
    Interception(who, moves.Intercept(ally)).resolve(context)
    return context.state


def _may_intercept(state: LimitState, who: str, ally: str) -> bool:
    with suppress(Refusal):
        aiming.must_be_free(state, who, moves.Intercept(ally))
        return bool(_intercepted(state, who, ally))
    return False


def _waiting(state: LimitState, who: str, ally: str | None) -> list[_Waiting]:
    rows: list[_Waiting] = []
    hits: Counter[int] = Counter()
    for threat in (_intercepted(state, who, ally) if ally else state).threats:
        hits[threat.use] += 1
        if threat.target != who:
            continue
        residual = state.is_residual(threat)
        if len(rows) >= MOST_ANSWERS and rows[-1].residual == residual:
            rows[-1].threats.append(threat)
        else:
            rows.append(_Waiting(f"m.answer.{threat.use}-{hits[threat.use]}", [threat], residual))
    return rows


def _title(row: _Waiting) -> Message:
    threat, more = row.threats[0], len(row.threats) - 1
    return dotted(
        attack(threat),
        more and say_count("and {count} more attack", "and {count} more attacks", more),
    )


def _answer(
    state: LimitState,
    who: str,
    row: _Waiting,
    above: _Waiting | None,
    usable: offers.Usable,
    values: Mapping[str, str],
) -> Group:
    threat = row.threats[0]
    usable = usable.against(who, [name for each in row.threats for name in each.types])
    defences, supports = usable.options(*DEFENCES), usable.options("support", "defensive-support")
    options = [Option("take", labels.TAKE)]
    if above and above.residual == row.residual:
        with suppress(Refusal):
            cover(moves.Defend(()), None, usable.widest, [*above.threats, *row.threats])
            options += [Option("cover", _COVERED)] * bool(defences)
    lists = [
        *select(row.name, _ANSWER, [*options, *defences, *supports], True),
        *select(f"{row.name}.support", labels.SUPPORT, supports, wide=True),
    ]
    picked, enemies = usable.picked(row.name, values), [e.name for e in state.enemies(who)]
    fields = [*_reshaping(lists, usable), *offers.aim(state, who, row.name, picked, enemies)]
    facts = dotted(
        sdk.figure(TERMS["limit"], owned(threat.limit, threat.by)),
        say("power {power}", power=owned(threat.power, threat.by, *threat.reads)),
        row.residual and say("residual"),
        *threat.types,
        *(
            sdk.effects.describing.of_effect(effect)
            for use in threat.uses
            for effect in use.features.effects
            if effect.when == "hit"
        ),
    )
    # What is closed is the same for every attack of a phase, unless it has a type.
    repeated = above and above.residual == row.residual and not threat.types
    return Group(
        _title(row),
        [*_support_folded(fields), *([] if repeated else usable.closed())],
        [facts],
        budget=_budget(usable.limit, fields, values),
    )


def _reshaping(lists: list[Field], usable: offers.Usable) -> list[Field]:
    """A technique with features brings its own targets and amount."""
    varied = any(offer.technique.features for offer in usable.offers)
    return [replace(field, reshapes=True) for field in lists] if varied else lists


def _support_folded(fields: list[Field]) -> list[Field | Group]:
    """Most rows have none."""
    return [
        Group(say("Add a support"), [field], folded=True)
        if field.name.endswith(".support")
        else field
        for field in fields
    ]


def _budget(limit: int, fields: list[Field], values: Mapping[str, str]) -> Spending:
    taken = [
        limit if option.takes == "all" else option.takes or 0
        for field in fields
        if (value := values.get(field.name))
        for option in field.options
        if option.value == value
    ]
    return Spending(_LEFT, limit, limit - sum(taken))


def _read_answers(state: LimitState, rows: list[_Waiting], picks: Picks) -> list[Move]:
    """Answers go to the attacks in order, so a gap would move each later one to another."""
    post: list[Move] = []
    gap = None
    for row in rows:
        plain = picks.word(row.name, ("take", "cover"))
        main, support = offers.read_techniques(state, picks, row.name)
        times = len(row.threats)
        if not (plain or main or support):
            gap = gap or row
        elif gap or not (plain or main):
            raise forms.missing(_ANSWER, _title(gap or row), (gap or row).name)
        elif main:
            post.append(
                offers.read_aim(state, picks, row.name, moves.Defend(main + support, times))
            )
        elif support:
            text = say("{attack}: a support needs a defence beside it.", attack=_title(row))
            raise forms.BadPick(text, row.name)
        elif plain == "take":
            post.append(moves.Take(times))
        elif post and isinstance(above := post[-1], moves.Defend):
            post[-1] = sdk.replace(above, times=above.times + times)
        else:
            text = say("{attack}: no defence before it covers it.", attack=_title(row))
            raise forms.BadPick(text, row.name)
    return post


def _upkeep(state: LimitState, who: str) -> Group:
    effects = [effect for effect in state[who].effects if effect.upkeep]
    ways = [
        Option("", say("Keep it up")),
        *[Option("first", say("Keep it up, and pay for it first"))] * (len(effects) > 1),
        Option("drop", say("Drop it")),
    ]
    fields = []
    for effect in effects:
        label = dotted(technique(effect.technique), sdk.figure(effect.upkeep, TERMS["chakra"]))
        fields.append(Field("radios", f"m.upkeep.{effect.technique}", label, ways, wide=True))
    return Group(parts=fields, step=PHASES["upkeep"])


def _row_title(number: int) -> Message:
    return sdk.figure(labels.ACTION, number)


def _active(state: LimitState, who: str, usable: offers.Usable, values: Mapping[str, str]) -> Group:
    """There is always an empty row after the last one used, while the Limit could hold it."""
    sided = [*state.enemies(who), *(state.allies(who) if values.get("m.betray") else ())]
    opponents = [ninja.name for ninja in sided]
    attacks, supports = usable.options("attack"), usable.options("support")
    # A page without scripts can't wait for the technique to be picked.
    aimed = opponents if attacks and len(opponents) > 1 else []
    if any(offer.technique.reach == "ally" and not offer.closed for offer in usable.offers):
        aimed = [ninja.name for ninja in state.present()] if state.allies(who) else aimed
    used = [n for n in range(1, TOP_LIMIT + 1) if values.get(f"m.active.{n}")]
    room = _MOST_OPTIONS // (len(attacks) + 2 * len(supports) + 1)
    count = min(usable.limit, max(_FIRST_ROWS, room, max(used, default=0) + 1))
    rows = []
    for number in range(1, count + 1) if attacks or supports else ():
        name = f"m.active.{number}"
        (main,) = select(name, _TECHNIQUE, [*attacks, *supports], wide=True)
        lists = [
            replace(main, reshapes=number == count < usable.limit),
            *select(f"{name}.support", labels.SUPPORT, supports),
        ]
        picked, fields = usable.picked(name, values), _reshaping(lists, usable)
        if picked and fields is not lists:
            fields += offers.aim(state, who, name, picked, opponents)
        else:
            fields += select(f"{name}.target", labels.TARGET, forms.options_of(aimed))
        rows.append(Group(parts=_support_folded(fields), step=_row_title(number)))
    budget = _budget(usable.limit, [field for row in rows for field in row.fields()], values)
    passing = Field("tick", "m.pass", labels.PASS)
    parts: list[Field | Group] = [*rows, passing, _sides(state, who), *usable.closed()]
    return Group(parts=parts, budget=budget, step=PHASES["active"], expected=bool(rows))


def _read_active(state: LimitState, picks: Picks) -> Iterator[Move]:
    for number in range(1, TOP_LIMIT + 1):
        name = f"m.active.{number}"
        main, support = offers.read_techniques(state, picks, name)
        move = offers.read_aim(state, picks, name, moves.Use(main + support))
        if main and state.techniques[main[0].name].kind == "attack":
            yield moves.Attack(move.techniques, move.target, move.others, move.amount)
        elif main:
            yield move
        elif move != moves.Use(()):
            raise forms.missing(_TECHNIQUE, _row_title(number), name)


def _sides(state: LimitState, who: str) -> Group:
    offered = say("has offered it")
    options = [
        Option(enemy.name, enemy.name, offered if who in enemy.offers else None)
        for enemy in state.enemies(who)
    ]
    fields = select("m.ally", say("Offer or accept an alliance with"), options, wide=True)
    if state.allies(who):
        fields.append(Field("tick", "m.betray", say("Betray my side"), wide=True, reshapes=True))
    return Group(say("Change sides"), fields, folded=True)
