"""Defence phases: covering attacks, the damage that gets through, and interception."""

from bisect import bisect_right
from collections.abc import Sequence

from tenzone import sdk
from tenzone.rules.limit import aiming, messages, moves, refusals, techniques
from tenzone.rules.limit import events as ev
from tenzone.rules.limit.state import DEFENCES, OVERWHELMING, LimitState, Technique, Threat
from tenzone.sdk import Context, Move, Refusal, effects, replace, say


class Defence(sdk.Act):
    """One phase. With no techniques, the oldest attack is taken undefended."""

    phase: moves.Defend

    def resolve(self, context: Context[LimitState]) -> None:
        state, who, times = context.state, self.who, self.phase.times
        attacks, limit = state.waiting_on(who, times), state.fighters[who].limit
        if not 1 <= times == len(attacks):
            raise refusals.too_many_answers(who, len(state.waiting_on(who)), self.move)
        residual = sum(map(state.is_residual, attacks))
        phase = "residual" if residual else "defence"
        used = techniques.known(state, who, self.phase)
        main = _main(used, self.phase)
        if 0 < residual < times:
            raise refusals.mixed_rounds(self.phase, residual)
        try:
            taken = techniques.within_limit(used, limit, phase)
        except Refusal as refusal:
            refusal.instead = _smaller(state, who, self.phase)
            raise
        cover(self.phase, main, main.limit_in(limit) if main else 0, attacks)
        uses = aiming.uses(context, who, self.phase, used)
        for technique, use in zip(used, uses, strict=True) if uses else ():
            aiming.must_cover(technique, use, [name for attack in attacks for name in attack.types])
        names = tuple([technique.name for technique in used])
        context.emit(ev.Used(who, phase, names, taken, limit, amount=self.phase.amount))
        techniques.pay(context, who, used, uses)
        if used and not uses and (power := techniques.fixed_power(used, limit)):
            context.emit(ev.Powered(who, power))
            _suffer(context, who, attacks, power.total, ())
        elif used:
            attackers = tuple([attack.by for attack in attacks])
            Guard(who, self.move, tuple(used), uses, attackers).begin(context, attackers)
        else:
            _suffer(context, who, attacks, None, ())

    def fallback(self, state: LimitState) -> tuple[sdk.Step, ...]:
        return _taken(state, self.who, self.phase.times)


def _taken(state: LimitState, who: str, times: int) -> tuple[sdk.Step, ...]:
    """The attacks of a void defence are taken. In a fight without effects, only the master can have
    made it void, so there they go on waiting."""
    count = len(state.waiting_on(who, times)) if state.has_effects else 0
    return (Defence(who, moves.Take(), moves.Defend(())),) * count


class Guard(techniques.Working):
    attackers: tuple[str, ...]
    """One for each attack that it meets."""

    def resolve(self, context: Context[LimitState]) -> None:
        who, aimed = self.who, (use.targets[0] for use in self.uses if use.targets != (self.who,))
        (power,) = self.powers(context, "defence", [next(aimed, who)])
        set_off = self.take_effect(context, False, self.attackers)
        context.emit(ev.Powered(who, power))
        self.then(context, Impact(who, len(self.attackers), power.total, self.uses), set_off)

    def fallback(self, state: LimitState) -> tuple[sdk.Step, ...]:
        return _taken(state, self.who, len(self.attackers))


class Impact(sdk.Own):
    """The oldest attacks meet a defence of this `power`."""

    count: int
    power: int
    uses: tuple[sdk.Use, ...]

    def resolve(self, context: Context[LimitState]) -> None:
        attacks = context.state.waiting_on(self.who, self.count)
        _suffer(context, self.who, attacks, self.power, self.uses)


