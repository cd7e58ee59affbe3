"""A person's secret choice: what is legal, its dice, and the rerolls."""

from collections.abc import Iterator, Sequence

from tenzone.core import refusals as common
from tenzone.core import targets
from tenzone.core.move import Move
from tenzone.core.refusal import Blame
from tenzone.core.scene import Scene
from tenzone.core.step import Act, Own, Plan, Step
from tenzone.core.value import replace
from tenzone.dice import Die
from tenzone.rules.duel import events as ev
from tenzone.rules.duel import moves, refusals
from tenzone.rules.duel.arithmetic import HEALING_DIE
from tenzone.rules.duel.state import REROLLED, Choice, Duellist, DuelState, Throw


class Seat(Own):
    """Each seat has a lane of its own, so that one can move while the other owes dice."""

    @property
    def lane(self) -> str:
        return self.who


def dice_for(fighter: Duellist, action: str) -> list[tuple[str, Die]]:
    skill = ("skill", Die(fighter.skill, explodes=True))
    if action == "attack":
        return [("weapon", Die(fighter.weapon)), skill]
    if action == "defend":
        shield = [("shield", Die(fighter.shield))] if fighter.shield else []
        return [("armour", Die(fighter.armour)), *shield, skill]
    return [("healing", Die(HEALING_DIE))] * 2 if action == "heal" else [skill]


class Choose(Seat):
    action: str

    def resolve(self, scene: Scene[DuelState]) -> None:
        scene.emit(ev.Chose(self.who, Choice(self.action)))
        scene.then(RollAction(self.who))


class RollAction(Seat):
    def resolve(self, scene: Scene[DuelState]) -> None:
        choice = scene.state.choices[self.who]
        keys, dice = zip(*dice_for(scene.state[self.who], choice.action), strict=True)
        rolled = scene.roll(self.who, dice)
        throw = Throw(rolled, keys, sum([die.value for die in rolled]))
        scene.emit(ev.Threw(self.who, replace(choice, throws=(*choice.throws, throw))))


class Reroll(Act):
    @property
    def lane(self) -> str:
        return self.who

    def resolve(self, scene: Scene[DuelState]) -> None:
        if not scene.state.may_reroll(self.who):
            raise refusals.no_fate(self.move)
        choice = scene.state.choices[self.who]
        scene.emit(ev.Rerolled(self.who, replace(choice, rerolls=choice.rerolls + 1)))
        scene.then(RollAction(self.who))


class Keep(Seat):
    def resolve(self, scene: Scene[DuelState]) -> None:
        if scene.state.may_reroll(self.who):
            scene.emit(ev.Kept(self.who, replace(scene.state.choices[self.who], kept=True)))


def waiting_for(state: DuelState) -> list[str]:
    return [
        name
        for name, fighter in state.fighters.items()
        if fighter.is_person and (name not in state.choices or state.may_reroll(name))
    ]


def check(state: DuelState, who: str, post: Sequence[Move]) -> Plan:
    if not state[who].is_person:
        raise common.played_by_nobody(who).at(post[0])
    choice = state.choices.get(who)
    queued = [step for step in state.queue if step.lane == who]
    action = choice.action if choice else None
    kept = bool(choice and choice.kept) or any(isinstance(step, Keep) for step in queued)
    fate = state.fate_left(who) - sum(isinstance(step, Reroll) for step in queued)
    awaited = who in waiting_for(state) or state.owes(who)
    steps: list[Step] = []
    for move in post:
        with Blame(move):
            if isinstance(move, moves.Keep):
                steps += [Keep(who)] if action in REROLLED and not kept else []
                kept = kept or action in REROLLED
            elif not awaited:
                raise refusals.already_chosen(who)
            elif isinstance(move, moves.Action):
                if action is not None:
                    raise common.dice_first(who) if state.owes(who) else refusals.one_action()
                _check_action(state, who, move)
                action = move.name
                steps.append(Choose(who, action))
            elif action not in REROLLED or kept:
                raise refusals.nothing_to_reroll()
            elif fate <= 0:
                raise refusals.no_fate(move)
            else:
                fate -= 1
                steps.append(Reroll(who, move))
    return Plan(later=tuple(steps))


def _check_action(state: DuelState, who: str, move: moves.Action) -> None:
    fighter = state[who]
    if isinstance(move, moves.Attack):
        targets.enemy(state, who, move.target)
    if move.name in REROLLED and fighter.breath <= 0:
        raise refusals.no_breath(who, move, fighter.breath)
    if isinstance(move, moves.Heal) and fighter.fate <= 0:
        raise refusals.no_fate(move)


def price(state: DuelState, who: str, post: Sequence[Move]) -> dict[str, int]:
    return {"fate": sum(isinstance(move, moves.Heal | moves.Reroll) for move in post)}


def idle_moves(state: DuelState, who: str) -> tuple[Move, ...]:
    return (moves.Keep(),) if who in state.choices else (moves.Rest(),)


def candidates(state: DuelState, who: str | None, draft: Sequence[Move]) -> Iterator[Move]:
    if who is None or any(isinstance(move, moves.Keep) for move in draft):
        return
    chosen = [move.name for move in draft if isinstance(move, moves.Action)]
    if who not in state.choices and not chosen:
        yield from (moves.Attack(), moves.Defend(), moves.Rest(), moves.Heal(), moves.Flee())
    elif state.may_reroll(who) or (state[who].fate and chosen and chosen[0] in REROLLED):
        yield from (moves.Keep(), moves.Reroll())
