"""Using techniques: whether they fit a phase, their cost, their power and their effects."""

from collections.abc import Sequence
from functools import lru_cache

from tenzone import sdk
from tenzone.rules.limit import moves, refusals
from tenzone.rules.limit.events import Altered, EffectsChanged
from tenzone.rules.limit.state import Effect, LimitState, Ninja, Sheet, Technique
from tenzone.sdk import Context, effects, replace

_FIXED = ((), ("limit",))
_NO_POWER = sdk.add_up(sdk.Term(0))


def known(state: LimitState, who: str, move: moves.Phase) -> list[Technique]:
    knows, found = state.fighters[who].knows, []
    for quote in move.techniques:
        found.append(technique := state.techniques[quote.name])
        if knows is not None and technique.name not in knows:
            raise refusals.unknown_technique(who, technique.name)
        if quote.figure is not None and quote.figure != (technique.limit or "all"):
            raise refusals.misquoted(move, technique, quote)
    return found


def within_limit(techniques: Sequence[Technique], limit: int, phase: str) -> int:
    """The Limit that a phase's techniques take, if they fit in it."""
    total = 0
    for technique in techniques:
        if technique.limit is None and len(techniques) > 1:
            raise refusals.not_alone(technique.name, limit)
        if technique.limit is None and not limit:
            raise refusals.all_of_nothing(technique.name)
        total += technique.limit or limit
    if total > limit:
        raise refusals.over_limit(techniques, total, limit, phase)
    return total


def pay(
    context: Context[LimitState], who: str, techniques: Sequence[Technique], uses: Sequence[sdk.Use]
) -> None:
    for place, technique in enumerate(techniques):
        cost = technique.cost
        reads: tuple[str, ...] = ()
        if uses:
            use = uses[place]
            effects.must_be_ready(context.state, use)
            prices = _prices(context, use, cost)
            cost = prices.pop("chakra", 0)
            effects.pay(context, use, prices)
            if formula := use.features.costs.get("chakra"):
                reads = effects.formulas.readers(formula, use.targets[0])
        if not cost:
            continue
        chakra = context.state.fighters[who].chakra
        if cost > chakra:
            raise refusals.no_chakra(who, technique.name, sdk.owned(cost, *reads), chakra)
        context.change(who, "chakra", chakra - cost, name=technique.name)


def _prices(context: Context[LimitState], use: sdk.Use, chakra: int) -> dict[str, int]:
    state, ninja = context.state, context.state[use.who]
    prices = effects.costs(state, use, "chakra", chakra)
    if added := effects.added(ninja, "cost"):
        usual = effects.costs(state.put(replace(ninja, conditions=())), use, "chakra", chakra)
        name = next((n for n in (*prices, *usual) if prices.get(n) != usual.get(n)), None)
        if name:
            formula = use.features.costs.get(name)
            reads = effects.formulas.readers(formula, use.targets[0]) if formula else ()
            own = sdk.Term(usual.get(name, 0), name=use.row, reads=reads)
            context.emit(Altered(use.who, "cost", sdk.add_up(own, *added)))
    return prices


class Working(sdk.Act):
    """The rest of a tag that is paid for: its power, and what comes of it. `uses` is empty, or has
    one for each of the techniques."""

    used: tuple[Technique, ...]
    uses: tuple[sdk.Use, ...]

    def begin(self, context: Context[LimitState], attackers: Sequence[str] = ()) -> None:
        """Supports take effect before the power is worked out, and the main technique after."""
        self.then(context, self, self.take_effect(context, True, attackers))

    def take_effect(
        self, context: Context[LimitState], supports: bool, attackers: Sequence[str] = ()
    ) -> bool:
        """Of the supports, or else of the main technique. True if that set effects off."""
        for technique in self.used:
            if (effect := effect_of(technique)) and technique.is_support == supports:
                _begin_effect(context, self.who, effect)
        if not self.uses:
            return False
        set_off = False
        for technique, use in zip(self.used, self.uses, strict=True):
            if technique.is_support == supports:
                effects.used(context, use, attackers)
                set_off |= any(own.when == "use" for own in use.features.effects)
        return set_off

    @staticmethod
    def then(context: Context[LimitState], step: sdk.Step, behind_effects: bool) -> None:
        if behind_effects:
            effects.applying.run(context, step)
        else:
            step.resolve(context)

    def powers(
        self, context: Context[LimitState], role: str, targets: Sequence[str]
    ) -> list[sdk.Sum]:
        """The techniques' power together against each target, from one roll. A rehearsal without
        dice takes it as 0. `role` is `attack` or `defence`."""
        state, who, used = context.state, self.who, self.used
        amount, bound = None, []
        for use in self.uses:
            amount = use.amount if amount is None else amount
        for target in targets:
            bound.append((target, [formula(state, who, t, target, amount) for t in used]))
        if context.is_scratch:
            return [_NO_POWER] * len(targets)
        if (ninja := state.fighters[who]).shifted:
            _show_altered(context, ninja, used)
        dice, found = effects.formulas.SharedDice(context, who), []
        for target, formulas in bound:
            terms = []
            for place, roll in enumerate(dice.roll(formulas)):
                reads = _readers(roll.expression, target) if roll.expression.bindings else ()
                terms.append(sdk.rolled_term(used[place].name, roll, None, reads))
            found.append(sdk.add_up(*terms, *effects.added(ninja, role)))
        return found


