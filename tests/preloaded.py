"""What every server and bot would spend seconds on. They are forked from a process that has it."""

import gc
from importlib import import_module

from tenzone.referee import systems
from tenzone.rules import BUILT_IN
from tenzone.telling.sentences import Translator
from tenzone.wording.languages import LANGUAGES
from tenzone.wording.message import say

MODULES = (
    *("pytest", "uvicorn", "uvloop", "uvicorn.protocols.http.httptools_impl"),
    *("psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"),
    *("alembic.command", "anyio._backends._asyncio", "tenzone.web.app"),
    *("tenzone.bot.running", "bot_table"),
)

gc.disable()
for module in MODULES:
    import_module(module)
for rules in BUILT_IN.words:
    systems.load(rules.name)
for language in LANGUAGES:
    Translator(language.name)(say("The lab is busy. Try again in a minute."))
gc.freeze()
gc.enable()
