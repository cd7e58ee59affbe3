"""`tenzone new`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from tenzone.cli import language
from tenzone.rules import BUILT_IN
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, joined, say
from tenzone.wording.os_errors import cause_of


def add(app: App, tell: Translator) -> None:
    about = say(
        "Make a commented fight file to start from.\n\n"
        "  tenzone new duel --output my.fight\n\n"
        "Then change the sheets, and add the posts below the header."
    )
    about_rules = say(
        "The rule system: {names}, or one that a plug-in adds.",
        names=joined(word.name for word in BUILT_IN.words),
    )
    about_output = say("Write it in this new file, instead of printing it.")

    @app.command(help=tell(about), usage=tell(say("tenzone new RULES [OPTIONS]")))
    def new(
        rules: Annotated[str, Parameter(help=tell(about_rules))],
        /,
        *,
        output: Annotated[str | None, Parameter(help=tell(about_output), metavar="FILE")] = None,
        lang: Annotated[str | None, language.option(tell)] = None,
    ) -> None:
        from tenzone.referee.starter import starter

        text = starter(rules, tell.language)
        if output is None:
            print(text, end="")
        else:
            _create(output, text)
            print(harmless(tell(say("{file} is ready. Open it in a text editor.", file=output))))


def _create(name: str, text: str) -> None:
    """Raises Mistake, and then leaves no half-written file to stand in the way of another try."""
    path, created = Path(name), False
    try:
        with path.open("x", encoding="utf-8") as file:
            created = True
            file.write(text)
    except FileExistsError:
        raise Mistake(say("{file} exists already. Give --output a new name.", file=name)) from None
    except (OSError, ValueError) as error:
        if created:
            path.unlink(missing_ok=True)
        cause = cause_of(error)
        raise Mistake(say("{file} can't be written: {cause}.", file=name, cause=cause)) from None
