"""A person, and the interactions that they can start.

What Discord's own client would not let them do fails the test.
"""

from . import options, permissions
from .clock import made_at
from .command_limits import MESSAGE_MENU, SLASH
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction, Reply
from .messages import BUTTON, STRING_SELECT
from .modals import selected


class User:
    def __init__(self, discord, name, locale="en-US", manager=False, bot=False):
        self.discord = discord
        self.id = discord.clock.snowflake()
        self.name = name
        self.locale = locale
        self.manager = manager
        self.bot = bot
        self.private_texts = []

    def __repr__(self):
        return f"<@{self.name}>"

    @property
    def mention(self):
        return f"<@{self.id}>"

    @property
    def permissions(self):
        return permissions.EVERYONE | permissions.PLAYER | self.manager * permissions.MANAGER

    def command(self, channel, name, /, wait=True, **given):
        """An option that is None is left out. A file is (name, bytes)."""
        given = {key: value for key, value in given.items() if value is not None}
        command, path, declared = self._find(channel, name, SLASH)
        missing = [key for key in declared if declared[key].get("required") and key not in given]
        assert not missing, f"/{name} needs {missing}"
        data = options.command_data(command, path, *options.fill(channel, declared, given))
        typed = " ".join([f"/{name}", *(f"{key}: {value}" for key, value in given.items())])
        return Interaction(self, channel, COMMAND, data, name=name, typed=typed).send(wait)

    def complete(self, channel, name, option, typed="", /, **given):
        """The (name, value) pairs suggested for an option, once `typed` has been typed in it."""
        command, path, declared = self._find(channel, name, SLASH)
        assert declared.get(option, {}).get("autocomplete"), f"{option!r} has no autocomplete"
        filled, _ = options.fill(channel, declared, given)
        kind = declared[option]["type"]
        filled.append({"name": option, "type": kind, "value": typed, "focused": True})
        data = options.command_data(command, path, filled, {})
        interaction = Interaction(self, channel, AUTOCOMPLETE, data, option_type=kind)
        interaction.send(wait=True)
        return interaction.choices

    def menu(self, message, name, wait=True):
        command, _, _ = self._find(message.channel, name, MESSAGE_MENU)
        assert not message.deleted, f"{message} was deleted"
        data = options.command_data(command, [], [], {"messages": {message.id: message.payload()}})
        data["target_id"] = str(message.id)
        return Interaction(self, message.channel, COMMAND, data, name=name, typed=name).send(wait)

    def press(self, message, label, wait=True):
        """Takes a message, or a reply with the button in any of its messages."""
        message, button = self._control(
            message, BUTTON, lambda button: button.get("label") == label, label
        )
        assert "custom_id" in button, f"{label!r} is a link"
        return self._use(message, button).send(wait)

    def choose(self, message, *picks, wait=True):
        """Picks options, by label or by value, in the first select that has them all."""

        def offers(select):
            known = {option[key] for option in select["options"] for key in ("label", "value")}
            return known >= set(picks)

        message, select = self._control(message, STRING_SELECT, offers, picks)
        return self._use(message, select, values=selected(select, picks)).send(wait)

    def submit(self, reply, /, *values, wait=True, **named):
        """Fills in a reply's modal: in order (one list will do), or by label or custom_id."""
        shown = reply.interaction
        assert reply.modal, f"{reply} is not a modal"
        assert shown.user is self, f"the modal is {shown.user.name}'s"
        if len(values) == 1 and isinstance(values[0], list):
            values = values[0]
        data = reply.modal.submission(values, named)
        return Interaction(self, shown.channel, MODAL_SUBMIT, data, shown.source).send(wait)

    def _find(self, channel, name, kind):
        self.discord.until(lambda: self.discord.connected, what="the bot to log in")
        self.discord.until(lambda: self.discord.commands, what="the bot to register commands")
        command, path, declared = self.discord.registry.find(name, kind)
        needed = command["default_member_permissions"]
        if needed is not None and not channel.guild.open_commands:
            allowed = needed != "0" and self.permissions & int(needed) == int(needed)
            assert allowed, f"Discord hides {name!r} from {self.name}"
        return command, path, declared

    def _control(self, target, kind, matches, wanted):
        messages = target.messages if isinstance(target, Reply) else [target]
        for message in messages:
            for control in message.controls:
                if control["type"] == kind and matches(control):
                    assert not message.deleted, f"{message} was deleted"
                    assert not control.get("disabled"), f"{wanted!r} is disabled"
                    if message.private:
                        assert message.interaction.user is self, f"{self.name} can't see {message}"
                    return message, control
        raise AssertionError(f"no {wanted!r} among {[each.controls for each in messages]}")

    def _use(self, message, control, **extra):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **extra}
        return Interaction(self, message.channel, COMPONENT, data, message)

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name if self.bot else self.name.lower(),
            "global_name": None if self.bot else self.name,
            "discriminator": "0000" if self.bot else "0",
            "avatar": None,
            "bot": self.bot,
        }

    def partial_member_payload(self, guild):
        roles = [] if self.bot else [guild.player_role] + [guild.manager_role] * self.manager
        return {
            "roles": [str(role) for role in roles],
            "joined_at": made_at(max(self.id, guild.id)),
            "nick": None,
            "flags": 0,
        }

    def member_payload(self, guild):
        whole = {"user": self.payload(), "deaf": False, "mute": False}
        return self.partial_member_payload(guild) | whole
