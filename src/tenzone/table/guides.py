"""A system's “how to play”, for one seat of a fight or for no fight at all."""

from tenzone.core.guide import Guide, Point
from tenzone.core.moves import Report
from tenzone.core.state import AnyState, Fighter
from tenzone.core.system import AnySystem
from tenzone.core.view import View
from tenzone.lab.position import as_seen
from tenzone.referee.sequel import opening_state
from tenzone.wording.message import say


def of_example(system: AnySystem, state: AnyState) -> Guide:
    return _guide(system, state, next(iter(state.fighters)))


def for_seat(view: View) -> Guide:
    """Its example is by the seat's own fighter, or by one whose sheet the seat may know."""

    def order(fighter: Fighter) -> tuple[bool, ...]:
        return fighter.name != view.viewer.fighter, fighter.out is not None, not fighter.is_person

    log = view.log
    state = opening_state(log) if log.state.over else as_seen(view).state
    shown = [f for f in state.fighters.values() if not (f.name in view.hidden or f.is_fates)]
    return _guide(log.system, state, min(shown, key=order).name if shown else None)


def _guide(system: AnySystem, state: AnyState, who: str | None) -> Guide:
    found = system.guide(state, who)
    if not state.setup.table_dice:
        return found
    report = say("Report your own rolls, such as {tag}.", tag=Report((5, 3)))
    return found._replace(points=[*found.points, Point(say("Real dice"), report)])
