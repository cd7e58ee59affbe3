"""A round: the people choose, then the computer, and then comes the exchange."""

from tenzone.core.events import RoundBegan
from tenzone.core.scene import Scene
from tenzone.rules.duel import exchange
from tenzone.rules.duel.deciding import Decide
from tenzone.rules.duel.state import DuelState


def open_round(scene: Scene[DuelState]) -> None:
    scene.emit(RoundBegan(scene.state.round + 1))


def waiting_for(state: DuelState) -> list[str]:
    return [
        name
        for name, fighter in state.fighters.items()
        if fighter.is_person and (name not in state.choices or state.may_reroll(name))
    ]


def advance(scene: Scene[DuelState]) -> bool:
    state = scene.state
    if waiting_for(state):
        return False
    if undecided := [name for name in state.fighters if name not in state.choices]:
        scene.then(*map(Decide, undecided))
    else:
        exchange.reveal(scene)
    return True


def review(scene: Scene[DuelState], name: str, key: str | None) -> None:
    exchange.fall_if_spent(scene, name)
