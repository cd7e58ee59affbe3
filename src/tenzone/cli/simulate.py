"""`tenzone simulate`."""

from collections.abc import Sequence

from tenzone.cli.commands import Option, asked_language, command
from tenzone.cli.shared_options import FIGHT_FILE, FROM_START, JSON, SEED
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say


@command(
    say("tenzone simulate FILE [OPTIONS]"),
    say("Play a fight out many times from its last post, and say who wins how often."),
    FIGHT_FILE,
    Option(
        "-n fights",
        "N",
        say("How many fights. Otherwise 1000000 duels, or 2000 of another system."),
    ),
    SEED,
    FROM_START,
    Option(
        "--vary",
        "TEXT",
        say("Try several values, such as Ogre.life=20..40. It can be given twice."),
        multiple=True,
    ),
    Option("--csv", "FILE", say("Write the results of --vary to this spreadsheet.")),
    Option("--plot", "FILE", say("Draw the results of --vary in this .png, .svg or .pdf file.")),
    Option("--cores", "N", say("Use only this many cores.")),
    Option("--scheduler", "ADDRESS", say("Play on the Dask cluster at this address.")),
    JSON,
)
def simulate(
    tell: Translator,
    file: str,
    fights: int | None,
    seed: str | None,
    from_start: bool,
    vary: Sequence[str],
    csv: str | None,
    plot: str | None,
    cores: int | None,
    scheduler: str | None,
    json: bool,
) -> None:
    from tenzone.cli import fight_file, simulating

    request = simulating.SimulationOptions(
        fights, seed, from_start, [*vary], csv, plot, cores, scheduler, json
    )
    with fight_file.refereed(file, tell, asked_language()) as (transcript, translator):
        if not from_start:
            fight_file.must_be_whole(transcript, translator)
        simulating.run(request, transcript, translator)
