"""The usual shape of a fight: fighters take turns, and each turn is one move."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from statistics import fmean
from types import MappingProxyType
from typing import Any

from tenzone.core import effects, refusals
from tenzone.core import events as ev
from tenzone.core.context import Context
from tenzone.core.effects import estimates, formulas
from tenzone.core.features import PLAIN, Row
from tenzone.core.gists import Blow
from tenzone.core.lines import Dice, Line, deed, detail, worked
from tenzone.core.live_context import LiveContext
from tenzone.core.move import Flag, Move, Number, Pick, Slot, is_required
from tenzone.core.refusal import Blame, Refusal
from tenzone.core.state import F, Setup
from tenzone.core.step import Own, Plan, Step
from tenzone.core.system import System
from tenzone.core.to_header import Plain, given
from tenzone.core.value import replace
from tenzone.core.vocabulary import vocabulary
from tenzone.dice import Expression, Roll, parse
from tenzone.sdk import techniques
from tenzone.sdk.actions import (
    Action,
    Hurt,
    Land,
    Launch,
    Pass,
    Passed,
    TechniqueUsed,
    Turns,
    UseTechnique,
)
from tenzone.wording.message import all_of, owned, say
from tenzone.wording.words import Vocabulary, Word

_HIT_CHANCE = 0.6
MOST_CANDIDATES = 1_000
"""Of each kind of move."""


class InitiativeRolled(ev.Event):
    who: str
    roll: Roll

    def record(self, state: Turns[Any]) -> Turns[Any]:
        return replace(state, initiative={**state.initiative, self.who: self.roll.total})


class TurnsTaken(ev.Event):
    audience = "nobody"
    acted: tuple[str, ...]
    begun: str | None = None

    def record(self, state: Turns[Any]) -> Turns[Any]:
        return replace(state, acted=self.acted, begun=self.begun)


class RollInitiative(Own):
    dice: Expression

    @property
    def lane(self) -> str:
        return self.who

    def resolve(self, context: Context[Any]) -> None:
        context.emit(InitiativeRolled(self.who, context.evaluate(self.who, self.dice)))


class PlayAction(Step):
    """For the master, `who` is empty."""

    who: str
    move: Action

    def resolve(self, context: Context[Any]) -> None:
        # While it waited for table dice, the master may have changed the fight.
        try:
            if self.who and context.state[self.who].out:
                raise Refusal("out", say("{who} is not in the fight.", who=self.who))
            self.move.check(context.state, self.who)
        except Refusal as refusal:
            context.emit(ev.Voided(self.who, (self.move,), refusal.code))
        else:
            self.move.play(context, self.who)


class EndTurn(Step):
    who: str

    def resolve(self, context: LiveContext[Any]) -> None:
        for fighter in context.state.present():
            if context.state[fighter.name].out is None:
                context.system.review(context, fighter.name, None)
        if self.who:
            context.emit(TurnsTaken((*context.state.acted, self.who)))
            if not context.state.decided():
                effects.end_turn(context, self.who)


class TurnOrder(System[Turns[F]]):
    """Its moves are `Action`s. A subclass supplies `name`, `fighter`, `moves` and `tell`, and
    lists its own events and steps in `stored`."""

    initiative: str | None = None
    """Dice that each fighter rolls once, to act from highest to lowest. They may name stats.
    Without them, and in a tie, the order is the header's."""

    house_header = techniques.TechniqueHeader
    catalogues = MappingProxyType({"techniques": dict})
    rates = estimates.Rates(
        turn=3, points={"life": 1, "damage": 0.6, "attack": 0.4, "defence": 0.4}
    )
    """For the computer: what a usual attack, and a point of each kind, is worth."""

    def __init__(self) -> None:
        events = (Passed, InitiativeRolled, TurnsTaken, TechniqueUsed, Hurt)
        steps = (RollInitiative, PlayAction, EndTurn, Launch, Land)
        self.stored = (Turns, *events, *steps, *self.stored)
        self.moves = tuple(dict.fromkeys((*self.moves, UseTechnique, Pass)))

    def with_features(self, header: Any, state: Turns[F], linker: Any) -> Turns[F]:
        return replace(state, techniques=header.linked(linker, None))

    def house_rules(self, state: Turns[F]) -> Plain:
        return given(techniques=techniques.written(state.techniques))

    def rows(self, state: Turns[F]) -> Sequence[Row]:
        return [technique.row for technique in state.techniques.values()]

    def vocabulary(self, state: Turns[F]) -> Vocabulary:
        return {"technique": [technique.word for technique in state.techniques.values()]}

    def hits(self, context: Context[Turns[F]], who: str, targets: Sequence[str]) -> Sequence[str]:
        """Those whom a technique with damage hits. It may roll once."""
        return targets

    def advance(self, context: Context[Turns[F]]) -> bool:
        state = context.state
        if (next_ := self.waiting_for(state)) and next_[0] != state.begun:
            context.emit(TurnsTaken(state.acted, next_[0]))
            effects.start_turn(context, next_[0])
            return True
        return super().advance(context)

    def opening(self, header: Any, setup: Setup, fighters: dict[str, Any]) -> Turns[F]:
        return Turns(setup=setup, fighters=fighters)

    def open_round(self, context: Context[Turns[F]]) -> None:
        state = context.state
        context.emit(ev.RoundBegan(state.round + 1), TurnsTaken(()))
        for fighter in state.present():
            if self.initiative and fighter.name not in state.initiative:
                dice = parse(self.initiative).bind(fighter.in_formula)
                context.then(RollInitiative(fighter.name, dice))

    def waiting_for(self, state: Turns[F]) -> Sequence[str]:
        left = [fighter.name for fighter in state.present() if fighter.name not in state.acted]
        return sorted(left, key=lambda name: -state.initiative.get(name, 0))[:1]

    def check(self, state: Turns[F], who: str, post: Sequence[Move]) -> Plan:
        move, *more = post
        if more:
            raise refusals.wrong_move(say("A turn is one move.")).at(more[0])
        assert isinstance(move, Action)
        with Blame(move):
            if who and not isinstance(move, Pass) and isinstance(verb := move.form.head, Word):
                effects.must_be_free(state, who, verb, verb.name)
            move.check(state, who)
        return Plan(later=(PlayAction(who, move), EndTurn(who)))

    def check_master(self, state: Turns[F], move: Move) -> Plan:
        return self.check(state, "", [move])

    def candidates(self, state: Turns[F], who: str | None, draft: Sequence[Move]) -> Iterator[Move]:
        """Each move, with each name that its slots can hold, and numbers from 1 to 10."""
        words = vocabulary(self, state)
        for kind in () if draft else self.moves:
            if kind is UseTechnique:
                yield from _uses(state, who) if who else ()
            elif kind.master_only == (who is None):
                slots = kind.form.slots
                ways = product(*[_fillings(slot, state, words) for slot in slots])
                for way in islice(ways, MOST_CANDIDATES):
                    given = zip(slots, way, strict=True)
                    yield kind(**{slot.field: value for slot, value in given if value is not None})

    def idle_moves(self, state: Turns[F], who: str) -> Sequence[Move]:
        return [Pass()]

    def computer(self, state: Turns[F], who: str) -> Sequence[Move]:
        """The legal move that `worth` puts highest, and the first among equals."""
        ranked = sorted(self.candidates(state, who, ()), key=lambda m: -self.worth(state, who, m))
        for move in ranked:
            try:
                self.check(state, who, [move])
            except Refusal:
                continue
            return [move]
        return self.idle_moves(state, who)

    def worth(self, state: Turns[F], who: str, move: Move) -> float:
        """How much the computer wants to play a move, which may not be legal, in `rates`."""
        if not isinstance(move, UseTechnique):
            return 0 if isinstance(move, Pass) else self.rates.turn
        try:
            use = move.aimed(state, who)
            costs = effects.costs(state, use, None).items()
        except Refusal:
            return 0
        rates, damage = self.rates, state.techniques[use.row].damage
        total = estimates.worth(state, use, "use", rates)
        for target in use.targets if damage else ():
            assert damage is not None
            mean = max(
                0, round(fmean(estimates.totals(damage, formulas.values(state, use, target))))
            )
            dealt, _ = effects.after_takes(state, [use], target, mean)
            sign = -1 if state[target].side == state[who].side else 1
            total += _HIT_CHANCE * (
                sign * dealt + estimates.worth(state, use, "hit", rates, (target,), dealt)
            )
        return total - sum(cost * rates.points.get(name, rates.other) for name, cost in costs)

    def lines(self, event: ev.Event) -> Sequence[Line]:
        match event:
            case Passed(who):
                return [deed(who, say("{who} passes.", who=who))]
            case TechniqueUsed(who, name, targets) if targets == (who,):
                return [deed(who, say("{who} uses {what}", who=who, what=name))]
            case TechniqueUsed(who, name, targets):
                text = say(
                    "{who} uses {what} on {names}", who=who, what=name, names=all_of(targets)
                )
                return [deed(who, text)]
            case Hurt(who, target, damage):
                sum_ = worked(damage, self.terms, who, against=target)
                text = say("Damage to {who} · {sum}", who=target, sum=sum_)
                return [detail(text, Blow(who, target, "damage"))]
            case InitiativeRolled(who, roll):
                shown = owned(Dice(roll, who, roll, total=roll.total), who)
                text = say(
                    "Initiative of {who}: {total} ({roll})",
                    who=who,
                    total=owned(roll.total, who),
                    roll=shown,
                )
                return [Line(text)]
        return super().lines(event)


def _fillings(slot: Slot, state: Turns[Any], words: Vocabulary) -> Sequence[object]:
    """None leaves the slot out."""
    match slot:
        case Pick(kind=kind, many=many):
            fighters = [fighter.name for fighter in state.present()]
            names = fighters if kind == "fighter" else [word.name for word in words[kind]]
            return [(name,) for name in names] if many else names
        case Flag():
            return [None, True]
        case Number():
            return range(1, 11) if slot.required else [None]
    return [] if is_required(slot) else [None]


def _uses(state: Turns[Any], who: str) -> Iterator[Move]:
    for own in state.techniques.values():
        for named, amount in effects.ways(state, who, own.features or PLAIN, bool(own.damage)):
            yield UseTechnique(own.name, named, amount)
