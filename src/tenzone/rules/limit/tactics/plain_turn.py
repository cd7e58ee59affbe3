"""A turn without effects. Each choice weighs life against chakra, by a forecast of the fight that
gives chakra a price in points of life."""

from collections.abc import Iterator, Sequence
from math import fsum
from operator import attrgetter
from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.limit import moves
from tenzone.rules.limit.state import TOP_LIMIT, Effect, LimitState, Ninja, Technique, Threat
from tenzone.rules.limit.tactics.attacking import Volley, best_volley
from tenzone.rules.limit.tactics.defending import Answer, answers, steady_guard, strongest_guard
from tenzone.rules.limit.tactics.forecast import Contender, Outlook, outlook
from tenzone.rules.limit.tactics.repertoire import Repertoire, coarse, repertoire
from tenzone.rules.limit.techniques import effect_of
from tenzone.sdk import Move, replace

_PACES = attrgetter("speed"), attrgetter("dexterity")


class Foe(NamedTuple):
    """`guard` is what they can keep up, and `best_guard` what they can manage once."""

    ninja: Ninja
    repertoire: Repertoire
    guard: float
    best_guard: float


class Defended(NamedTuple):
    """A turn up to its active phase, and the ninja after it. `doomed`: no roll can save them."""

    written: list[Move]
    after: Ninja
    doomed: bool
    state: LimitState | None = None
    """The fight after it, for a turn with effects."""


