"""The form of `reaction`: an attack round hand by hand, or an answer to each attack."""

from collections.abc import Iterator, Mapping

from tenzone import sdk
from tenzone.rules.reaction import describing, moves, row_fields
from tenzone.rules.reaction.candidates import amounts, ways
from tenzone.rules.reaction.chase import runs_left
from tenzone.rules.reaction.messages import named, numbered
from tenzone.rules.reaction.pools import D10, defence_dice
from tenzone.rules.reaction.row_fields import Sifter, read_details
from tenzone.rules.reaction.state import ENGAGED, Manoeuvre, ReactionState, Weapon
from tenzone.sdk import Message, Move, forms, labels, replace, say, say_count
from tenzone.sdk.forms import Field, Group, Option, Picks, dotted, radios, select

_HANDS = {"main": say("Main hand"), "off": say("Off hand")}
_MOVEMENT = say("Movement")
_ZONES = [zone.name for zone in moves.ZONES]
_IN_PLACE: dict[str, Move] = {"flee": moves.Flee(), "draw": moves.Draw(), "pass": moves.Pass()}


def offer(state: ReactionState, who: str, values: Mapping[str, str]) -> list[Group]:
    sifter = Sifter(state, who)
    groups = (_attack_round if who in state.to_attack else _defence)(state, who, sifter)
    return [*groups, Group(parts=sifter.closed())]


def read(state: ReactionState, who: str, picks: Picks) -> list[Move]:
    tables = state.catalogue
    post: list[Move | None] = []
    if stance := picks.among("m.stance", tables.stances):
        post.append(moves.Stance(stance))
    if support := picks.among("m.support", tables.supports):
        post.append(moves.Support(support, *read_details(state, picks, "m.support", support)))
    post += [_read_movement(state, picks), *_read_attacks(state, who, picks)]
    if aid := picks.among("m.aid", [row.name for row in _aids(state)]):
        aimed, amount = read_details(state, picks, "m.aid", aid)
        post.append(moves.Attack(aid, aimed, amount=amount))
    return [move for move in (*post, *_read_defences(state, who, picks)) if move is not None]


def _aids(state: ReactionState) -> list[Manoeuvre]:
    return [row for row in state.catalogue.actions.values() if row.kind == "attack" and row.is_aid]


def _nearing(state: ReactionState, row: Manoeuvre, move: moves.RowMove) -> Iterator[sdk.Moves]:
    """The move as it is, then after an advance if that could bring it in range."""
    yield (move,)
    if row.range is not None and row.kind == "attack":
        yield from ((moves.Advance(name), move) for name in move.targets[:1])


def _supports(state: ReactionState, who: str, sifter: Sifter, attacks: bool = True) -> list[Field]:
    def drafts(row: Manoeuvre) -> Iterator[sdk.Moves]:
        for way in ways(state, who, row):
            yield from _nearing(state, row, moves.Support(row.name, *way))

    role = "attack" if who in state.to_attack else "defence"
    rows = [
        row
        for row in state.catalogue.supports.values()
        if row.kind == role and (attacks or row.stands_alone) and sifter.has_row(row, drafts(row))
    ]
    return row_fields.offer(state, who, "m.support", labels.SUPPORT, rows)


def _in_place_of_attacks(state: ReactionState, who: str, sifter: Sifter) -> list[Field]:
    def drafts(row: Manoeuvre) -> Iterator[sdk.Moves]:
        for aimed, amount in ways(state, who, row):
            yield from _nearing(state, row, moves.Attack(row.name, aimed, amount=amount))

    rows = [row for row in _aids(state) if sifter.has_row(row, drafts(row))]
    return row_fields.offer(state, who, "m.aid", say("In place of attacking"), rows)


def _hand(hand: str, weapon: Weapon) -> Message:
    return sdk.aside(_HANDS[hand], weapon.name) if weapon.name else _HANDS[hand]


def _attack_round(state: ReactionState, who: str, sifter: Sifter) -> list[Group]:
    stances = [
        Option(row.name, named(row.name), dotted(*describing.faces(row)))
        for row in state.catalogue.stances.values()
        if sifter.is_open(row.name, named(row.name), [[moves.Stance(row.name)]])
    ]
    hands = list(_hands(state, who, sifter))
    manner = select("m.stance", say("Stance"), stances) + _supports(state, who, sifter, bool(hands))
    actions = [
        *hands,
        Group(parts=_in_place_of_attacks(state, who, sifter), step=say("Aid")),
        Group(parts=manner, step=say("Stance")),
    ]
    options = list(_movements(state, who, sifter))
    where = radios("m.movement", _MOVEMENT, options, say("Stay where I am"))
    movement = Group(parts=where, step=_MOVEMENT)
    # What the post most likely starts with comes first.
    if state.distance(who, state.nearest_enemy(who).name) > state[who].reach:
        return [movement, *actions]
    return [*actions, movement]


