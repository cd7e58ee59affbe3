"""The computer's play. Every choice is weighed in wounds, by the estimates of `forecast`."""

from tenzone.rules.wounds import judging, moves, prices, techniques
from tenzone.rules.wounds.forecast import VITALITY, outlook
from tenzone.rules.wounds.repertoire import Choice, Repertoire
from tenzone.rules.wounds.state import EXHAUSTED, MOST_WOUNDS, Blow, Ninja, WoundsState
from tenzone.sdk import Move

_RECOVERIES_KEPT = 2
"""Pushing and gathering leave enough vitality for this many."""
_PATIENCE = 1.05
"""How much better than attacking now it must be to prepare, since the fight may end first."""
_MOST_PREPARED = 3
"""How many attacks it gathers chakra for."""
_NINDO_KEPT = 5
"""For soaking, where a point does more than in an attack."""
_EXPOSED = 3
"""In vitality, the risk of each enemy who would act while one is stunned."""
_HELD = 4
"""In vitality, a held action."""


class _Budget:
    """A post in the making, and what its ninja will have left after it."""

    def __init__(self, state: WoundsState, ninja: Ninja) -> None:
        self.post: list[Move] = []
        self.vitality, self.chakra, self.nindo = ninja.vitality, ninja.chakra, ninja.nindo
        self.pushed = ninja.pushed
        self._state, self._ninja = state, ninja
        # Being winded hampers nothing. The next level costs actions, and the one after, life.
        self._may_draw = ninja.fatigue + 1 < EXHAUSTED and not ninja.doomed
        if ninja.conditions:
            self._may_draw &= self.may(moves.Draw())

    def may(self, move: Move) -> bool:
        """Whether no condition forbids it."""
        ninja = self._ninja
        return not (ninja.conditions and techniques.hindrance(self._state, ninja.name, move))

    def rehearse(self) -> WoundsState:
        """The state after the post so far. A technique may have changed anything."""
        state = judging.after_turn(self._state, self._ninja.name, self.post)
        ninja = state[self._ninja.name]
        self.vitality, self.chakra, self.nindo = ninja.vitality, ninja.chakra, ninja.nindo
        self.pushed = ninja.pushed
        self._may_draw &= ninja.fatigue + 1 < EXHAUSTED
        return state

    def pay(self, move: Move, cost: int) -> bool:
        """Add the move if it can be paid for, if need be by a draw that does no harm."""
        if not self.may(move):
            return False
        if cost > self.vitality:
            reserve = self._state.reserve(self._ninja.name)
            if not (self._may_draw and self.vitality < reserve and cost <= self.vitality + reserve):
                return False
            self.post.append(moves.Draw())
            self.vitality += reserve
            self._may_draw = False
        self.post.append(move)
        self.vitality -= cost
        return True

    @property
    def spare(self) -> int:
        """The vitality that is not kept for shaking off stuns. An extra survives none."""
        ninja = self._ninja
        kept = 0 if ninja.extra or ninja.doomed else _RECOVERIES_KEPT * prices.recovery(ninja)
        drawn = self._state.reserve(ninja.name) if self._may_draw else 0
        return max(0, self.vitality - max(0, kept - drawn))


def post(state: WoundsState, who: str) -> list[Move]:
    """The answer to a hit, or a turn, but never both: the turn is chosen once the hit is known.

    So a turn that a person posted along with an earlier answer stands.
    """
    ninja = state.fighters[who]
    budget = _Budget(state, ninja)
    if state.blow:
        _answer(state, ninja, state.blow, budget)
    else:
        _take_turn(state, ninja, budget)
    return budget.post


def _answer(state: WoundsState, ninja: Ninja, blow: Blow, budget: _Budget) -> None:
    soaks = ninja.nindo >= prices.SOAK_NINDO and budget.may(moves.Soak())
    if soaks:
        budget.post.append(moves.Soak())
    cleared = soaks and state.options.soak_clears_stun and blow.wounds == 1
    if not (ninja.stunned or cleared):
        cost = prices.endure(blow)
        if ninja.extra or cost <= _stun_costs(state, ninja, blow.wounds - soaks):
            budget.pay(moves.Endure(), cost)
    if not budget.post:
        budget.post.append(moves.Accept())


