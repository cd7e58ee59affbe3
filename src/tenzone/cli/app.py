"""Puts the commands together, and turns every way that one can fail into an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from tenzone.cli.console import INTERRUPTED, UNUSABLE, Exit, warn
from tenzone.cli.help import Help, misuse
from tenzone.cli.language import asked_for
from tenzone.telling.sentences import Translator
from tenzone.wording.languages import of_locale
from tenzone.wording.message import Mistake, say

_OWN_MODULE = "serve bot play new referee roll odds simulate solve host"
_MODULES = {name: name for name in _OWN_MODULE.split()}
_MODULES |= dict.fromkeys(("export", "import", "verify"), "exports")
"""By command, the module of this package that adds it."""


def build(tell: Translator) -> App:
    """With every command."""
    return _with_commands(tell, dict.fromkeys(_MODULES.values()))


def _with_commands(tell: Translator, modules: Iterable[str]) -> App:
    app = App(
        name="tenzone",
        usage=tell(say("tenzone COMMAND … [--help]")),
        help=tell(say("A combat referee for text role-play.")),
        help_format="plaintext",
        help_formatter=Help(tell),
        default_parameter=Parameter(negative=(), show_default=False, show_env_var=False),
        version=_version,
        result_action="return_int_as_exit_code_else_zero",
    )
    for module in modules:
        import_module(f"tenzone.cli.{module}").add(app, tell)
    return app


def _version() -> str:
    from importlib.metadata import version

    return version("tenzone")


def run(arguments: Sequence[str]) -> int:
    # A command's objects mostly live until it ends, so frequent collections would only rescan them.
    gc.set_threshold(200_000)
    tell = Translator(of_locale())
    try:
        tell = Translator(asked_for(arguments) or tell.language)
        module = _MODULES.get(arguments[0]) if arguments else None
        app = _with_commands(tell, [module]) if module else build(tell)
        return int(app(arguments, exit_on_error=False, print_error=False))
    except Exit as stop:
        return stop.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except CycloptsError as error:
        warn(tell(misuse(error)))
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