def _metres(state: ReactionState, who: str, other: str) -> Message:
    return say("{sum} m", sum=state.distance(who, other))


def _runs(state: ReactionState, who: str, runner: str) -> Message:
    return say_count("{count} run left", "{count} runs left", runs_left(state, who, runner))


def _movements(state: ReactionState, who: str, sifter: Sifter) -> Iterator[Option]:
    def is_open(move: Move) -> bool:
        return sifter.is_open(repr(move), move, [[move]])

    ranges = [row.range for row in state.catalogue.actions.values() if row.range is not None]
    near = min([state[who].reach, *ranges])
    for enemy in state.enemies(who):
        name, away = enemy.name, _metres(state, who, enemy.name)
        if name in state.pursuits and is_open(moves.Chase(name)):
            how = say("a rolled run; your attacks count only if you catch up")
            label = say("Chase {who}, who is running away", who=name)
            yield Option(f"chase:{name}", label, dotted(away, how, _runs(state, who, name)))
        if state.distance(who, name) > near and is_open(moves.Advance(name)):
            how = say("a walk of at most {metres} m, with no roll", metres=ENGAGED)
            if name in state.pursuits:
                how = dotted(how, say("it is not a chase, so they may get away"))
            yield Option(f"advance:{name}", say("Walk toward {who}", who=name), dotted(away, how))
    rows = (*state.catalogue.supports.values(), *_aids(state))
    helping = [row.range for row in rows if row.is_aid and row.range is not None]
    for name in (ally.name for ally in state.allies(who)) if helping else ():
        if state.distance(who, name) > min(helping) and is_open(moves.Advance(name)):
            label = say("Walk toward {who}", who=name)
            yield Option(f"advance:{name}", label, _metres(state, who, name))
    alone = say("no attack")
    others = (
        Option("flee", say("Run away"), dotted(alone, _runs(state, who, who))),
        Option("draw", say("Take up my weapon"), alone),
        Option("pass", labels.PASS, alone),
    )
    yield from (option for option in others if is_open(_IN_PLACE[option.value]))


def _read_movement(state: ReactionState, picks: Picks) -> Move | None:
    if name := picks.prefixed("m.movement", "advance:", state.fighters):
        return moves.Advance(name)
    if name := picks.prefixed("m.movement", "chase:", state.fighters):
        return moves.Chase(name)
    return picks.meaning("m.movement", _IN_PLACE)


def _trials(
    state: ReactionState, who: str, action: Manoeuvre, hand: str, enemies: list[str]
) -> Iterator[sdk.Moves]:
    """An attack on each enemy: from here, after a chase, and after an advance."""
    zone, amount = None if action.disarms else _ZONES[0], amounts(state, who, action)[0]
    for enemy in enemies:
        attack = moves.Attack(action.name, (enemy,), zone, (), moves.hand_name(hand), amount)
        yield from ((attack,), (moves.Chase(enemy), attack), (moves.Advance(enemy), attack))


def _most_targets(state: ReactionState) -> int:
    return max(action.targets for action in state.catalogue.actions.values())


def _hands(state: ReactionState, who: str, sifter: Sifter) -> Iterator[Group]:
    """Each hand that could attack someone, if need be after a chase or an advance."""
    every = state.catalogue.actions.values()
    actions = [action for action in every if action.kind == "attack" and not action.is_aid]
    enemies = [enemy.name for enemy in state.enemies(who)]
    likely = [state.nearest_enemy(who).name, *[name for name in enemies if name in state.pursuits]]
    for hand, weapon in state[who].hands():
        legal = [a for a in actions if sifter.has_row(a, _trials(state, who, a, hand, likely))]
        if legal:
            longest = max(legal, key=lambda action: action.reach(weapon))
            reached = [
                name
                for name in enemies
                if not all(sifter.objection(*d) for d in _trials(state, who, longest, hand, [name]))
            ]
            yield _armed(state, who, hand, weapon, legal, reached)


def _armed(
    state: ReactionState,
    who: str,
    hand: str,
    weapon: Weapon,
    actions: list[Manoeuvre],
    enemies: list[str],
) -> Group:
    name = f"m.{hand}"
    fields = row_fields.offer(state, who, name, labels.ACTION, actions)
    if len(state.enemies(who)) > 1:
        aimed = [Option(enemy, enemy, _metres(state, who, enemy)) for enemy in enemies]
        for number in range(1, min(len(enemies), max(a.targets for a in actions)) + 1):
            label = labels.TARGET if number == 1 else sdk.figure(labels.TARGET, number)
            fields += select(f"{name}.target.{number}", label, aimed)
    zones = [Option(z, sdk.Named("zone", z), dotted(*describing.zone(z))) for z in _ZONES]
    fields += radios(f"{name}.zone", say("Zone"), zones, say("As written"))
    reach = max(action.reach(weapon) for action in actions)
    far = all(state.distance(who, enemy) > reach for enemy in enemies)
    notes = [say("Nobody is within {metres} m: pick a movement too.", metres=reach)] * far
    return Group(_hand(hand, weapon), fields, notes, step=_HANDS[hand])


