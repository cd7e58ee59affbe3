"""`tenzone new`."""

from tenzone.cli.commands import Argument, Option, command
from tenzone.cli.output import new_file
from tenzone.rules import BUILT_IN
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import joined, say


@command(
    say("tenzone new RULES [OPTIONS]"),
    say(
        "Make a commented fight file to start from.\n\n"
        "  tenzone new duel --output my.fight\n\n"
        "Then change the sheets, and add the posts below the header."
    ),
    Argument(
        "rules",
        "RULES",
        say(
            "The rule system: {names}, or one that a plug-in adds.",
            names=joined(word.name for word in BUILT_IN.words),
        ),
    ),
    Option("--output", "FILE", say("Write it in this new file, instead of printing it.")),
)
def new(tell: Translator, rules: str, output: str | None) -> None:
    from tenzone.referee.starter import starter

    text = starter(rules, tell.language)
    if output is None:
        print(text, end="")
    else:
        with new_file(output, text=True) as file:
            file.write(text)
        print(harmless(tell(say("{file} is ready. Open it in a text editor.", file=output))))
