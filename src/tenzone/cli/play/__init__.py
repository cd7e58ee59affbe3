"""`tenzone play`.

`game` picks the duel, and its `dialogue` runs on the `screen` and `keyboard`. Each move goes
into one of the `saves`, as a line of `script`. The `folder` finds them again, and
`progress` keeps the player's place on the ladder. `coaching` gives the hints.
"""

from typing import Annotated

from cyclopts import App, Parameter

from tenzone.cli import language
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say


def add(app: App, tell: Translator) -> None:
    about = say(
        "Fight a duel against the computer, with hints and a review.\n\n"
        "Each move is one key, and is saved at once."
    )
    about_file = say("A saved duel to resume, or a duel file of your own, which is not changed.")
    about_enemy = say("brute, defender, coward, tactician or desperate. Otherwise you are asked.")
    about_name = say("Your hero's name, which is remembered for the next duels.")
    about_seed = say("Any text. The same seed gives the same dice.")
    about_save = say("Save in this new file, instead of in your data folder.")

    @app.command(help=tell(about), usage=tell(say("tenzone play [FILE] [OPTIONS]")))
    def play(
        file: Annotated[str | None, Parameter(help=tell(about_file))] = None,
        /,
        *,
        enemy: Annotated[str | None, Parameter(help=tell(about_enemy), metavar="PROFILE")] = None,
        name: Annotated[str | None, Parameter(help=tell(about_name), metavar="TEXT")] = None,
        seed: Annotated[str | None, Parameter(help=tell(about_seed), metavar="TEXT")] = None,
        save: Annotated[str | None, Parameter(help=tell(about_save), metavar="FILE")] = None,
        lang: Annotated[str | None, language.option(tell)] = None,
    ) -> int:
        from tenzone.cli.play.game import PlayOptions, run

        return run(PlayOptions(file, enemy, name, seed, save, lang), tell)
