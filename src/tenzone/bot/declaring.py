"""Declaring commands in our three languages, and telling Discord of them when they have changed."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.http import Route

from tenzone.bot.answering import Interaction
from tenzone.bot.client import Bot
from tenzone.table.channels.answers import mark
from tenzone.telling.formats import discord_length
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import Word

Callback = Callable[..., Coroutine[Any, Any, None]]
Tree = app_commands.CommandTree[Bot]
_LOCALES = {discord.Locale.italian: "it", discord.Locale.french: "fr"}
_LONGEST_CHOICE, _MOST_LONG_CHOICES = 100, 10_000
_LONG = "\u2026#"
_long_choices: OrderedDict[str, str] = OrderedDict()
"""The latest suggestions that were too long to be their own value, by the value that they got."""


class Option(NamedTuple):
    name: Word
    about: Message
    suggest: Callable[[Interaction, str], Awaitable[Sequence[str]]] | None = None


def localised(said: Word | Message) -> app_commands.locale_str:
    return app_commands.locale_str(Translator()(said), said=said)


class _Catalogues(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        language, said = _LOCALES.get(locale), string.extras.get("said")
        return Translator(language)(said) if language and said else None


class Commands:
    """Gathers commands as they are declared, to be added to any client."""

    def __init__(self) -> None:
        self.every: list[app_commands.Command[Any, ..., None] | app_commands.ContextMenu] = []

    def add(
        self, called: Word, about: Message, anywhere: bool = False, /, **options: Option
    ) -> Callable[[Callback], None]:
        """The `options` go by the names of the function's parameters. Unless it works `anywhere`,
        it is offered only in servers."""

        def declare(work: Callback) -> None:
            app_commands.rename(**{own: localised(o.name) for own, o in options.items()})(work)
            app_commands.describe(**{own: localised(o.about) for own, o in options.items()})(work)
            command: app_commands.Command[Any, ..., None] = app_commands.Command(
                name=localised(called),
                description=localised(about),
                callback=work,
                allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=anywhere),
            )
            for own, option in options.items():
                if option.suggest:
                    command.autocomplete(own)(_completer(option.suggest))
            self.every.append(command)

        return declare

    def add_to_menu(self, label: Message) -> Callable[[Callback], None]:
        in_servers = app_commands.AppCommandContext(guild=True)
        return lambda work: self.every.append(
            app_commands.ContextMenu(
                name=localised(label), callback=work, allowed_contexts=in_servers
            )
        )


def _completer(suggest: Callable[[Interaction, str], Awaitable[Sequence[str]]]) -> Any:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            return [_choice(text) for text in await suggest(interaction, typed)]
        except Mistake:
            return []

    return complete


def _choice(text: str) -> app_commands.Choice[str]:
    if discord_length(text) <= _LONGEST_CHOICE:
        return app_commands.Choice(name=text, value=text)
    _long_choices[value := _LONG + mark(text)] = text
    _long_choices.move_to_end(value)
    if len(_long_choices) > _MOST_LONG_CHOICES:
        _long_choices.popitem(last=False)
    half = _LONGEST_CHOICE // 2 - 1
    while discord_length(name := f"{text[:half]}…{text[-half:]}") > _LONGEST_CHOICE:
        half -= 1
    return app_commands.Choice(name=name, value=value)


def chosen(value: str | None) -> str:
    """The text of an option that has suggestions. Raises Mistake."""
    if not (value or "").startswith(_LONG):
        return value or ""
    if value not in _long_choices:
        raise Mistake(say("That suggestion is out of date. Pick it again."))
    return _long_choices[value or ""]


async def register(bot: Bot, *declared: Commands) -> None:
    """Discord limits how often commands may be made, so they are sent only if they differ."""
    tree, translator = Tree(bot), _Catalogues()
    await tree.set_translator(translator)
    for command in (command for commands in declared for command in commands.every):
        tree.add_command(command)
    route = Route("GET", "/applications/{own}/commands", own=bot.application_id)
    known = await bot.http.request(route, params={"with_localizations": "true"})
    wanted = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    if not _agrees(*(sorted(some, key=lambda one: one["name"]) for some in (wanted, known))):
        await tree.sync()


def _agrees(wanted: Any, known: Any) -> bool:
    """Discord adds keys of its own, and leaves out those that are empty."""
    if isinstance(wanted, dict) and isinstance(known, dict):
        # Discord works out these two for itself when they are not given.
        own = (key for key in wanted if key not in ("dm_permission", "integration_types"))
        return all(_agrees(wanted[key], known.get(key)) for key in own)
    if isinstance(wanted, list) and isinstance(known, list):
        return len(wanted) == len(known) and all(map(_agrees, wanted, known))
    return bool((wanted or None) == (known or None))
