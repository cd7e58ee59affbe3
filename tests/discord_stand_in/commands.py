"""The application's global commands, as sent and as Discord gives them back."""

from .command_limits import GROUP, SLASH, SUBCOMMAND, check_commands


class Registry:
    def __init__(self, discord):
        self.discord = discord
        self.commands = []  # as the bot sent them
        self.overwrites = 0
        self._stored = {}

    def overwrite(self, commands):
        """A command keeps its id while it keeps its name, and its version until it changes."""
        self.overwrites += 1
        check_commands(commands)
        stored = {}
        for command in map(self._with_defaults, commands):
            key = command["type"], command["name"]
            fresh = str(self.discord.clock.snowflake())
            old = self._stored.get(key, {"id": fresh, "version": fresh})
            command |= {"id": old["id"], "version": old["version"]}
            stored[key] = command if command == old else command | {"version": fresh}
        self.commands, self._stored = commands, stored

    def _with_defaults(self, command):
        needed = command.get("default_member_permissions")
        defaults = {
            "application_id": str(self.discord.bot.id),
            "type": SLASH,
            "description": "",
            "name_localizations": None,
            "description_localizations": None,
            "dm_permission": True,
            "contexts": None,
            "integration_types": [0],
            "nsfw": False,
        }
        permissions = {"default_member_permissions": None if needed is None else str(needed)}
        return defaults | _trimmed(command) | permissions

    def listed(self, localized):
        commands = list(self._stored.values())
        return commands if localized else [_untranslated(command) for command in commands]

    def find(self, name, kind=SLASH):
        """The command, the names of the subcommands on the way, and the options at their end."""
        first, *rest = name.split() if kind == SLASH else [name]
        command = entry = self._stored.get((kind, first))
        assert command, f"no command {first!r} among {[name for _, name in self._stored]}"
        path = []
        for word in rest:
            subcommands = _subcommands(entry)
            assert word in subcommands, f"no subcommand {word!r} among {list(subcommands)}"
            entry = subcommands[word]
            path.append({"name": word, "type": entry["type"]})
        assert not _subcommands(entry), f"/{name} needs one of {list(_subcommands(entry))}"
        return command, path, {option["name"]: option for option in entry.get("options", [])}


def _subcommands(entry):
    options = entry.get("options", [])
    return {option["name"]: option for option in options if option["type"] in (SUBCOMMAND, GROUP)}


def _trimmed(entry):
    """Discord leaves out what is empty, and an option's switches that are off."""
    kept = {}
    for key, value in entry.items():
        if value in (None, [], {}) or (key in ("required", "autocomplete") and not value):
            continue
        kept[key] = [_trimmed(each) for each in value] if key in ("options", "choices") else value
    return kept


def _untranslated(entry):
    return {
        key: [_untranslated(each) for each in value] if key in ("options", "choices") else value
        for key, value in entry.items()
        if not key.endswith("_localizations")
    }