def _stun_costs(state: WoundsState, ninja: Ninja, wounds: int) -> int:
    """In vitality. Past the third wound the table may stun anyway, so avoiding it is worthless."""
    if ninja.wounds + wounds > MOST_WOUNDS:
        return 0
    assert state.turn is not None
    order = list(state.fighters)
    now = order.index(state.turn.who)
    ahead = order[now + 1 :] + order[: now + 1]
    before = [state[name] for name in ahead[: ahead.index(ninja.name)]]
    exposed = sum(f.out is None and f.side != ninja.side and not f.incapacitated for f in before)
    lost = ninja.chakra + _HELD * (ninja.held_since is not None)
    return prices.recovery(ninja) + wounds + lost + _EXPOSED * exposed


def _take_turn(state: WoundsState, ninja: Ninja, budget: _Budget) -> None:
    if ninja.stunned and (
        ninja.incapacitated or not budget.pay(moves.Recover(pay=True), prices.recovery(ninja))
    ):
        if ninja.incapacitated or not state.options.stunned_may_act:
            # If the roll keeps the action, the computer is asked again.
            budget.post.append(moves.Recover() if budget.may(moves.Recover()) else moves.Pass())
            return
    elif ninja.fatigue == EXHAUSTED:
        budget.pay(moves.Breathe(), state.reserve(ninja.name))
    enemies = state.enemies(ninja.name)
    target = _target(state, ninja, enemies)
    if state.holds_action(ninja.name):
        _act(state, ninja, target, budget, may_prepare=False)
        if (target.extra or target.incapacitated) and enemies[1:]:
            target = _target(state, ninja, [enemy for enemy in enemies if enemy is not target])
        _act(state, ninja, target, budget, may_prepare=False)
    else:
        _act(state, ninja, target, budget, may_prepare=True)


def _act(
    state: WoundsState, ninja: Ninja, target: Ninja, budget: _Budget, may_prepare: bool
) -> None:
    """Add one action to the post."""
    attacks = budget.may(moves.Attack())
    if state.techniques:
        state = budget.rehearse()
        ninja = state[ninja.name]
        if _by_technique(state, ninja, target, budget, may_prepare):
            return
    if may_prepare and _prepare(state, ninja, target, budget):
        return
    if attacks:
        _attack(state, ninja, target, budget)
    else:
        holds = may_prepare and budget.may(moves.Hold())
        budget.post.append(moves.Hold() if holds else moves.Pass())


def _by_technique(
    state: WoundsState, ninja: Ninja, target: Ninja, budget: _Budget, may_prepare: bool
) -> bool:
    """Use a technique, or gather chakra for some, if that does more than attacking."""
    options, spare = state.options, budget.spare
    usual = outlook(options, ninja, target, budget.pushed).harm
    accelerations = min(budget.chakra, options.max_accelerations)
    attack = outlook(options, ninja, target, budget.pushed, accelerations).harm
    attack = max(usual, attack - accelerations * VITALITY) * budget.may(moves.Attack())
    repertoire = Repertoire(state, ninja.name, target)
    ready, later = repertoire.choices(spare)
    choices = [choice for choice in ready if budget.may(choice.move)]
    best = max(choices, key=lambda choice: choice.worth, default=None)
    now = max(attack, best.worth if best else 0)
    if may_prepare and not ninja.doomed:
        amount = _to_gather(state, ninja, later, now, spare)
        if amount and budget.pay(moves.Gather(amount), amount):
            return True
    if best is None or best.worth <= attack:
        return False
    points = (spare - best.costs.get("vitality", 0)) // prices.push(1)
    if (points := min(points, ninja.wounds - budget.pushed)) > 0:
        pushed = repertoire.worth(best.use, best.costs, budget.pushed + points)
        pays_off = pushed - best.worth > prices.push(points) * VITALITY
        # A cost may be a formula of the vitality that the push spends.
        if pays_off and not any(cost.names for cost in best.use.features.costs.values()):
            budget.pay(moves.Push(points), prices.push(points))
    budget.post.append(best.move)
    return True


