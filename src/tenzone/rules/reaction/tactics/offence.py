"""The best stance, support and attacks against a chosen opponent."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tenzone.rules.reaction.hits import ZONE_DAMAGE
from tenzone.rules.reaction.state import Stance
from tenzone.rules.reaction.tactics.bodies import Body, Hand, Lasting
from tenzone.rules.reaction.tactics.defence import expected_guards, exposure
from tenzone.rules.reaction.tactics.repertoire import NO_ROW, Rated, Repertoire, shortlist
from tenzone.rules.reaction.tactics.worth import CACHE_SIZE, UNDEFENDED, Pool, Threat, mean, price

_ROWS = 5
"""How many rows of each kind are tried in combination."""
_LAPSE = 0.02
"""The chance given to no defence at all. So a perfect guard is still made to spend its effort."""
_LATER = 0.7
"""What is left of a gain that comes a round later."""


class Mark(NamedTuple):
    """An opponent, with the guards that the first and the second attack would meet."""

    life: int
    armour: int
    guards: tuple[Pool, Pool]
    fated: bool
    lasting: Lasting


class Swing(NamedTuple):
    """One hand's attack. `gain` is on the first mark, and `extra` is all else that it brings."""

    action: Rated
    threat: Threat
    gain: float
    extra: float


class Assault(NamedTuple):
    score: float
    gain: float
    stance: Stance
    support: Rated
    swings: tuple[Swing, ...]


class Situation(NamedTuple):
    known: Repertoire
    me: Body
    usable: int
    """How many hands reach."""
    hampered: int
    marks: tuple[Mark, ...]
    """The opponent, then others whom a sweep would take in."""
    threats: tuple[Threat, ...] = ()
    """What is expected in return."""
    backed: bool = False
    """Whether a teammate is doing damage this round."""


