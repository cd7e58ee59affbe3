"""Answering an interaction: the first answer, then edits and follow-ups through its token."""

from .errors import Refused, Violation, require
from .interactions import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    FIRST_ANSWER_SECONDS,
    MODAL_SUBMIT,
    TOKEN_SECONDS,
)
from .message_limits import check_choices, check_modal
from .messages import LOADING, Message, strings_in
from .modals import Modal
from .routing import route
from .writing import compose, revise

MESSAGE, DEFER, DEFER_UPDATE, UPDATE, SUGGEST, MODAL = range(4, 10)
ANSWERS = {
    COMMAND: {MESSAGE, DEFER, MODAL},
    COMPONENT: {MESSAGE, DEFER, MODAL},
    AUTOCOMPLETE: {SUGGEST},
    MODAL_SUBMIT: {MESSAGE, DEFER},
}


@route("POST /interactions/{interaction_id}/{token}/callback", needs_token=False)
def first_answer(discord, request, interaction_id, token):
    interaction = discord.interactions.get(token)
    if interaction is None or interaction.id != interaction_id:
        raise Refused(10062)
    if interaction.acknowledged:
        # Trying again after an error is not the bot's fault, even if the first try took effect.
        earlier = [each.status for each in discord.requests if each.path == request.path]
        raise (Violation if min(earlier) < 300 else Refused)(40060)
    if interaction.age > FIRST_ANSWER_SECONDS or interaction.channel.id not in discord.channels:
        raise Refused(10062)
    kind = request.body.get("type")
    possible = ANSWERS[interaction.kind] | ({DEFER_UPDATE, UPDATE} if interaction.source else set())
    require(kind in possible, "type", f"must be one of {sorted(possible)}")
    _act(interaction, request, kind, request.body.get("data") or {})
    interaction.acknowledged = True
    return _receipt(interaction, kind) if request.flag("with_response") else None


def _act(interaction, request, kind, data):
    channel, user = interaction.channel, interaction.user
    if kind == MESSAGE:
        interaction.original = interaction.post(compose(channel, request, data), data.get("flags"))
        interaction.answer_with(interaction.original)
    elif kind == DEFER:
        thinking = Message(channel, interaction.discord.bot)
        thinking.flags = LOADING
        interaction.original = interaction.post(thinking, data.get("flags"))
    elif kind == DEFER_UPDATE:
        interaction.original = interaction.source
    elif kind == UPDATE:
        _revise(interaction, interaction.source, request, data)
        interaction.original = interaction.source
    elif kind == SUGGEST:
        choices = data.get("choices") or []
        check_choices(choices, interaction.option_type)
        user.private_texts += strings_in(choices)
        interaction.choices = [
            ((each.get("name_localizations") or {}).get(user.locale, each["name"]), each["value"])
            for each in choices
        ]
        interaction.answered = True
    else:
        check_modal(data)
        user.private_texts += strings_in(data)
        interaction.modal, interaction.answered = Modal(data), True


def _receipt(interaction, kind):
    about, resource = {"id": str(interaction.id), "type": interaction.kind}, {"type": kind}
    if message := interaction.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = bool(message.flags & LOADING)
        about["response_message_ephemeral"] = message.private
        if kind in (MESSAGE, UPDATE):
            resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}


def _revise(interaction, message, request, body):
    if message.deleted:
        raise Refused(10008)
    if message.channel.archived and not message.private:
        raise Refused(50083)
    revise(message, request, body)
    interaction.answer_with(message)
    return message.payload()


def _acknowledged(discord, application, token):
    interaction = discord.interactions.get(token)
    if application != discord.bot.id or interaction is None or not interaction.acknowledged:
        raise Refused(10015)
    if interaction.age > TOKEN_SECONDS:
        raise Refused(50027)
    if interaction.channel.id not in discord.channels:
        raise Refused(10003)
    return interaction


def _own_message(interaction, message_id):
    for message in filter(None, [interaction.original, *interaction.messages]):
        is_original = message_id == "@original" and message is interaction.original
        if (is_original or message.id == message_id) and not message.deleted:
            return message
    raise Refused(10008)


@route("POST /webhooks/{application}/{token}", needs_token=False)
def follow_up(discord, request, application, token):
    """The first one after a defer replaces "thinking…", and keeps its privacy."""
    interaction, body = _acknowledged(discord, application, token), request.body
    original = interaction.original
    if original and original.flags & LOADING and not original.deleted:
        return _revise(interaction, original, request, body)
    message = interaction.post(compose(interaction.channel, request, body), body.get("flags"))
    interaction.answer_with(message)
    return message.payload()


@route("GET /webhooks/{application}/{token}/messages/{message}", needs_token=False)
def get_answer(discord, request, application, token, message):
    return _own_message(_acknowledged(discord, application, token), message).payload()


@route("PATCH /webhooks/{application}/{token}/messages/{message}", needs_token=False)
def edit_answer(discord, request, application, token, message):
    interaction = _acknowledged(discord, application, token)
    return _revise(interaction, _own_message(interaction, message), request, request.body)


@route("DELETE /webhooks/{application}/{token}/messages/{message}", needs_token=False)
def delete_answer(discord, request, application, token, message):
    interaction = _acknowledged(discord, application, token)
    message = _own_message(interaction, message)
    message.delete()
    interaction.answer_with(message)