def _readers(power: sdk.Expression, target: str) -> tuple[str, ...]:
    for name, _ in power.bindings:
        if effects.formulas.of_target(name):
            return (target,)
    return ()


def _show_altered(context: Context[LimitState], ninja: Ninja, used: Sequence[Technique]) -> None:
    """What conditions add to the values that the powers name. `limit` is the technique's."""
    for name in (name for name in ninja.shifted if name != "limit"):
        found = Sheet.glossary().find(name) if name not in ninja.stats else None
        words = sdk.Glossary(found or sdk.Word.named(name))
        if any(words.find(named) for technique in used for named in technique.power.names):
            value, added = ninja.in_formula(name), effects.added(ninja, name)
            assert isinstance(value, int)
            own = value - ninja.shifted[name]
            added[-1] = replace(added[-1], value=value - own - sum(t.value for t in added[:-1]))
            context.emit(Altered(ninja.name, name, sdk.add_up(sdk.Term(own), *added, floor=None)))


def fixed_power(techniques: Sequence[Technique], limit: int) -> sdk.Sum | None:
    """Their power, if it depends on the Limit alone and they leave nothing at work. Most tags are
    like this, and sparing them a `Working` saves a third of a simulation."""
    powers = []
    for t in techniques:
        if t.speed or t.dexterity or t.upkeep or t.power.dice or t.power.names not in _FIXED:
            return None
        powers.append((t.name, t.power.text, t.limit or limit))
    return _fixed_power(*powers)


@lru_cache(maxsize=1024)
def _fixed_power(*powers: tuple[str, str, int]) -> sdk.Sum | None:
    try:
        bound = [(name, _at_limit(power, limit)) for name, power, limit in powers]
    except sdk.DiceError:
        return None
    if any(power.dice for _, power in bound):
        return None
    return sdk.add_up(*[sdk.rolled_term(name, power.result(())) for name, power in bound])


def formula(
    state: LimitState, who: str, technique: Technique, target: str, amount: int | None
) -> sdk.Expression:
    """A technique's power, ready to roll. Raises Refusal."""
    if not (power := technique.power).names:
        return power
    try:
        use = technique.use(who, "", state.fighters[who].limit, (target,), amount)
        return power.bind(effects.formulas.values(state, use))
    except sdk.DiceError as error:
        raise refusals.no_power(who, technique.name, error.message) from None


def _at_limit(power: str, limit: int) -> sdk.Expression:
    return sdk.parse(power).bind(lambda name: limit)


def effect_of(technique: Technique) -> Effect | None:
    if not (technique.speed or technique.dexterity or technique.upkeep):
        return None
    lasts = "upkeep" if technique.upkeep else technique.lasts
    return Effect(technique.name, lasts, technique.speed, technique.dexterity, technique.upkeep)


def _begin_effect(context: Context[LimitState], who: str, effect: Effect) -> None:
    """Using a technique again doesn't stack."""
    if not (ninja := context.state[who]).effect(effect.technique):
        _set_effects(context, who, effect, "began", (*ninja.effects, effect))


def end_effect(context: Context[LimitState], who: str, effect: Effect, cause: str) -> None:
    left = tuple([other for other in context.state[who].effects if other != effect])
    _set_effects(context, who, effect, cause, left)
    if effect.upkeep:
        effects.release(context, who, effect.technique)


def _set_effects(
    context: Context[LimitState], who: str, effect: Effect, cause: str, now: tuple[Effect, ...]
) -> None:
    after = replace(context.state[who], effects=now)
    context.emit(EffectsChanged(who, effect, cause, now, after.speed, after.dexterity))
