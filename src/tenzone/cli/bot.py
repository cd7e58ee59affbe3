"""`tenzone bot`."""

import gc
import os
import signal
from contextlib import suppress
from importlib.util import find_spec

from tenzone.cli import db_options
from tenzone.cli.commands import command
from tenzone.cli.console import warn
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, missing_extra, say


@command(
    say("tenzone bot [OPTIONS]"),
    say("Referee fights in Discord. The bot's token is read from TENZONE_DISCORD_TOKEN."),
    db_options.DATABASE,
    db_options.PUBLIC_URL,
)
def bot(tell: Translator, db: str | None, public_url: str | None) -> None:
    if not find_spec("discord"):
        raise missing_extra("discord")
    # Windows keeps the quotes of `set NAME="value"`.
    if not (token := os.environ.get("TENZONE_DISCORD_TOKEN", "").strip(" \t\r\n\"'")):
        raise Mistake(
            say(
                "Put the bot's token in TENZONE_DISCORD_TOKEN. It is on the Bot page of your "
                "application, at https://discord.com/developers/applications"
            )
        )
    import asyncio

    from tenzone.bot import running
    from tenzone.bot.client import Setting

    site = db_options.site(db_options.public_address(public_url))
    with db_options.opened(db, create=True) as fights, suppress(KeyboardInterrupt):
        warn(tell(say("Fights are kept in {place}", place=fights.database.name)))
        setting = Setting(fights, token, site, lambda said: warn(tell(said)))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        gc.freeze()
        asyncio.run(running.run(setting, lambda said: print(tell(said), flush=True)))