class PlainTurn:
    def __init__(self, state: LimitState, who: str, barred: frozenset[str]) -> None:
        self.state, self.me, self.barred = state, state[who], barred
        self.mine = repertoire(state, self.me, barred)
        self.limit = self.me.next_limit
        self.allies = state.allies(who)
        self.foes = {enemy.name: self._sized_up(enemy) for enemy in state.enemies(who)}
        self.waiting: dict[str, list[Threat]] = {}
        for threat in state.threats:
            self.waiting.setdefault(threat.target, []).append(threat)
        self.aimed = {name: [t.power for t in self.waiting.get(name, ())] for name in self.foes}
        self.foe = self._target()
        self._allies_life = sum([ally.life for ally in self.allies])
        life = sum([foe.ninja.life for foe in self.foes.values()]) // (len(self.allies) + 1)
        foe = self.foe.ninja
        self._rival = Contender(
            self.foe.repertoire, foe.next_limit, coarse(life, 3), coarse(foe.chakra, 3)
        )

    def write(self) -> list[Move]:
        ahead = self._outlook(self.me)
        defence = self._survive(self.waiting.get(self.me.name, []), ahead)
        if self.allies and self.state.options.intercept and defence.after.life > 0:
            defence = self._rescue(ahead) or defence
        active = [] if defence.doomed else list(self._active(defence))
        return [*defence.written, *active] or [moves.Pass()]

    def _sized_up(self, enemy: Ninja) -> Foe:
        theirs = repertoire(self.state, enemy)
        limit = enemy.limit if enemy.name in self.state.played else enemy.next_limit
        best = strongest_guard(theirs, limit, min(enemy.chakra, theirs.dearest_guard))
        return Foe(enemy, theirs, steady_guard(theirs, limit, enemy.chakra), best)

    def _target(self) -> Foe:
        """Whoever can be felled soonest, of those who may yet survive what waits for them."""
        if len(self.foes) == 1:
            return next(iter(self.foes.values()))

        def rank(foe: Foe) -> tuple[bool, float]:
            worth = best_volley(self.mine, foe.guard, self.limit, self.me.chakra, 0).worth
            return self._falls(foe), max(1, self._left(foe, foe.guard)) / (worth + 1e-9)

        return min(self.foes.values(), key=rank)

    def _left(self, foe: Foe, guard: float) -> float:
        return foe.ninja.life - fsum([p - guard for p in self.aimed[foe.ninja.name] if p > guard])

    def _falls(self, foe: Foe) -> bool:
        return self._left(foe, foe.best_guard) <= 0

    def _outlook(self, me: Ninja) -> Outlook:
        """A melee is forecast as a duel, with each side's life shared among the other's members."""
        life = max(1, min((me.life + self._allies_life) // len(self.foes), me.life))
        return outlook(Contender(self.mine, self.limit, coarse(life, 3), me.chakra), self._rival)

    def _survive(self, threats: Sequence[Threat], ahead: Outlook) -> Defended:
        """The defence at the forecast's price, unless it takes another price to stay up."""
        tried = [self._defence(threats, ahead)]
        if tried[0].after.life > 0:
            return tried[0]
        for price in (ahead.price / 2, ahead.price / 4, 0, 0.5, 1, 2, 4):
            if tried[-1].after.life > 0:
                break
            tried.append(self._defence(threats, Outlook(price, 0)))
        return max(tried, key=lambda defence: defence.after.life)

    def _defence(self, threats: Sequence[Threat], ahead: Outlook) -> Defended:
        residual = sum(map(self.state.is_residual, threats))
        me, early = self._answered(self.me, self.mine, threats[:residual], ahead.price)
        me, drops = self._kept_up(me, ahead)
        me, late = self._answered(me, self.mine, threats[residual:], ahead.price)
        doomed = me.life <= 0 and not self.mine.is_rough
        doomed = doomed and all(a.guard.lucky == a.guard.power for a in (*early, *late))
        return Defended([*_tags(early), *drops, *_tags(late)], me, doomed)

    def _answered(
        self, ninja: Ninja, own: Repertoire, threats: Sequence[Threat], price: float
    ) -> tuple[Ninja, list[Answer]]:
        if not threats:
            return ninja, []
        each = self.state.options.defence_power == "each"
        found = answers(own, threats, ninja.limit, ninja.chakra, price, each)
        chakra, damages = ninja.chakra, []
        for guard, _, damage, _ in found:
            chakra -= guard.cost
            damages.append(damage)
            for quote in guard.quotes:
                ninja = using(ninja, self.state.techniques[quote.name])
        return replace(ninja, life=ninja.life - round(fsum(damages)), chakra=chakra), found

    def _kept_up(self, me: Ninja, ahead: Outlook) -> tuple[Ninja, list[Move]]:
        """The ninja after the upkeep, and the tags that drop what is not worth paying for."""
        me = replace(me, limit=self.limit)
        drops: list[Move] = []
        for effect in me.effects:
            if effect.upkeep:
                without = replace(me, effects=tuple([e for e in me.effects if e != effect]))
                edge = self._edge(me, without, effect, self._without_stalling(without, ahead))
                if effect.upkeep <= me.chakra and edge > 0:
                    me = replace(me, chakra=me.chakra - effect.upkeep)
                else:
                    me = without
                    drops.append(moves.Drop(effect.technique))
        return me, drops

    def _rescue(self, ahead: Outlook) -> Defended | None:
        """An interception that keeps an ally up, and that the ninja survives."""
        for ally in self.allies:
            threats = self.waiting.get(ally.name, [])
            if ally.summoned or sum([threat.power for threat in threats]) < ally.life:
                continue
            if not self._stands(ally, threats) and self._stands(ally, threats[1:]):
                # The hits of one attack are equal, so only its place tells the oldest.
                oldest = self.state.threats.index(threats[0])
                queue = enumerate(self.state.threats)
                own = [
                    threat for n, threat in queue if n == oldest or threat.target == self.me.name
                ]
                defence = self._survive(own, ahead)
                if defence.after.life > 0:
                    return defence._replace(written=[moves.Intercept(ally.name), *defence.written])
        return None

    def _stands(self, ally: Ninja, threats: Sequence[Threat]) -> bool:
        before_upkeep = not threats or self.state.is_residual(threats[0])
        if not before_upkeep and ally.name not in self.state.played:
            ally = replace(ally, limit=ally.next_limit)
        return self._answered(ally, repertoire(self.state, ally), threats, 0)[0].life > 0

    def _without_stalling(self, me: Ninja, ahead: Outlook) -> Outlook:
        """Once the Limit has stopped rising and nobody gets hurt, there is nothing to save for."""
        calm = self.limit == TOP_LIMIT and me.life == self.me.life
        if calm and not self._volley(me, self.limit, ahead.price)[0].damage:
            return ahead._replace(price=0)
        return ahead

    def _active(self, defence: Defended) -> Iterator[Move]:
        me = defence.after
        ahead = self._without_stalling(me, self._outlook(me))
        volley, value = self._volley(me, self.limit, ahead.price)
        boost = None
        for support in self.mine.boosts:
            room = self.limit - support.limit_in(self.limit)
            if room < 0 or support.cost > me.chakra or me.effect(support.name):
                continue
            boosted = using(replace(me, chakra=me.chakra - support.cost), support)
            rest, total = self._volley(boosted, room, ahead.price)
            if (effect := boosted.effects[-1]).lasts != "turn" and effect.upkeep <= boosted.chakra:
                total += max(
                    0, self._edge(boosted, me, effect, ahead._replace(turns=ahead.turns - 1))
                )
            total -= ahead.price * support.cost
            # A technique of Limit `all` can't share the phase.
            alone = any(strike.quotes[0].name in self.mine.whole for strike in rest.strikes)
            if total > value and not alone:
                boost, volley, value = support, rest, total
        if boost:
            yield moves.Use((sdk.Quote(boost.name),))
        foe = self.foe
        for strike in volley.strikes:
            if len(self.foes) > 1 and self._falls(foe):
                foe = self._target()
            self.aimed[foe.ninja.name] += [int(strike.power)] * strike.hits
            yield moves.Attack(strike.quotes, foe.ninja.name)

    def _volley(self, me: Ninja, limit: int, price: float) -> tuple[Volley, float]:
        """The best attacks, and their worth less their chakra."""
        mine = repertoire(self.state, me, self.barred) if self.mine.is_rough else self.mine
        volley = best_volley(mine, self.foe.guard, limit, me.chakra, price)
        return volley, volley.worth - price * volley.cost

    def _edge(self, me: Ninja, without: Ninja, effect: Effect, ahead: Outlook) -> float:
        """What a lasting effect is worth over the turns ahead, less its upkeep.

        It may raise powers. It may also put the ninja ahead of the foe, which gains one turn.
        """
        if ahead.turns < 1 or (effect.speed <= 0 and effect.dexterity <= 0):
            return 0
        limit = min(TOP_LIMIT, self.limit + ahead.turns // 2)
        turn = self._volley(me, limit, ahead.price)[1]
        gain = turn - self._volley(replace(without, chakra=me.chakra), limit, ahead.price)[1]
        lead = self._leads(me) - self._leads(without)
        return lead * turn + ahead.turns * (gain - ahead.price * effect.upkeep)

    def _leads(self, me: Ninja) -> bool:
        """Whether the ninja's side would go before the foe's in the next round."""
        foe = self.foe.ninja
        ours = [me, *self.allies]
        theirs = [other.ninja for other in self.foes.values() if other.ninja.side == foe.side]
        for pace in _PACES:
            if lead := len(theirs) * sum(map(pace, ours)) - len(ours) * sum(map(pace, theirs)):
                return bool(lead > 0)
        return foe.name not in self.state.played


def using(ninja: Ninja, technique: Technique) -> Ninja:
    effect = effect_of(technique)
    if effect is None or ninja.effect(technique.name):
        return ninja
    return replace(ninja, effects=(*ninja.effects, effect))


def _tags(found: Sequence[Answer]) -> list[Move]:
    """Attacks that are taken in a row share a tag."""
    tags: list[Move] = []
    for guard, times, _, _ in found:
        if guard.quotes:
            tags.append(moves.Defend(guard.quotes, times))
        elif tags and isinstance(last := tags[-1], moves.Take):
            tags[-1] = moves.Take(last.times + times)
        else:
            tags.append(moves.Take(times))
    return tags