def _to_gather(
    state: WoundsState, ninja: Ninja, later: list[Choice], now: float, spare: int
) -> int:
    """The chakra for the best few techniques, if they repay a turn that is worth `now`."""
    ranked: dict[str, Choice] = {}
    for choice in sorted(later, key=lambda choice: -choice.worth):
        if choice.costs.get("chakra") and choice.worth > now:
            ranked.setdefault(choice.use.row, choice)
    # Only plain damage is as good the second time.
    plan = [
        choice
        for choice in ranked.values()
        for _ in range(_MOST_PREPARED if _is_repeatable(ninja, choice) else 1)
    ]
    keeps, kept, worth, chakra, vitality, amount = _keeps(state, ninja), 1.0, 0.0, 0, 0, 0
    for choice in plan[:_MOST_PREPARED]:
        chakra += choice.costs["chakra"]
        vitality += choice.costs.get("vitality", 0)
        if chakra - ninja.chakra + vitality > spare:
            break
        kept *= keeps
        worth += kept * (choice.worth - now)
        if worth > now * _PATIENCE:
            amount = max(0, chakra - ninja.chakra)
    return amount


def _is_repeatable(ninja: Ninja, choice: Choice) -> bool:
    features = choice.use.features
    limited = features.cooldown or features.uses or choice.use.row in ninja.stock
    return not (limited or features.effects)


def _keeps(state: WoundsState, ninja: Ninja) -> float:
    """The chance of no stun before the next turn, if the enemy shares out its attacks."""
    keeps, allies = 1.0, len(state.allies(ninja.name))
    for enemy in state.enemies(ninja.name):
        if not enemy.incapacitated:
            keeps *= 1 - outlook(state.options, enemy, ninja).lands / (1 + allies)
    return keeps


def _target(state: WoundsState, ninja: Ninja, enemies: list[Ninja]) -> Ninja:
    """Whoever does the most harm for the time that it would take to fell them."""
    if len(enemies) == 1:
        return enemies[0]
    options = state.options

    def urgency(enemy: Ninja) -> tuple[bool, float, int]:
        left = 1 if enemy.extra or enemy.incapacitated else MOST_WOUNDS + 1 - enemy.wounds
        left += 0 if enemy.extra else enemy.nindo
        # Even an enemy who can't hurt this ninja has to be beaten.
        danger = outlook(options, enemy, ninja).harm + VITALITY
        harm = outlook(options, ninja, enemy).harm
        return not enemy.doomed, danger * harm / left, -enemy.toughness

    return max(enemies, key=urgency)


def _prepare(state: WoundsState, ninja: Ninja, target: Ninja, budget: _Budget) -> bool:
    """Gather or hold, if that does more than attacking. Either is used on the next turn."""
    options = state.options
    if ninja.doomed or ninja.held_since is not None or budget.chakra:
        return False
    now = outlook(options, ninja, target)
    keeps = _keeps(state, ninja)
    best, amount = now.harm * _PATIENCE, 0
    spare = budget.spare
    if each := 0 if ninja.weapon.fixed else min(options.max_accelerations, spare):
        gain = outlook(options, ninja, target, 0, each).harm - now.harm
        # Against someone who is all but out of reach, kept vitality would win nothing either.
        price = each * min(VITALITY, now.harm)
        worth, kept = 0.0, 1.0
        for attacks in range(1, min(_MOST_PREPARED, spare // each) + 1):
            kept *= keeps
            worth += kept * gain - price
            if worth > best:
                best, amount = worth, attacks * each
    if not (target.stunned or target.extra) and budget.may(moves.Hold()):
        # Of two attacks in a row, the second may find the target stunned.
        stunned = outlook(options, ninja, target, reeling=True).harm
        if keeps * (now.harm + now.lands * (stunned - now.harm)) > best:
            budget.post.append(moves.Hold())
            return True
    return amount > 0 and budget.pay(moves.Gather(amount), amount)


def _attack(state: WoundsState, ninja: Ninja, target: Ninja, budget: _Budget) -> None:
    options, by_strength = state.options, ninja.weapon.fixed is None
    accelerations = min(budget.chakra, options.max_accelerations) if by_strength else 0
    penalty = ninja.wounds - budget.pushed
    if penalty > 0 and (points := min(penalty, budget.spare // prices.push(1))):
        plain = outlook(options, ninja, target, budget.pushed, accelerations).harm
        pushed = outlook(options, ninja, target, budget.pushed + points, accelerations).harm
        if pushed - plain > prices.push(points) * VITALITY:
            budget.pay(moves.Push(points), prices.push(points))
    nindo = by_strength and budget.nindo > (0 if ninja.extra or ninja.doomed else _NINDO_KEPT)
    budget.post.append(moves.Attack(target.name, accelerations, nindo))
    budget.chakra -= accelerations
    budget.nindo -= nindo
    budget.pushed = 0
