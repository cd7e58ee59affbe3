"""Whole duels in machine code. They roll the dice that the referee would, in the same order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenzone.lab.duel import kernel_cache, kernel_dice
from tenzone.lab.duel.kernel_cache import compiled, inlined, share
from tenzone.lab.duel.kernel_dice import Stream, roll, roll_exploding, stream_of
from tenzone.rules.duel import arithmetic as rules
from tenzone.rules.duel.arithmetic import ATTACK, DEFEND, FLEE, HEAL, REST, STANDING

share(rules)

Table = NDArray[np.int64]

STAND_IN, SIMPLE_BRAIN, FULL_BRAIN = range(3)
UNCHOSEN = -1


class Sheet(NamedTuple):
    """What a fight never changes. `shield` is 0 if there is none."""

    seat: int
    player: int
    instinct: int
    weapon: int
    armour: int
    shield: int
    skill: int
    max_life: int
    max_breath: int
    pays_by_face: bool


class Points(NamedTuple):
    life: int
    breath: int
    fate: int


class Play(NamedTuple):
    """An action with its roll. `sides` is the sum of the dice's sides while it may be rerolled,
    and otherwise 0."""

    action: int
    total: int
    cost: int
    sides: int


class Seat(NamedTuple):
    sheet: Sheet
    points: Points
    play: Play


class Duel(NamedTuple):
    """A position in an open round, with the rounds and stand-ins' posts left until a stalemate."""

    first: Seat
    second: Seat
    rounds: int
    posts: int


class End(NamedTuple):
    further_rounds: int
    """After the position's own."""
    exits: tuple[int, int]
    points: tuple[Points, Points]


@inlined
def _throw(stream: Stream, me: Sheet, action: int) -> tuple[Stream, Play]:
    """Any action but a healing."""
    main_die = me.weapon * (action == ATTACK) + me.armour * (action == DEFEND)
    shield_die = me.shield * (action == DEFEND)
    stream, main = roll(stream, main_die)
    stream, shield = roll(stream, shield_die)
    stream, skill = roll_exploding(stream, me.skill)
    paid = rules.die_cost(skill, me.skill, me.pays_by_face)
    cost = rules.breath_cost(action, max(main, paid), min(main, shield or main, paid))
    sides = main_die + shield_die + me.skill if main_die else 0
    return stream, Play(action, main + shield + skill, cost, sides)


@inlined
def _computer(
    stream: Stream, brains: Table, me: Sheet, mine: Points, enemy: Sheet, theirs: Points
) -> tuple[Stream, Play]:
    if mine.breath <= 0:
        action = REST
    elif me.player == SIMPLE_BRAIN:
        stream, face = roll(stream, rules.DECIDING_DIE)
        bonus = rules.condition_bonus(mine.life, me.max_life)
        bonus += rules.life_bonus(mine.life, me.max_life, theirs.life, enemy.max_life)
        action = rules.simple_action(face + me.instinct + bonus)
    else:
        cell = rules.situation(
            rules.condition(mine.life, me.max_life),
            rules.condition(theirs.life, enemy.max_life),
            rules.wind(mine.breath),
        )
        row = brains[me.seat, cell]
        stream, face = roll(stream, row[0] + row[1] + row[2] + row[3])
        action = rules.weighted_action(face, (row[0], row[1], row[2], row[3]))
    return _throw(stream, me, action)


@inlined
def _stand_in(
    stream: Stream, play: Play, me: Sheet, mine: Points, enemy: Sheet, theirs: Points
) -> tuple[Stream, Play, Points, int]:
    """Carries `play` on until it is final. The last result is how many posts that took."""
    life, breath, fate = mine
    posts = 0
    if play.action == UNCHOSEN:
        posts += 1
        action = rules.stand_in_action(
            rules.condition(life, me.max_life),
            rules.condition(theirs.life, enemy.max_life),
            rules.stand_in_is_winded(breath, me.max_breath, max(me.weapon, me.skill)),
            theirs.breath,
            fate,
        )
        if action == HEAL:
            stream, one = roll(stream, rules.HEALING_DIE)
            stream, other = roll(stream, rules.HEALING_DIE)
            play = Play(HEAL, one + other, 0, 0)
        else:
            stream, play = _throw(stream, me, action)
    while play.sides and fate:
        posts += 1
        if not rules.stand_in_rerolls(play.total, play.sides, breath - play.cost, fate):
            break
        fate -= 1
        stream, play = _throw(stream, me, play.action)
    return stream, play, Points(life, breath, fate), posts


@inlined
def _exchange(me: Sheet, mine: Points, play: Play, answer: Play) -> Points:
    """Multiplying by a test, where an `if` would do, leaves the processor nothing to guess."""
    life, breath, fate = mine
    breath += rules.recovery(play.total, breath, me.max_breath) * (play.action == REST) - play.cost
    if play.action == HEAL:
        life += rules.recovery(play.total, life, me.max_life)
        fate = max(0, fate - 1)
    blow, guard = answer.total * (answer.action == ATTACK), play.total * (play.action == DEFEND)
    return Points(life - rules.damage(blow, guard), breath, fate)


@inlined
def _flight(mine: Points, play: Play) -> tuple[int, Points]:
    if play.action != FLEE:
        return STANDING, mine
    life = mine.life - rules.damage(rules.FLIGHT_TOLL, play.total)
    return rules.exit_after_flight(life), Points(life, mine.breath, mine.fate)


@inlined
def _fight(duel: Duel, brains: Table, stream: Stream) -> End:
    a, a_has, a_play = duel.first
    b, b_has, b_play = duel.second
    a_exit = b_exit = STANDING
    rounds = posts = 0
    while True:
        # People post before any computer decides.
        if a.player == STAND_IN:
            stream, a_play, a_has, made = _stand_in(stream, a_play, a, a_has, b, b_has)
            posts += made
        if b.player == STAND_IN:
            stream, b_play, b_has, made = _stand_in(stream, b_play, b, b_has, a, a_has)
            posts += made
        if posts > duel.posts:
            break
        if a_play.action == UNCHOSEN:
            stream, a_play = _computer(stream, brains, a, a_has, b, b_has)
        if b_play.action == UNCHOSEN:
            stream, b_play = _computer(stream, brains, b, b_has, a, a_has)
        if a_play.action == FLEE or b_play.action == FLEE:
            a_exit, a_has = _flight(a_has, a_play)
            b_exit, b_has = _flight(b_has, b_play)
            break
        a_has, b_has = _exchange(a, a_has, a_play, b_play), _exchange(b, b_has, b_play, a_play)
        a_exit = rules.exit_after_exchange(a_has.life, a_has.breath)
        b_exit = rules.exit_after_exchange(b_has.life, b_has.breath)
        if a_exit or b_exit or rounds >= duel.rounds:
            break
        rounds += 1
        a_play = b_play = Play(UNCHOSEN, 0, 0, 0)
    return End(rounds, (a_exit, b_exit), (a_has, b_has))


@compiled(rules, kernel_dice, kernel_cache)
def play(
    duel: Duel, brains: Table, seed: np.uint64, first: np.uint64, count: int, counts: Table
) -> tuple[Points, Points]:
    """Adds each fight to `counts[further rounds, first's exit, second's exit]`, and returns the
    points that the last one ended with. `brains` is indexed by seat, situation and action."""
    points = duel.first.points, duel.second.points
    for n in range(count):
        rounds, exits, points = _fight(duel, brains, stream_of(seed, first + np.uint64(n)))
        counts[rounds, exits[0], exits[1]] += 1
    return points
