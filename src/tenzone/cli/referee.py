"""`tenzone referee`."""

from tenzone.cli.commands import Option, asked_language, command
from tenzone.cli.shared_options import FIGHT_FILE
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say


@command(
    say("tenzone referee FILE [OPTIONS]"),
    say(
        "Check each post of a fight, roll the dice, and print the rulings.\n\n"
        "Exit status: 0 if all is well, 1 if reading stopped at a refused post, "
        "2 if the file can't be read."
    ),
    FIGHT_FILE,
    Option("--json", None, say("Print JSON. Unless --as is given, it is the master's view.")),
    Option("--last", None, say("Print only the newest ruling, then the status.")),
    Option(
        "--as viewer",
        "NAME",
        say(
            "Show what this fighter, or the master, may see. Text is otherwise a spectator's view."
        ),
    ),
    Option("--keep-going", None, say("Set every refused post aside instead of stopping.")),
    Option(
        "--format markup",
        "FORMAT",
        say("text, bbcode for a forum, markdown for Discord, or html for a whole page."),
        default="text",
    ),
    Option(
        "--thread",
        "FILE",
        say("Take the posts from this file, and only the header from the other."),
    ),
)
def referee(
    tell: Translator,
    file: str,
    json: bool,
    last: bool,
    viewer: str | None,
    keep_going: bool,
    markup: str,
    thread: str | None,
) -> int:
    from tenzone.cli.fight_file import refereed
    from tenzone.cli.report import known_format, report

    markup = known_format(markup)
    with refereed(file, tell, asked_language(), keep_going, thread) as (transcript, answer):
        return report(transcript, answer.language, viewer, markup, json, last)