def threat_of(
    hand: Hand, least: int, action: Rated, support: Rated, zone: str | None, armour: int
) -> Threat:
    successes = hand.successes + action.successes + support.successes
    # Fate, which uses no action, gives up nothing for the head.
    successes -= zone == "head" and action is not NO_ROW
    bonus = hand.strength + action.damage + support.damage + (ZONE_DAMAGE[zone] if zone else 0)
    bonus -= max(0, armour - action.ignores_armour - support.ignores_armour)
    pool = (hand.dice + action.dice + support.dice, least, successes)
    damage = hand.damage
    if (scale := action.percent * support.percent) != 100 * 100:
        damage, bonus = tuple([((n + bonus) * scale // 100**2, p) for n, p in damage]), 0
    return Threat(pool, damage, bonus, zone, hand.main, action.on_hit + support.on_hit)


@lru_cache(maxsize=CACHE_SIZE)
def best_assault(situation: Situation) -> Assault | None:
    """None if nothing that leaves some effort could do the opponent any damage."""
    search = _Search(situation)
    found = list(search.assaults())
    if not any(search.wounds(assault) for assault in found):
        return None
    # A disarm alone only trades one round for another, and could do so for ever.
    useful = [
        assault
        for assault in found
        if situation.backed or any(swing.threat.zone and swing.gain for swing in assault.swings)
    ]
    return max(useful, key=lambda assault: assault.score, default=None)


@lru_cache(maxsize=CACHE_SIZE)
def safest_stance(known: Repertoire, me: Body, threats: tuple[Threat, ...]) -> Stance:
    """For a round with no attack."""

    def loss(stance: Stance) -> tuple[float, bool]:
        left = me.effort - stance.effort
        guards = expected_guards(known, me.hands, me.dodge, stance.defence, left)
        paid = price(stance.effort, me.effort)
        return exposure(threats, guards, me.life) + paid, stance is not known.neutral

    return min([known.neutral, *[s for s in known.stances if s.effort < me.effort]], key=loss)


class _Search:
    def __init__(self, situation: Situation) -> None:
        self.known, self.me, usable, hampered, self.marks, self.threats, _ = situation
        self.hands = [
            hand._replace(successes=hand.successes + hampered) if hand.main else hand
            for hand in self.me.hands[:usable]
        ]
        self.effects = [mark.lasting.by_zone() for mark in self.marks]
        self.zones: list[str | None] = ["torso", "head"]
        self.zones += [zone for zone, worth in self.effects[0].items() if zone and worth]
        self._risks: dict[tuple[int, int | None, int], float] = {}
        self._aimed: dict[tuple[int, int, Rated, Rated], list[Swing]] = {}

    def assaults(self) -> Iterator[Assault]:
        if not self.hands:
            return
        known, effort = self.known, self.me.effort
        actions = [self._actions(n) for n in range(len(self.hands))]
        if not actions[0]:
            return

        def promise(stance: Stance, support: Rated) -> float:
            found = self._with(stance, support, [actions[0][:2]])
            return max([a.score for a in found], default=_might(support) - 1e6)

        helpers = known.attack_supports if self.hands[0].main else []
        supports = shortlist(helpers, effort, _ROWS, lambda row: promise(known.neutral, row))
        for stance in shortlist(known.stances, effort, _ROWS, lambda s: promise(s, NO_ROW)):
            for support in (NO_ROW, *supports):
                yield from self._with(stance, support, actions)

    def wounds(self, assault: Assault) -> bool:
        mark = self.marks[0]
        guard = mark.guards[0] if mark.fated else UNDEFENDED
        return any(swing.threat.harm(guard, mark.life) for swing in assault.swings)

    def _actions(self, n: int) -> list[Rated]:
        def promise(row: Rated) -> float:
            swings = self._swings(n, self.known.neutral, NO_ROW, [row], self.me.effort)
            return max([score for score, _ in swings], default=_might(row) - 1e6)

        return shortlist(self.known.attacks, self.me.effort, _ROWS, promise)

    def _with(
        self, stance: Stance, support: Rated, actions: list[list[Rated]]
    ) -> Iterator[Assault]:
        left = self.me.effort - stance.effort - support.effort
        firsts = self._best(0, stance, support, actions[0], left)
        yield from (self._scored(stance, support, (first,)) for first in firsts)
        if not firsts and (cheapest := actions[0][0]).effort < left:
            # The search adds the second hand to the first, however useless that is.
            zone = None if cheapest.disarms else "torso"
            idle = threat_of(
                self.hands[0], stance.attack, cheapest, support, zone, self.marks[0].armour
            )
            firsts = [Swing(cheapest, idle, 0.0, 0.0)]
        for first in firsts:
            for every in actions[1:]:
                rows = [row for row in every if not (row.once and row.name == first.action.name)]
                for second in self._best(1, stance, NO_ROW, rows, left - first.action.effort):
                    if first.threat.zone or second.threat.zone:
                        yield self._scored(stance, support, (first, second))

    def _best(
        self, n: int, stance: Stance, support: Rated, rows: list[Rated], left: int
    ) -> list[Swing]:
        """A hand's best blow to the head or torso, its best to a limb, and its best disarm."""
        best: dict[bool | None, tuple[float, Swing]] = {}
        for score, swing in self._swings(n, stance, support, rows, left):
            zone = swing.threat.zone
            kind = None if zone is None else zone in ("torso", "head")
            if kind not in best or score > best[kind][0]:
                best[kind] = score, swing
        return [swing for _, swing in best.values()]

    def _swings(
        self, n: int, stance: Stance, support: Rated, rows: list[Rated], left: int
    ) -> Iterator[tuple[float, Swing]]:
        """Those that could achieve something, each with a score for comparing them."""
        for row in rows:
            if row.effort >= left:
                continue
            cost = price(row.effort, left)
            if row.no_dodge or row.dodge_dice:
                cost += self._risk(stance, [support, row], left) - self._risk(
                    stance, [support], left
                )
            if (swings := self._aimed.get(case := (n, stance.attack, row, support))) is None:
                swings = self._aimed[case] = list(self._by_zone(*case))
            for swing in swings:
                yield swing.gain + swing.extra - cost, swing

    def _by_zone(self, n: int, least: int, row: Rated, support: Rated) -> Iterator[Swing]:
        hand, mark = self.hands[n], self.marks[0]
        for zone in [None] if row.disarms else self.zones:
            threat = threat_of(hand, least, row, support, zone, mark.armour)
            if not (gain := self._gain(threat, 0, n)):
                continue
            extra = row.on_use
            for m in range(1, min(row.targets, len(self.marks))):
                swept = threat_of(hand, least, row, support, zone, self.marks[m].armour)
                extra += self._gain(swept, m, 0)
            if later := row.next_attack + support.next_attack:
                change = self._gain(threat.shifted(later), 0, 0) - self._gain(threat, 0, 0)
                extra += _LATER * (1 - gain) * change
            yield Swing(row, threat, gain, extra)

    def _gain(self, threat: Threat, m: int, n: int) -> float:
        mark, lasting = self.marks[m], self.effects[m][threat.zone]
        gain = threat.harm(mark.guards[n], mark.life, lasting)
        return gain or (0.0 if mark.fated else _LAPSE * threat.harm(UNDEFENDED, mark.life))

    def _risk(self, stance: Stance, used: list[Rated], left: int) -> float:
        """What the enemy's next round is worth to them, after these rows and with this effort."""
        if not self.threats:
            return 0.0
        me, dodge = self.me, self.me.dodge
        for row in used:
            dodge = None if dodge is None or row.no_dodge else dodge + row.dodge_dice
        if (risk := self._risks.get(key := (stance.defence, dodge, left))) is None:
            guards = expected_guards(self.known, me.hands, dodge, stance.defence, left)
            risk = self._risks[key] = exposure(self.threats, guards, me.life)
        return risk

    def _scored(self, stance: Stance, support: Rated, swings: tuple[Swing, ...]) -> Assault:
        used, cost, spared, extra = [support], stance.effort + support.effort, 1.0, 0.0
        extra += support.on_use
        for swing in swings:
            cost += swing.action.effort
            spared *= 1 - swing.gain
            extra += swing.extra
            if swing.action not in used:
                used.append(swing.action)
        risk = self._risk(stance, used, self.me.effort - cost)
        # An opponent who falls doesn't strike back, but the others still do.
        returned = risk * (spared if len(self.marks) == 1 else (1 + spared) / 2)
        score = 1 - spared + extra - returned - price(cost, self.me.effort)
        return Assault(score, 1 - spared, stance, support, swings)


def _might(row: Rated) -> float:
    """Ranks rows that achieve nothing alone, and may do together."""
    return row.damage + row.ignores_armour + mean((row.dice, 7, row.successes))
