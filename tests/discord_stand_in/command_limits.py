"""Discord's limits on the commands that an application registers."""

import re

from discord import Locale

from .errors import require, require_length, require_unique
from .message_limits import check_choices

SLASH, USER_MENU, MESSAGE_MENU = 1, 2, 3
SUBCOMMAND, GROUP = 1, 2
MOST_COMMANDS = {SLASH: 100, USER_MENU: 15, MESSAGE_MENU: 15}
LOCALES = {locale.value for locale in Locale}
NAME = re.compile(r"[-\w\u0900-\u097f\u0e00-\u0e7f]{1,32}")  # with Devanagari and Thai


def check_commands(commands):
    for kind, most in MOST_COMMANDS.items():
        of_kind = [command for command in commands if command.get("type", SLASH) == kind]
        require_length(of_kind, "commands", 0, most)
        _check_distinct(of_kind, "commands")
    for command in commands:
        at = str(command.get("name"))
        if command.get("type", SLASH) == SLASH:
            _check_entry(command, at, allowed=range(1, 12))
            require(_size(command) <= 8000, at, "must hold at most 8000 characters")
        else:
            for field, name in _versions(command, "name", at):
                require_length(name, field, 1, 32)
            require(not command.get("description"), f"{at}.description", "is not for menus")
            require(not command.get("options"), f"{at}.options", "are not for menus")


def _versions(entry, key, at):
    """(field, text) for the default text and for each translation."""
    yield f"{at}.{key}", entry.get(key)
    for locale, text in (entry.get(f"{key}_localizations") or {}).items():
        field = f"{at}.{key}_localizations.{locale}"
        require(locale in LOCALES, field, "is not one of Discord's locales")
        yield field, text


def _check_entry(entry, at, allowed):
    """A command or an option. `allowed` holds the types of option that it may contain."""
    for field, name in _versions(entry, "name", at):
        valid = name and NAME.fullmatch(name) and name == name.lower()
        require(valid, field, f"must be one lower-case word of 1 to 32 characters, not {name!r}")
    for field, description in _versions(entry, "description", at):
        require_length(description, field, 1, 100)
    options = entry.get("options") or []
    require_length(options, f"{at}.options", 0, 25)
    _check_distinct(options, f"{at}.options")
    nested = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    require(len(nested) <= 1, f"{at}.options", "can't mix subcommands and values")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{at}.options", "need the required first")
    for option in options:
        _check_option(option, f"{at}.{option.get('name')}", allowed)


def _check_option(option, at, allowed):
    kind, choices = option["type"], option.get("choices") or []
    require(kind in allowed, f"{at}.type", "can't be nested here")
    check_choices(choices, kind, f"{at}.choices")
    if option.get("autocomplete"):
        require(not choices and kind in (3, 4, 10), f"{at}.autocomplete", "is not possible here")
    for key, least in (("min_length", 0), ("max_length", 1)):
        if option.get(key) is not None:
            require(least <= option[key] <= 6000, f"{at}.{key}", f"must be {least} to 6000")
    _check_entry(option, at, {GROUP: [SUBCOMMAND], SUBCOMMAND: range(3, 12)}.get(kind, []))


def _check_distinct(entries, at):
    """Siblings need different names in every language."""
    translations = [entry.get("name_localizations") or {} for entry in entries]
    for locale in {None}.union(*translations):
        pairs = zip(entries, translations, strict=True)
        require_unique([names.get(locale, entry.get("name")) for entry, names in pairs], at)


def _size(entry):
    """Only the longest translation of each text counts."""
    own = sum(
        max(len(text or "") for _, text in _versions(entry, key, "choices"))
        for key in ("name", "description")
    )
    children = (entry.get("options") or []) + (entry.get("choices") or [])
    return own + len(str(entry.get("value", ""))) + sum(map(_size, children))
