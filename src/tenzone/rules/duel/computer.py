"""The computer's choice, for its own seat or a person's. It never sees the other's action."""

from tenzone.core.move import Move
from tenzone.core.scene import Scene
from tenzone.core.sums import Term, add_up
from tenzone.dice import Die
from tenzone.rules.duel import arithmetic, moves
from tenzone.rules.duel.brains import INSTINCT
from tenzone.rules.duel.choosing import RollAction, Seat
from tenzone.rules.duel.events import Chose
from tenzone.rules.duel.state import Choice, Decision, Duellist, DuelState

ACTIONS = ("attack", "defend", "rest", "flee")
_MOVES = (moves.Attack, moves.Defend, moves.Rest, moves.Flee, moves.Heal)
_CONDITIONS = ("strong", "wounded", "dying")


class Decide(Seat):
    def resolve(self, scene: Scene[DuelState]) -> None:
        me, enemy = scene.state[self.who], scene.state.opponent(self.who)
        if me.ai is None:
            return
        if me.breath <= 0:
            choice = Choice("rest", Decision())
        else:
            choice = (_simple if me.brain == "simple" else _full)(scene, me, me.ai, enemy)
        scene.emit(Chose(self.who, choice))
        scene.then(RollAction(self.who))


def _simple(scene: Scene[DuelState], me: Duellist, profile: str, enemy: Duellist) -> Choice:
    (die,) = scene.roll(me.name, [Die(arithmetic.DECIDING_DIE)])
    condition = _CONDITIONS[arithmetic.condition(me.life, me.max_life)]
    total = add_up(
        Term(die.value, "d10"),
        Term(INSTINCT[profile], "instinct"),
        Term(arithmetic.condition_bonus(me.life, me.max_life), condition),
        Term(arithmetic.life_bonus(me.life, me.max_life, enemy.life, enemy.max_life), "ahead"),
        floor=None,
    )
    return Choice(ACTIONS[arithmetic.simple_action(total.total)], Decision(total))


def _full(scene: Scene[DuelState], me: Duellist, profile: str, enemy: Duellist) -> Choice:
    cell = arithmetic.situation(
        arithmetic.condition(me.life, me.max_life),
        arithmetic.condition(enemy.life, enemy.max_life),
        arithmetic.wind(me.breath),
    )
    weights = scene.state.brains[profile][cell]
    (die,) = scene.roll(me.name, [Die(sum(weights))])
    action = ACTIONS[arithmetic.weighted_action(die.value, weights)]
    return Choice(action, Decision(die=die, weights=weights))


def stand_in(state: DuelState, who: str) -> tuple[Move, ...]:
    """A person's next post in a simulation: an action, or a verdict on the open roll."""
    me, enemy, fate = state[who], state.opponent(who), state.fate_left(who)
    if choice := state.choices.get(who):
        throw = choice.throws[-1]
        breath = me.breath - state.breath_cost(choice)
        again = arithmetic.stand_in_rerolls(throw.total, throw.sides, breath, fate)
        return (moves.Reroll() if again else moves.Keep(),)
    action = arithmetic.stand_in_action(
        arithmetic.condition(me.life, me.max_life),
        arithmetic.condition(enemy.life, enemy.max_life),
        arithmetic.stand_in_is_winded(me.breath, me.max_breath, max(me.weapon, me.skill)),
        enemy.breath,
        fate,
    )
    return (_MOVES[action](),)
