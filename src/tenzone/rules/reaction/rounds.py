"""The course of a round: one side attacks, those attacked defend, and then all dice are rolled."""

from tenzone.core.events import RoundBegan
from tenzone.core.scene import Scene
from tenzone.core.step import Step
from tenzone.core.value import replace
from tenzone.rules.reaction import chase
from tenzone.rules.reaction import events as ev
from tenzone.rules.reaction.fate import FateActs
from tenzone.rules.reaction.hits import Land
from tenzone.rules.reaction.pools import RollPool
from tenzone.rules.reaction.state import Blow, Guard, ReactionState


def open_round(scene: Scene[ReactionState]) -> None:
    """Chases are judged first, so a side that has all escaped plays no empty round."""
    sides = list(dict.fromkeys([fighter.side for fighter in scene.state.fighters.values()]))
    last = scene.state.attacking
    start = sides.index(last) + 1 if last in sides else 0
    for side in sides[start:] + sides[:start]:
        for runner in scene.state.pursuits:
            if scene.state[runner].side == side:
                chase.judge(scene, runner)
        if scene.state.decided():
            return
        if any(fighter.side == side for fighter in scene.state.present()):
            _begin(scene, side)
            return


def _begin(scene: Scene[ReactionState], side: str) -> None:
    present = scene.state.present()
    posting = [fighter for fighter in present if fighter.side == side and not fighter.is_fates]
    thresholds = [ev.Threshold(f.name, f.to_hit, f.to_stop) for f in present if f.is_fates]
    scene.emit(
        RoundBegan(scene.state.round + 1),
        ev.SideAttacks(side, tuple([fighter.name for fighter in posting]), tuple(thresholds)),
    )
    for fighter in posting:
        if fighter.stance != "neutral" or fighter.lingering or fighter.hampered:
            hampered = tuple([used for used in fighter.lingering if used.next_attack])
            scene.emit(ev.Readied(fighter.name, "neutral", (), hampered))
    scene.then(*[FateActs(f.name) for f in present if f.side == side and f.is_fates])


def waiting_for(state: ReactionState) -> list[str]:
    if attackers := [name for name in state.to_attack if state[name].out is None]:
        return attackers
    attacked = dict.fromkeys([name for blow in state.blows for name in blow.targets])
    return [name for name in attacked if not state[name].is_fates and name not in state.answered]


def advance(scene: Scene[ReactionState]) -> bool:
    state = scene.state
    if waiting_for(state):
        return False
    pools: list[Blow | Guard] = [*[blow for blow in state.blows if blow.action], *state.guards]
    scene.then(*[RollPool(declared.by, declared) for declared in pools])
    scene.then(*[Land(blow.id) for blow in state.blows], CloseRound())
    return True


class CloseRound(Step):
    def resolve(self, scene: Scene[ReactionState]) -> None:
        if scene.state.blows or scene.state.answered:
            scene.emit(ev.BlowsChanged())
        for fighter in scene.state.present():
            review(scene, fighter.name, None)
        scene.end_round()


def review(scene: Scene[ReactionState], who: str, key: str | None) -> None:
    """Whoever has a move on the table is exhausted only once the round is resolved."""
    state, fighter = scene.state, scene.state[who]
    if fighter.life < 0:
        scene.leave(who, "wounded")
    elif not fighter.is_fates and fighter.effort <= 0:
        declared: list[Blow | Guard] = [*state.blows, *state.guards]
        if all(move.by != who for move in declared):
            scene.leave(who, "exhausted")


def on_leave(scene: Scene[ReactionState], who: str) -> None:
    """The chase of someone who leaves is over, and attacks by or on them lapse."""
    state = scene.state
    if who in state.pursuits:
        scene.emit(ev.PursuitEnded(who, "out"))
    if state.blows:
        aimed = [replace(b, targets=tuple([t for t in b.targets if t != who])) for b in state.blows]
        blows = tuple([blow for blow in aimed if blow.targets and blow.by != who])
        standing = {blow.id for blow in blows}
        guards = tuple([g for g in state.guards if g.by != who and g.blow in standing])
        scene.emit(ev.BlowsChanged(blows, guards, state.answered))


def on_end(scene: Scene[ReactionState]) -> None:
    for runner in scene.state.pursuits:
        scene.emit(ev.PursuitEnded(runner, "out"))
    for fighter in scene.state.fighters.values():
        scene.change(fighter.name, "effort", fighter.max_effort, "returns")
