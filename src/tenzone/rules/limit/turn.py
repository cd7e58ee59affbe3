"""The steps of a turn, other than its defences."""

from collections.abc import Sequence

from tenzone import sdk
from tenzone.rules.limit import aiming, moves, refusals, techniques
from tenzone.rules.limit import events as ev
from tenzone.rules.limit.state import TOP_LIMIT, LimitState, Technique, Threat
from tenzone.sdk import Context, effects, say


class BeginTurn(sdk.Own):
    def resolve(self, context: Context[LimitState]) -> None:
        context.emit(ev.TurnBegan(self.who))


class Upkeep(sdk.Own):
    first: tuple[str, ...]
    dropped: tuple[str, ...]

    def resolve(self, context: Context[LimitState]) -> None:
        who = self.who
        ninja = context.state.fighters[who]
        context.emit(ev.UpkeepBegan(who, at_top=ninja.limit == TOP_LIMIT))
        context.change(who, "limit", ninja.next_limit)
        if ninja.conditions and (risen := ninja.risen()) != context.state[who]:
            context.emit(effects.events.Updated(risen))
        if ninja.effects:
            self._pay(context)
        if ninja.conditions and not context.state.decided():
            effects.start_turn(context, who)

    def _pay(self, context: Context[LimitState]) -> None:
        who = self.who
        barred = effects.hindrance(context.state, who, "maintain")
        kept = {e.technique: e for e in context.state[who].effects if e.upkeep}
        for name in dict.fromkeys((*self.first, *kept)):
            if (effect := kept.get(name)) is None:
                continue
            chakra = context.state[who].chakra
            dropped = barred or name in self.dropped
            if dropped or effect.upkeep > chakra:
                cause = "dropped" if dropped else "unpaid"
                techniques.end_effect(context, who, effect, cause)
            else:
                context.change(who, "chakra", chakra - effect.upkeep, name=name)


class Action(sdk.Act):
    """One move of the active phase. `earlier` are the techniques that the phase already holds."""

    phase: moves.Attack | moves.Use
    earlier: tuple[str, ...]

    def resolve(self, context: Context[LimitState]) -> None:
        state, who = context.state, self.who
        used = techniques.known(state, who, self.phase)
        main, limit = _attack_among(used, self.phase), state.fighters[who].limit
        earlier = map(state.techniques.__getitem__, self.earlier)
        taken = techniques.within_limit([*earlier, *used], limit, "active")
        victims = aiming.attacked(context, who, self.phase, main) if main else ()
        uses = aiming.uses(context, who, self.phase, used, victims)
        first, others = (victims[0], victims[1:]) if victims else (None, _beyond_oneself(who, uses))
        names = tuple([technique.name for technique in used])
        context.emit(ev.Used(who, "active", names, taken, limit, first, others, self.phase.amount))
        techniques.pay(context, who, used, uses)
        if main and not uses and (power := techniques.fixed_power(used, limit)):
            what = main.name, main.limit_in(limit), power.total
            threat = Threat(state.uses + 1, who, victims[0], *what, state.round)
            context.emit(ev.Powered(who, power, main.hits), ev.Threatened(threat, main.hits))
        elif main:
            Launch(who, self.move, tuple(used), uses, main, victims).begin(context)
        else:
            techniques.Working(who, self.move, tuple(used), uses).take_effect(context, True)
            context.emit(*[ev.PowerUnused(t.name) for t in used if t.power.text != "0"])
            _count_the_cost(context, who, uses)