def _suffer(
    context: Context[LimitState],
    who: str,
    attacks: Sequence[Threat],
    defence: int | None,
    uses: Sequence[sdk.Use],
) -> None:
    """`defence` is its power, or None for an attack that is taken."""
    context.emit(ev.Answered(who, len(attacks)))
    if context.is_scratch:
        return
    guard = defence or 0
    for attack in attacks:
        stopped = defence is not None and guard >= attack.power
        power = sdk.Term(attack.power, name=attack.technique, reads=attack.reads)
        damage = sdk.add_up(power, sdk.Term(-guard, "defence"), *() if stopped else attack.extra)
        if context.state.options.defence_power == "shared":
            guard = max(0, guard - attack.power)
        context.emit(ev.Hit(attack, damage))
        if stopped:
            effects.stopped(context, uses, attack.by)
        elif damage.total:
            _wound(context, who, attack, damage.total)
    if context.state.fighters[who].life <= 0:
        context.leave(who, "down")


def _wound(context: Context[LimitState], who: str, attack: Threat, damage: int) -> None:
    if attack.uses:
        damage = effects.scaled(context, attack.uses, who, damage)
    context.change(who, "life", context.state.fighters[who].life - damage)
    if damage >= OVERWHELMING:
        context.change(who, "overwhelmed", context.state[who].overwhelmed + 1)
    effects.hit(context, attack.uses, who, damage)


def _main(used: Sequence[Technique], move: moves.Defend) -> Technique | None:
    for technique in used:
        if not technique.fits_defence:
            name = messages.technique(technique.name)
            message = say("{technique} can't be used in a defence phase.", technique=name)
            raise Refusal("wrong-phase", message)
    defences = [technique for technique in used if technique.kind in DEFENCES]
    if len(defences) > 1:
        raise refusals.one_defence(move, defences)
    return defences[0] if defences else None


def _smaller(state: LimitState, who: str, move: moves.Defend) -> tuple[Move, ...]:
    """The largest defence that fits, so that the way out of a refusal is not to take the blow."""
    ninja = state[who]
    fitting = [
        technique
        for technique in state.known_by(ninja)
        if technique.kind in DEFENCES
        and technique.limit_in(1) <= ninja.limit
        and technique.cost <= ninja.chakra
    ]
    named = {quote.name for quote in move.techniques}
    best = max(fitting, key=lambda t: (t.name in named, t.limit_in(ninja.limit)), default=None)
    return (replace(move, techniques=(sdk.Quote(best.name),)),) if best else ()


def cover(move: moves.Defend, main: Technique | None, limit: int, attacks: list[Threat]) -> None:
    """One attack can always be met; several only within the defence's own Limit."""
    if len(attacks) > 1 and sum(_limits(attacks)) > limit:
        counts = range(2, len(attacks))
        fitting = 1 + bisect_right(counts, limit, key=lambda n: sum(_limits(attacks[:n])))
        raise refusals.cannot_cover(
            move, main.name if main else None, limit, _limits(attacks), fitting
        )


def _limits(attacks: Sequence[Threat]) -> list[int]:
    """A technique that made several of the attacks counts once."""
    return list({attack.use: attack.limit for attack in attacks}.values())


class Interception(sdk.Act):
    move: moves.Intercept

    def resolve(self, context: Context[LimitState]) -> None:
        state, who = context.state, self.who
        if not state.options.intercept:
            raise sdk.wrong_move(say("This fight's house rules don't allow interception."))
        allies = [ally.name for ally in state.allies(who)]
        if not allies and self.move.target is None:
            raise sdk.bad_target(say("{who} has no ally to intercept for.", who=who))
        attacked = [name for name in allies if state.waiting_on(name)]
        ally = sdk.targets.other(
            state, who, sdk.targets.only_one(self.move.target, attacked or allies)
        )
        if ally not in allies:
            message = say(
                "{who} can only intercept for an ally, and {other} is not one.", who=who, other=ally
            )
            raise sdk.bad_target(message)
        if ally not in attacked:
            raise sdk.wrong_move(say("No attack is waiting on {who}.", who=ally))
        threats = list(state.threats)
        oldest = threats.index(state.waiting_on(ally)[0])
        taken_from = (*threats[oldest].taken_from, ally)
        threats[oldest] = replace(threats[oldest], target=who, taken_from=taken_from)
        context.emit(ev.Intercepted(threats[oldest]), ev.ThreatsChanged(tuple(threats)))
