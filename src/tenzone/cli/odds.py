"""`tenzone odds`."""

import os
from collections.abc import Sequence

from tenzone.cli.commands import Argument, Option, asked_language, command
from tenzone.cli.console import print_json
from tenzone.cli.shared_options import JSON
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say


@command(
    say("tenzone odds DICE | FILE MOVE [OPTIONS]"),
    say(
        "Show the exact odds of dice, or of a move in a fight.\n\n"
        '  tenzone odds "4d10>=7" --against "3d10>=7"\n  tenzone odds my.fight "<strike head>"'
    ),
    Argument(
        "dice",
        "DICE",
        say("Dice, as for `tenzone roll`. Or a fight file, and then a move."),
        nargs=-1,
        dashed=True,
    ),
    Option(
        "--against",
        "DICE",
        say("Other dice to beat. For an attack, the target's defence, if the rules roll one."),
    ),
    Option("--as who", "NAME", say("Who posts the move, if several are awaited.")),
    JSON,
)
def odds(
    tell: Translator, dice: Sequence[str], against: str | None, who: str | None, json: bool
) -> None:
    file = None
    if dice and _names_a_file(dice[0]):
        file, dice = dice[0], dice[1:]
    if file is not None and dice:
        from tenzone.cli import fight_file
        from tenzone.lab.move_odds import of_text
        from tenzone.odds import columns

        with fight_file.refereed(file, tell, asked_language()) as (transcript, told):
            fight_file.must_be_whole(transcript, told)
            found = of_text(transcript.session, " ".join(dice), who, against)
        if json:
            print_json(found.as_json(told))
        else:
            print("\n\n".join(columns.written(section, told) for section in found.sections()))
    elif file is None and who is None:
        from tenzone.cli.odds_of_dice import show_dice

        show_dice(" ".join(dice), against, json, tell)
    else:
        message = say('Give a fight file and a move, as in: tenzone odds my.fight "<attack>"')
        raise Mistake(message)


def _names_a_file(word: str) -> bool:
    """A missing `.fight` is better told as such than as bad dice."""
    # Unlike Path's, this test doesn't raise on an expression that is too long for a name.
    return word.endswith(".fight") or os.path.isfile(word)  # noqa: PTH113