def _read_attacks(state: ReactionState, who: str, picks: Picks) -> list[Move]:
    """A tag names its hand only if its place in the post would give it another."""
    actions = {a.name for a in state.catalogue.actions.values() if a.kind == "attack"}
    attacks: list[Move] = []
    for place, (hand, weapon) in enumerate(state[who].hands()):
        name = f"m.{hand}"
        action, zone = picks.among(name, actions), picks.among(f"{name}.zone", _ZONES)
        numbers = range(1, _most_targets(state) + 1)
        aimed = [picks.among(f"{name}.target.{number}", state.fighters) for number in numbers]
        if action is None:
            if zone or any(aimed):
                raise forms.missing(labels.ACTION, _hand(hand, weapon), name)
        elif any(aimed) and not aimed[0]:
            raise forms.missing(labels.TARGET, _hand(hand, weapon), f"{name}.target.1")
        else:
            alone = moves.hand_name(hand) if len(attacks) < place else None
            amount = picks.number(f"{name}:{action}:amount")
            attacks.append(
                moves.Attack(action, tuple(filter(None, aimed)), zone, (), alone, amount)
            )
    return attacks


def _defence(state: ReactionState, who: str, sifter: Sifter) -> list[Group]:
    answers = [
        Group(
            parts=_answers(state, who, sifter, number, title),
            step=say("Attack {number}", number=number),
            expected=True,
        )
        for number, title in enumerate(numbered(state.blows_on(who)), 1)
    ]
    return [*answers, Group(parts=_supports(state, who, sifter))]


def _answers(
    state: ReactionState, who: str, sifter: Sifter, number: int, title: object
) -> list[Field]:
    name, options, details = f"m.answer.{number}", [], []
    for action in (row for row in state.catalogue.actions.values() if row.kind != "attack"):
        drafts = [[moves.Defence(action.name, number, None, *w)] for w in ways(state, who, action)]
        if not sifter.has_row(action, drafts):
            continue
        means: list[tuple[str | None, object]] = [(None, None)]
        if action.kind == "parry":
            means = [(hand, _hand(hand, weapon)) for hand, weapon in state[who].hands()]
        for hand, held in means:
            value, label = f"{hand or 'dodge'}:{action.name}", dotted(named(action.name), held)
            pool = f"{defence_dice(state[who], action, hand)}{D10}"
            known = not (action.sure or "dice" in dict(action.formulas))
            hint = dotted(known and pool, row_fields.summary(state, who, action))
            options.append(Option(value, label, hint))
            details += row_fields.details(state, who, name, value, action)
    options.append(Option("take", labels.TAKE))
    return [*radios(name, title, options, labels.NO_PICK), *details]


def _read_defences(state: ReactionState, who: str, picks: Picks) -> list[Move]:
    """The main hand's parry comes first, so a tag names its hand only if that one is missing."""
    blows, actions = state.blows_on(who), state.catalogue.actions
    hands = [hand for hand, _ in state[who].hands()]
    parries: dict[str, moves.Defence] = {}
    others: list[Move] = []
    gap: forms.BadPick | None = None
    for number, title in enumerate(numbered(blows), 1):
        means, _, action = (value := picks.text(f"m.answer.{number}")).partition(":")
        which = number if len(blows) > 1 else None
        kind = actions[action].kind if action in actions else None
        aimed, amount = read_details(state, picks, f"m.answer.{number}", value)
        defence = moves.Defence(action, which if amount is None else number, None, aimed, amount)
        if not value:
            text = say("Pick an answer to {attack} too.", attack=title)
            gap = gap or forms.BadPick(text, f"m.answer.{number}")
        elif value == "take":
            others.append(moves.Take(which))
        elif means == kind == "dodge":
            others.append(defence)
        elif kind != "parry" or means not in hands:
            raise forms.out_of_date()
        elif means in parries:
            raise forms.BadPick(say("Each hand parries only one attack."), f"m.answer.{number}")
        else:
            parries[means] = defence
    if gap and (parries or others):
        raise gap
    if "off" in parries and hands[0] not in parries:
        parries["off"] = replace(parries["off"], hand=moves.hand_name("off"))
    return [*(parries[hand] for hand in hands if hand in parries), *others]
