"""`tenzone solve`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tenzone.cli.commands import asked_language, command
from tenzone.cli.console import print_json
from tenzone.cli.shared_options import FIGHT_FILE, FROM_START, JSON
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, Percent, say

if TYPE_CHECKING:
    from tenzone.rules.duel.solver import Solution

_DIGITS = 4


@command(
    say("tenzone solve FILE [OPTIONS]"),
    say("Give a duel's exact chances from its last post, and a person's best move."),
    FIGHT_FILE,
    FROM_START,
    JSON,
)
def solve(tell: Translator, file: str, from_start: bool, json: bool) -> None:
    from tenzone.cli import fight_file
    from tenzone.lab.position import at_last_post, at_start
    from tenzone.rules.duel.state import DuelState

    with fight_file.refereed(file, tell, asked_language()) as (transcript, translator):
        log = transcript.session.log
        if not isinstance(log.state, DuelState):
            raise Mistake(say("Only a duel can be solved. Use tenzone simulate instead."))
        if not from_start:
            fight_file.must_be_whole(transcript, translator)
        state = (at_start if from_start else at_last_post)(log).state
        assert isinstance(state, DuelState)

        from tenzone.rules.duel import solver

        solution = solver.solve(state)
        if json:
            print_json(_as_json(solution))
        else:
            print(*map(harmless, _lines(solution, translator)), sep="\n")


def _as_json(solution: "Solution") -> dict[str, object]:
    from tenzone.rules.duel.offers import name_of

    options = {name_of(move): chance for move, chance in solution.options}
    return {
        "wins": solution.wins,
        "draw": solution.draw,
        "best": next(iter(options), None),
        "options": options,
    }


def _lines(solution: "Solution", tell: Translator) -> Iterator[str]:
    from tenzone.odds.columns import columns

    wins, draw, person, options = solution
    if person is not None:
        yield tell(say("These chances assume that {who} plays best from here on.", who=person))
    for side, chance in wins.items():
        share = Percent(chance, _DIGITS)
        yield tell(say("{side} wins with a chance of {chance}.", side=side, chance=share))
    yield tell(say("The chance of a draw is {chance}.", chance=Percent(draw, _DIGITS)))
    if options:
        yield ""
        text = say("The best move is {move}. The chance of winning after each:", move=options[0][0])
        yield tell(text)
        rows = [(move, Percent(chance, _DIGITS)) for move, chance in options]
        yield from columns(rows, tell, "<>").splitlines()