class Launch(techniques.Working):
    attack: Technique
    victims: tuple[str, ...]

    def resolve(self, context: Context[LimitState]) -> None:
        state, who, attack = context.state, self.who, self.attack
        victims = [name for name in self.victims if state.fighters[name].out is None]
        if not victims:
            raise sdk.refusals.is_out(self.victims[0])
        powers, ninja = self.powers(context, "attack", victims), state.fighters[who]
        effects.end_on(context, who, "attack")
        self.take_effect(context, False)
        uses = self.uses and tuple([use for use in self.uses if use.features != sdk.PLAIN])
        extra = tuple(effects.added(ninja, "damage"))
        use, limit = state.uses + 1, attack.limit_in(ninja.limit)
        for place, target in enumerate(victims):
            power = powers[place]
            reads = tuple({name: None for term in power.terms for name in term.reads})
            if reads or target == victims[0]:
                against = target if reads and len(victims) > 1 else None
                context.emit(ev.Powered(who, power, attack.hits, against))
            threat = Threat(
                use,
                who,
                target,
                attack.name,
                limit,
                power.total,
                state.round,
                (),
                uses,
                extra,
                reads,
            )
            context.emit(ev.Threatened(threat, attack.hits))
        _count_the_cost(context, who, self.uses)


def _beyond_oneself(who: str, uses: Sequence[sdk.Use]) -> tuple[str, ...]:
    return tuple({name: None for use in uses if use.targets != (who,) for name in use.targets})


def _count_the_cost(context: Context[LimitState], who: str, uses: Sequence[sdk.Use]) -> None:
    if uses and context.state[who].life <= 0 and not context.is_scratch:
        context.then(Collapse(who))


class Collapse(sdk.Own):
    """Someone who pays with their last life falls once the technique has worked."""

    def resolve(self, context: Context[LimitState]) -> None:
        if context.state[self.who].life <= 0:
            context.leave(self.who, "down")


def _attack_among(used: Sequence[Technique], move: moves.Attack | moves.Use) -> Technique | None:
    attacks = [technique for technique in used if technique.kind == "attack"]
    if len(attacks) > 1:
        raise refusals.one_attack_a_tag(move, attacks)
    if not attacks and isinstance(move, moves.Attack):
        message = say("A support makes no attack by itself.")
        raise sdk.wrong_move(message, moves.Use(move.techniques))
    return attacks[0] if attacks else None


class EndTurn(sdk.Own):
    idle: bool

    def resolve(self, context: Context[LimitState]) -> None:
        if self.idle:
            context.emit(ev.Passed(self.who))
        for effect in context.state.fighters[self.who].effects:
            if effect.lasts == "turn":
                techniques.end_effect(context, self.who, effect, "turn")
        if not context.is_scratch and not context.state.decided():
            effects.end_turn(context, self.who)


class Alliance(sdk.Act):
    """An offer; or if the other has made one, its acceptance, and the other comes over."""

    move: moves.Ally

    def resolve(self, context: Context[LimitState]) -> None:
        state, who = context.state, self.who
        other = sdk.targets.enemy(state, who, self.move.target)
        aiming.must_be_free(state, who, self.move)
        if who not in state[other].offers:
            offers = tuple(dict.fromkeys((*state[who].offers, other)))
            context.emit(ev.OffersChanged(who, offers, to=other, to_computer=state[other].ai))
            return
        context.emit(ev.OffersChanged(other, tuple([n for n in state[other].offers if n != who])))
        context.change(other, "side", state[who].side, "alliance")
        if state[other].side == other:
            _rename_side(context, other)


class Betrayal(sdk.Act):
    def resolve(self, context: Context[LimitState]) -> None:
        allies = tuple([ally.name for ally in context.state.allies(self.who)])
        if not allies:
            raise sdk.wrong_move(say("{who} has no ally to betray.", who=self.who))
        aiming.must_be_free(context.state, self.who, self.move)
        context.emit(ev.Betrayed(self.who, allies))
        _rename_side(context, self.who)
        context.change(self.who, "side", self.who)


def _rename_side(context: Context[LimitState], founder: str) -> None:
    """Others on a side that bears the name of one who is not on it take a name of their own."""
    fighters = context.state.fighters.values()
    members = [f for f in fighters if f.side == founder and f.name != founder]
    members.sort(key=lambda member: member.out is not None)
    taken = {fighter.side for fighter in fighters}
    if members:
        name = next((m.name for m in members if m.name not in taken), members[0].name)
        while name in taken:
            name += "+"
        for member in members:
            context.change(member.name, "side", name, "renamed")
