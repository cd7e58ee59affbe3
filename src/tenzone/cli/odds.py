"""`tenzone odds`."""

import os
from typing import Annotated

from cyclopts import App, Parameter

from tenzone.cli import language
from tenzone.cli.console import print_json
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say


def add(app: App, tell: Translator) -> None:
    about = say(
        "Show the exact odds of dice, or of a move in a fight.\n\n"
        '  tenzone odds "4d10>=7" --against "3d10>=7"\n  tenzone odds my.fight "<strike head>"'
    )
    about_words = say("Dice, as for `tenzone roll`. Or a fight file, and then a move.")
    about_against = say(
        "Other dice to beat. For an attack, the target's defence, if the rules roll one."
    )
    about_who = say("Who posts the move, if several are awaited.")
    about_json = say("Print JSON.")

    @app.command(help=tell(about), usage=tell(say("tenzone odds DICE | FILE MOVE [OPTIONS]")))
    def odds(
        *dice: Annotated[str, Parameter(help=tell(about_words), allow_leading_hyphen=True)],
        against: Annotated[
            str | None,
            Parameter(help=tell(about_against), metavar="DICE", allow_leading_hyphen=True),
        ] = None,
        who: Annotated[
            str | None, Parameter(name="--as", help=tell(about_who), metavar="NAME")
        ] = None,
        json: Annotated[bool, Parameter(help=tell(about_json))] = False,
        lang: Annotated[str | None, language.option(tell)] = None,
    ) -> None:
        file = None
        if dice and _names_a_file(dice[0]):
            file, dice = dice[0], dice[1:]
        if file is not None and dice:
            from tenzone.cli import fight_file
            from tenzone.lab.move_odds import of_text
            from tenzone.odds import columns

            with fight_file.refereed(file, tell, lang) as (transcript, told):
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
