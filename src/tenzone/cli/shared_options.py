"""The arguments and options that several commands take. `db_options` has a database's."""

from tenzone.cli.commands import Argument, Option
from tenzone.wording.message import say

FIGHT_FILE = Argument(
    "file",
    "FILE",
    say("The fight file: a header, then the posts. Use - for standard input."),
    dashed=True,
)
FROM_START = Option("--from-start", None, say("Start from the header, and leave the posts out."))
JSON = Option("--json", None, say("Print JSON."))
SEED = Option("--seed", "TEXT", say("Any text. The same seed gives the same dice."))
