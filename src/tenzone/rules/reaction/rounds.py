"""The course of a round: one side attacks, those attacked defend, and then all dice are rolled."""

from tenzone import sdk
from tenzone.rules.reaction import chase
from tenzone.rules.reaction import events as ev
from tenzone.rules.reaction.declaring import declare, ended_by_attacking, next_id
from tenzone.rules.reaction.hits import Land
from tenzone.rules.reaction.pools import RollPool
from tenzone.rules.reaction.state import ENGAGED, Blow, Guard, ReactionState
from tenzone.sdk import Context, effects, replace


def open_round(context: Context[ReactionState]) -> None:
    """Chases are judged first, so a side that has all escaped plays no empty round."""
    sides = list(dict.fromkeys([fighter.side for fighter in context.state.fighters.values()]))
    last = context.state.attacking
    start = sides.index(last) + 1 if last in sides else 0
    for side in sides[start:] + sides[:start]:
        for runner in context.state.pursuits:
            if context.state[runner].side == side and runner in context.state.pursuits:
                chase.judge(context, runner)
        if context.state.decided():
            return
        for fighter in context.state.fighters.values():
            if fighter.side == side and fighter.out is None:
                _begin(context, side)
                return


def _begin(context: Context[ReactionState], side: str) -> None:
    present = context.state.present()
    posting, thresholds, fated = [], [], []
    for fighter in present:
        if fighter.is_fates:
            thresholds.append(ev.Threshold(fighter.name, fighter.to_hit, fighter.to_stop))
            if fighter.side == side:
                fated.append(FateActs(fighter.name))
        elif fighter.side == side:
            posting.append(fighter)
    context.emit(
        sdk.events.RoundBegan(context.state.round + 1),
        ev.SideAttacks(side, tuple([fighter.name for fighter in posting]), tuple(thresholds)),
    )
    for fighter in posting:
        if fighter.stance != "neutral" or fighter.lingering or fighter.hampered:
            hampered = tuple([used for used in fighter.lingering if used.next_attack])
            context.emit(ev.Readied(fighter.name, "neutral", (), hampered))
    for fighter in present:
        if fighter.conditions and fighter.side == side:
            effects.start_turn(context, fighter.name)
    context.then(*fated)


def waiting_for(state: ReactionState) -> list[str]:
    """Someone whom an effect has felled in mid-round stays until it closes, but posts nothing."""
    fighters, waiting = state.fighters, []
    for name in state.to_attack:
        if fighters[name].out is None and fighters[name].life >= 0:
            waiting.append(name)
    if waiting:
        return waiting
    for blow in state.blows:
        for name in blow.targets:
            unanswered = name not in state.answered and name not in waiting
            if unanswered and not fighters[name].is_fates and fighters[name].life >= 0:
                waiting.append(name)
    return waiting


def advance(context: Context[ReactionState]) -> bool:
    state = context.state
    if waiting_for(state):
        return False
    pools: list[Blow | Guard] = [*[blow for blow in state.blows if blow.action], *state.guards]
    context.then(*[RollPool(declared.by, declared) for declared in pools])
    context.then(*[Land(blow.id) for blow in state.blows], CloseRound())
    return True


class CloseRound(sdk.Step):
    def resolve(self, context: Context[ReactionState]) -> None:
        if context.state.blows or context.state.answered:
            context.emit(ev.BlowsChanged())
        for fighter in context.state.present():
            if context.state.fighters[fighter.name].out is None:
                review(context, fighter.name, None)
        state = context.state
        for fighter in state.fighters.values():
            ticking = fighter.conditions or fighter.cooling or fighter.summoned
            attacked = fighter.out is None and fighter.side == state.attacking
            if ticking and attacked and not state.decided():
                effects.end_turn(context, fighter.name)
        if context.follow_ups:
            context.then(EndRound())
        else:
            context.end_round()


class EndRound(sdk.Step):
    """Comes after whatever happens as the attackers' turns end."""

    def resolve(self, context: Context[ReactionState]) -> None:
        context.end_round()


def after_change(context: Context[ReactionState], who: str, name: str) -> None:
    """All the blows of a round land together, so nobody with a part in one leaves before that."""
    state = context.state
    involved = any(who == blow.by or who in blow.targets for blow in state.blows)
    if not involved and (state[who].life < 0 or name not in ("life", *state[who].resources)):
        review(context, who, name)


def review(context: Context[ReactionState], who: str, key: str | None) -> None:
    """Whoever has a move on the table is exhausted only once the round is resolved."""
    state, fighter = context.state, context.state.fighters[who]
    if fighter.life < 0:
        context.leave(who, "wounded")
    elif not fighter.is_fates and fighter.effort <= 0:
        declared: list[Blow | Guard] = [*state.blows, *state.guards]
        if all(move.by != who for move in declared):
            context.leave(who, "exhausted")


def on_leave(context: Context[ReactionState], who: str) -> None:
    """The chase of someone who leaves is over, and attacks by or on them lapse."""
    state = context.state
    if who in state.pursuits:
        context.emit(ev.PursuitEnded(who, "out"))
    if state.blows:
        aimed = [replace(b, targets=tuple([t for t in b.targets if t != who])) for b in state.blows]
        blows = tuple([blow for blow in aimed if blow.targets and blow.by != who])
        standing = {blow.id for blow in blows}
        guards = tuple([g for g in state.guards if g.by != who and g.blow in standing])
        context.emit(ev.BlowsChanged(blows, guards, state.answered))


def on_end(context: Context[ReactionState]) -> None:
    for runner in context.state.pursuits:
        context.emit(ev.PursuitEnded(runner, "out"))
    for fighter in context.state.fighters.values():
        context.change(fighter.name, "effort", fighter.max_effort, "returns")


class FateActs(sdk.Own):
    """An opponent run by Fate rolls no pools, and acts as its side's attack round starts."""

    def resolve(self, context: Context[ReactionState]) -> None:
        state, who = context.state, self.who
        if not state.enemies(who):
            return
        me, target = state[who], _fates_target(state, who)
        runs = me.own_dexterity is not None and chase.runs_left(state, who, target) > 0
        if target in state.pursuits and runs and not effects.hindrance(state, who, "chase"):
            chase.pursue(context, who, target)
        elif state.distance(who, target) > ENGAGED and not effects.hindrance(state, who, "advance"):
            chase.advance(context, who, target)
        if context.state.distance(who, target) > ENGAGED:
            context.emit(ev.Idled(who, "far"))
        elif condition := effects.hindrance(state, who, "attack", "action"):
            context.emit(ev.Idled(who, "hindered", condition))
        elif me.disarmed:
            context.emit(ev.Idled(who, "disarmed"))
            context.change(who, "disarmed", False)
        else:
            spent = ended_by_attacking(state, who)
            blow = Blow(next_id(state), who, (target,), me.zone, spent=spent)
            declare(context, ev.Declared(blow))
            effects.end_on(context, who, "attack")


def _fates_target(state: ReactionState, who: str) -> str:
    me = state[who]
    chosen = state[me.target] if me.target else None
    if chosen and chosen.out is None and chosen.side != me.side:
        return chosen.name
    return state.nearest_enemy(who).name
