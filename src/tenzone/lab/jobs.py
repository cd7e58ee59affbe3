"""What a server asks of a worker, each within bounds. Heavy libraries load only in the worker."""

from collections.abc import Sequence

from tenzone.core.events import Opened
from tenzone.core.log import Entry, Log, Post
from tenzone.lab import simulation, sweep
from tenzone.lab.position import Position, at_last_post, at_start
from tenzone.lab.summary import Summary
from tenzone.lab.sweep_files import Results
from tenzone.odds.distribution import Section
from tenzone.reading.yaml_tree import Unreadable, from_python
from tenzone.referee.narrator import fault_message
from tenzone.referee.session import Session
from tenzone.referee.transcript import referee
from tenzone.wording.message import Mistake, say

SIMULATION_SECONDS, SWEEP_SECONDS = 4, 8


def dice_odds(dice: str, against: str) -> Section:
    from tenzone.odds.expressions import DiceOdds

    return DiceOdds.of(dice, against or None).section()


def move_odds(position: Position, text: str, name: str | None) -> Sequence[Section]:
    from tenzone.lab.move_odds import of_text

    log = Log(position.system, Entry(0, Post(None), (Opened(position.state),)))
    return of_text(Session(log, ""), text, name).sections()


def simulated(position: Position) -> Summary:
    return Summary.of(position, *simulation.within([position], SIMULATION_SECONDS))


def swept(start: Position, axis: sweep.Axis, label: object) -> Results:
    """From a fight's opening, with one value changed in its header."""
    header = from_python(start.system.header_of(start.state))
    positions = sweep.points(start, header, [axis], label)
    tallies = simulation.within([*positions.values()], SWEEP_SECONDS)
    return {
        values: Summary.of(position, tally)
        for (values, position), tally in zip(positions.items(), tallies, strict=True)
    }


def simulated_file(text: str, language: str) -> Summary:
    """From its last post, or from its header if it is over. It can name no spreadsheet."""
    try:
        transcript = referee(text)
    except Unreadable as error:
        raise Mistake(fault_message(error.faults[0])) from None
    if stopped := transcript.stopped_at:
        # Told here, since only the fight knows the words for its zones and techniques.
        told = transcript.session.translator(language)(stopped.refusal.message)
        raise Mistake(say("Line {line}: {text}", line=stopped.line, text=told))
    log = transcript.session.log
    return simulated((at_start if log.state.over else at_last_post)(log))
