"""The reveal: both choices are shown, and take effect together."""

from tenzone.core.events import Unsealed
from tenzone.core.scene import Scene
from tenzone.core.sums import Term, add_up
from tenzone.rules.duel import arithmetic
from tenzone.rules.duel import events as ev
from tenzone.rules.duel.state import Choice, DuelState


def reveal(scene: Scene[DuelState]) -> None:
    state = scene.state
    choices = {name: state.choices[name] for name in state.fighters}
    scene.emit(ev.Revealed(choices))
    for name in choices:
        scene.change(name, "fate", state.fate_left(name), "rerolls")
    if any(choice.action == "flee" for choice in choices.values()):
        _flight(scene, choices)
        return
    for name, choice in choices.items():
        _pay_or_recover(scene, name, choice)
    for name, choice in choices.items():
        if choice.action == "attack":
            target = state.opponent(name).name
            _strike(scene, name, choice, target, choices[target])
    for name in choices:
        fall_if_spent(scene, name)
    scene.end_round()
    # Last, so that the note on unused faces is public too. A flight unseals by ending the fight.
    scene.emit(Unsealed())


def fall_if_spent(scene: Scene[DuelState], name: str) -> None:
    fighter = scene.state[name]
    if how := arithmetic.exit_after_exchange(fighter.life, fighter.breath):
        scene.leave(name, arithmetic.EXITS[how])


def _pay_or_recover(scene: Scene[DuelState], name: str, choice: Choice) -> None:
    fighter, throw = scene.state[name], choice.throws[-1]
    exploded = any(len(die.faces) > 1 for die in throw.dice)
    by_face = exploded and scene.state.exploded_cost == "face"
    cost = scene.state.breath_cost(choice)
    match choice.action:
        case "attack":
            cause = "highest-face" if by_face else "highest"
            scene.change(name, "breath", fighter.breath - cost, cause)
        case "defend":
            cause = "lowest-face" if by_face else "lowest"
            scene.change(name, "breath", fighter.breath - cost, cause)
        case "rest":
            _recover(scene, name, "breath", throw.total, fighter.max_breath, "resting")
        case "heal":
            scene.change(name, "fate", max(0, fighter.fate - 1), "healing")
            _recover(scene, name, "life", throw.total, fighter.max_life, "healing")


def _recover(
    scene: Scene[DuelState], name: str, key: str, rolled: int, most: int, cause: str
) -> None:
    before: int = getattr(scene.state[name], key)
    gained = arithmetic.recovery(rolled, before, most)
    if gained < rolled:
        scene.emit(ev.Capped(name, key, rolled, gained, most))
    scene.change(name, key, before + gained, cause)


def _strike(scene: Scene[DuelState], name: str, blow: Choice, target: str, answer: Choice) -> None:
    guard = answer.throws[-1].total if answer.action == "defend" else 0
    damage = add_up(Term(blow.throws[-1].total, "blow"), Term(-guard, "guard"))
    scene.emit(ev.Struck(name, target, damage))
    _wound(scene, target, blow.throws[-1].total, guard)


def _wound(scene: Scene[DuelState], name: str, blow: int, guard: int) -> None:
    scene.change(name, "life", scene.state[name].life - arithmetic.damage(blow, guard))


def _flight(scene: Scene[DuelState], choices: dict[str, Choice]) -> None:
    runners = [name for name, choice in choices.items() if choice.action == "flee"]
    scene.emit(*(ev.Forestalled(name) for name in choices if name not in runners))
    for name in runners:
        rolled = choices[name].throws[-1].total
        damage = add_up(Term(arithmetic.FLIGHT_TOLL), Term(-rolled, "skill"))
        scene.emit(ev.Ran(name, damage))
        _wound(scene, name, arithmetic.FLIGHT_TOLL, rolled)
    for name in runners:
        scene.leave(name, arithmetic.EXITS[arithmetic.exit_after_flight(scene.state[name].life)])
    alive = [fighter for fighter in scene.state.fighters.values() if fighter.out != "dead"]
    scene.finish(alive[0].side if len(alive) == 1 else None)
