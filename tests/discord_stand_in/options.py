"""Filling in a command's options, with the checks that Discord's own client makes."""

from .message_limits import UPLOAD_LIMIT
from .messages import Attachment

STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, MENTIONABLE, NUMBER, ATTACHMENT = range(3, 12)
PLAIN_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


def command_data(command, path, options, resolved):
    """An interaction's `data`, with the options nested under the subcommands in `path`."""
    for step in reversed(path):
        options = [step | {"options": options}]
    data = {key: command[key] for key in ("id", "name", "type")}
    return data | {
        key: part for key, part in [("options", options), ("resolved", resolved)] if part
    }


def fill(channel, declared, given):
    """The options as sent, and the objects that they name."""
    options, resolved = [], {}
    for name, value in given.items():
        assert name in declared, f"no option {name!r} among {list(declared)}"
        option = declared[name]
        if option["type"] in PLAIN_TYPES:
            value = _plain(option, value)
        else:
            value = _resolve(channel, option, value, resolved)
        options.append({"name": name, "type": option["type"], "value": value})
    return options, resolved


def _plain(option, value):
    name = option["name"]
    if choices := option.get("choices"):
        matches = [each["value"] for each in choices if value == each["value"]]
        matches += [each["value"] for each in choices if value == each["name"]]
        assert matches, f"{name} must be one of {[each['value'] for each in choices]}"
        return matches[0]
    assert type(value) in PLAIN_TYPES[option["type"]], f"{name} can't take {value!r}"
    if option["type"] == STRING:
        value = value.strip()
        low, high = option.get("min_length") or 1, option.get("max_length", 6000)
        assert low <= len(value) <= high, f"{name} takes {low} to {high} characters"
    else:
        low, high = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
        assert low <= value <= high, f"{name} must be {low} to {high}"
    return value


def _resolve(channel, option, value, resolved):
    kind = option["type"]
    if kind == ATTACHMENT:
        value = Attachment(channel, *value)
        assert len(value.data) <= 50 * UPLOAD_LIMIT, "nobody can upload so much"
        found = {"attachments": value.payload() | {"ephemeral": True}}
    elif kind in (USER, MENTIONABLE):
        found = {"users": value.payload()}
        if value.id in channel.guild.members:
            member = value.partial_member_payload(channel.guild)
            found["members"] = member | {"permissions": str(value.permissions)}
    else:
        assert kind == CHANNEL, "the stand-in has no role options"
        kinds = option.get("channel_types", [value.kind])
        assert value.kind in kinds, f"{option['name']} can't take {value}"
        found = {"channels": value.payload() | {"permissions": str(value.bot_permissions)}}
    for section, payload in found.items():
        resolved.setdefault(section, {})[str(value.id)] = payload
    return str(value.id)
