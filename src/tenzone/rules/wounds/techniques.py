"""Using a technique, and the moves that a condition forbids."""

from tenzone import sdk
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds import moves, prices, refusals
from tenzone.rules.wounds.damage import land
from tenzone.rules.wounds.state import WoundsState
from tenzone.rules.wounds.traits import attempt
from tenzone.sdk import Context, Move, effects, replace
from tenzone.sdk.techniques import damage_of


def must_be_free(state: WoundsState, who: str, move: Move) -> None:
    """Raises Refusal if a condition forbids the move. To soak or to endure is to `defend`."""
    if not state.fighters[who].conditions or isinstance(move, moves.Pass | moves.Accept):
        return
    if isinstance(move, moves.UseTechnique):
        effects.must_be_allowed(state, state.techniques[move.technique].use(who, (), None))
    elif isinstance(verb := move.form.head, sdk.Word):
        also = [sdk.DEFEND.name] if isinstance(move, moves.Answer) else []
        effects.must_be_free(state, who, verb, verb.name, *also)


def hindrance(state: WoundsState, who: str, move: Move) -> sdk.Refusal | None:
    try:
        must_be_free(state, who, move)
    except sdk.Refusal as refusal:
        return refusal
    return None


def affordable(state: WoundsState, who: str, move: moves.UseTechnique) -> moves.UseTechnique:
    """The move with its targets filled in, if it can be used and paid for. Raises Refusal."""
    ninja, technique = state[who], state.techniques[move.technique]
    if ninja.knows is not None and technique.name not in ninja.knows:
        raise refusals.unknown_technique(who, technique.name)
    use = technique.aimed(state, who, move.targets, move.amount)
    effects.must_be_ready(state, use)
    costs = prices.technique(state, use)
    for resource in ("chakra", "nindo", "vitality"):
        if (cost := costs.get(resource, 0)) > getattr(ninja, resource):
            raise refusals.cannot_pay(ninja, move, use, resource, cost, state.reserve(who))
    effects.pay(Context(state), use, costs)
    for target in use.targets:
        damage_of(state, technique, use, target)
    return replace(move, targets=use.targets)


def carry_out(
    context: Context[WoundsState], who: str, move: moves.UseTechnique, pushed: int
) -> None:
    technique = context.state.techniques[move.technique]
    use = technique.use(who, move.targets, move.amount)
    # Its formulas read the numbers as they were when it was declared.
    damages = [damage_of(context.state, technique, use, target) for target in use.targets]
    if added := effects.added(context.state[who], "cost"):
        context.emit(ev.Surcharged(who, use.row, tuple(added)))
    effects.pay(context, use, prices.technique(context.state, use))
    if technique.damage:
        context.then(RollToStrike(who, use, tuple(filter(None, damages)), pushed))
    else:
        effects.used(context, use)


class RollToStrike(sdk.Own):
    """A technique's one roll to hit. `damages` has one for each of its targets."""

    use: sdk.Use
    damages: tuple[sdk.Expression, ...]
    pushed: int

    def resolve(self, context: Context[WoundsState]) -> None:
        if attempt(context, self.who, "attack", self.pushed) is None:
            _made(context, self.use)
        else:
            context.then(RollStrike(self.who, self.use, self.damages))


class RollStrike(sdk.Own):
    use: sdk.Use
    damages: tuple[sdk.Expression, ...]

    def resolve(self, context: Context[WoundsState]) -> None:
        who, use, state = self.who, self.use, context.state
        dice, added = effects.formulas.SharedDice(context, who), effects.added(state[who], "damage")
        dealt: dict[str, sdk.Sum] = {}
        for target, damage in zip(use.targets, self.damages, strict=True):
            if state[target].out is None:
                reads = effects.formulas.readers(damage, target)
                term = sdk.rolled_term(use.row, dice.roll([damage])[0], reads=reads)
                dealt[target] = sdk.add_up(term, *added)
        if len(alike := set(dealt.values())) == 1:
            context.emit(ev.DamageRolled(who, (), alike.pop()))
        else:
            context.emit(*(ev.DamageRolled(who, (), sum_, name) for name, sum_ in dealt.items()))
        _made(context, use)
        context.then(*(Strike(use, name, s.total, s.terms[0].reads) for name, s in dealt.items()))


def _made(context: Context[WoundsState], use: sdk.Use) -> None:
    effects.end_on(context, use.who, "attack")
    effects.used(context, use)


class Strike(sdk.Step):
    """A technique's damage reaches one target, even if its user has fallen since."""

    use: sdk.Use
    victim: str
    damage: int
    reads: tuple[str, ...]

    def resolve(self, context: Context[WoundsState]) -> None:
        if context.state[self.victim].out is None:
            land(context, self.victim, self.damage, self.use, self.reads)
