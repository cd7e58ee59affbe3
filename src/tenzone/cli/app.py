"""Puts the commands together, and turns every way that one can fail into an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from tenzone.cli.commands import Group, Speaking
from tenzone.cli.console import INTERRUPTED, UNUSABLE, Exit, warn
from tenzone.telling.sentences import Translator
from tenzone.wording import languages
from tenzone.wording.message import Mistake, one_of, say

TENZONE = Group(
    say("tenzone COMMAND … [--help]"),
    say("A combat referee for text role-play."),
    {
        "serve": "serve:serve",
        "bot": "bot:bot",
        "play": "play:play",
        "new": "new:new",
        "referee": "referee:referee",
        "roll": "roll:roll",
        "odds": "odds:odds",
        "simulate": "simulate:simulate",
        "solve": "solve:solve",
        "export": "exports:export",
        "import": "exports:import_fight",
        "verify": "exports:verify",
        "host": "host:host",
    },
)


def _asked_language(arguments: Sequence[str]) -> str | None:
    """It is needed before the arguments are parsed, to word what is wrong with them."""
    words = [word for given in arguments for word in given.split("=", given.startswith("--lang="))]
    if "--lang" not in words[:-1]:
        return None
    name = words[words.index("--lang") + 1]
    if (language := languages.known(name)) is None:
        names = one_of(languages.LANGUAGES)
        raise Mistake(say("--lang takes {names}, not “{name}”.", names=names, name=name))
    return language


def run(arguments: Sequence[str]) -> int:
    # A command's objects mostly live until it ends, so frequent collections would only rescan them.
    gc.set_threshold(200_000)
    tell = Translator(languages.of_locale())
    try:
        asked = _asked_language(arguments)
        tell = Translator(asked or tell.language)
        with TENZONE.make_context("tenzone", [*arguments], obj=Speaking(tell, asked)) as context:
            return int(TENZONE.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except Exit as stop:
        return stop.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except Mistake as mistake:
        warn(tell(mistake.message))
    except Exception as error:
        # Only now, since most commands never load the readers.
        from tenzone.reading.yaml_tree import Unreadable
        from tenzone.referee.narrator import fault_text

        if not isinstance(error, Unreadable):
            raise
        for fault in error.faults:
            warn(fault_text(fault, tell))
    return UNUSABLE


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    # A second Ctrl+C would otherwise print a traceback from Python's own clearing up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    sys.exit(status)
