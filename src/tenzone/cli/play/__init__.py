"""`tenzone play`.

`game` picks the duel, and its `dialogue` runs on the `screen` and `keyboard`. Each move goes
into one of the `saves`, as a line of `script`. The `folder` finds them again, and
`progress` keeps the player's place on the ladder. `coaching` gives the hints.
"""

from tenzone.cli.commands import Argument, Option, asked_language, command
from tenzone.cli.shared_options import SEED
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say


@command(
    say("tenzone play [FILE] [OPTIONS]"),
    say(
        "Fight a duel against the computer, with hints and a review.\n\n"
        "Each move is one key, and is saved at once."
    ),
    Argument(
        "file",
        "FILE",
        say("A saved duel to resume, or a duel file of your own, which is not changed."),
        required=False,
    ),
    Option(
        "--enemy",
        "PROFILE",
        say("brute, defender, coward, tactician or desperate. Otherwise you are asked."),
    ),
    Option("--name", "TEXT", say("Your hero's name, which is remembered for the next duels.")),
    SEED,
    Option("--save", "FILE", say("Save in this new file, instead of in your data folder.")),
)
def play(
    tell: Translator,
    file: str | None,
    enemy: str | None,
    name: str | None,
    seed: str | None,
    save: str | None,
) -> int:
    from tenzone.cli.play.game import PlayOptions, run

    return run(PlayOptions(file, enemy, name, seed, save, asked_language()), tell)
