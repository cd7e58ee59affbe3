"""The routes under /channels, with the permissions that each needs."""

from .channels import FORUM
from .errors import Refused, require
from .routing import route
from .writing import compose, revise

NONCE_SECONDS = 180  # "a few minutes", in Discord's documentation


def _visible(discord, channel_id):
    if channel_id not in discord.channels:
        raise Refused(10003)
    channel = discord.channels[channel_id]
    if not channel.bot_can("view_channel"):
        raise Refused(50001)
    return channel


def _message(channel, message_id):
    if message := channel.find(message_id):
        return message
    raise Refused(10008)


def _need(channel, permission, code=50013):
    if not channel.bot_can(permission):
        raise Refused(code)


def _need_unlocked(channel):
    if channel.locked:
        _need(channel, "manage_threads", 160005)


def _need_to_send(channel):
    if channel.kind == FORUM:
        raise Refused(50008)
    _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    _need_unlocked(channel)


@route("GET /channels/{channel}")
def get_channel(discord, request, channel):
    return _visible(discord, channel).payload()


@route("PATCH /channels/{channel}")
def modify_thread(discord, request, channel):
    thread, body = _visible(discord, channel), request.body
    require(thread.parent and set(body) <= {"archived", "locked"}, "body", "is not modelled")
    _need_unlocked(thread)
    if thread.archived and body.get("archived") is not False:
        raise Refused(50083)
    if body.get("archived") or body.get("locked", thread.locked) != thread.locked:
        _need(thread, "manage_threads")
    elif not thread.bot_can("manage_threads"):
        _need(thread, "send_messages_in_threads")
    if "locked" in body:
        (thread.lock if body["locked"] else thread.unlock)()
    if "archived" in body:
        (thread.archive if body["archived"] else thread.unarchive)()
    return thread.payload()


@route("POST /channels/{channel}/typing")
def show_typing(discord, request, channel):
    _need_to_send(_visible(discord, channel))


@route("GET /channels/{channel}/messages")
def history(discord, request, channel):
    """The messages nearest to the anchor, always newest first."""
    channel = _visible(discord, channel)
    limit = int(request.query.get("limit", 50))
    require(1 <= limit <= 100, "limit", "must be 1 to 100")
    anchors = [key for key in ("before", "after", "around") if key in request.query]
    require(len(anchors) <= 1, "around", "before, after and around exclude each other")
    messages = channel.messages if channel.bot_can("read_message_history") else []
    anchor = int(request.query[anchors[0]]) if anchors else float("inf")
    older = [each for each in reversed(messages) if each.id < anchor]
    newer = [each for each in messages if each.id > anchor]
    if anchors == ["after"]:
        page = newer[:limit][::-1]
    elif anchors == ["around"]:
        itself = [each for each in messages if each.id == anchor]
        page = (newer[: limit // 2][::-1] + itself + older[: limit // 2])[:limit]
    else:
        page = older[:limit]
    return [message.payload(discord.message_content) for message in page]


@route("GET /channels/{channel}/messages/{message}")
def get_message(discord, request, channel, message):
    channel = _visible(discord, channel)
    _need(channel, "read_message_history", 50001)
    return _message(channel, message).payload(discord.message_content)


@route("POST /channels/{channel}/messages")
def create_message(discord, request, channel):
    channel, body = _visible(discord, channel), request.body
    _need_to_send(channel)
    if request.files:
        _need(channel, "attach_files")
    echo = {"nonce": body["nonce"]} if body.get("nonce") is not None else {}
    if echo and body.get("enforce_nonce"):
        earlier, sent = discord.nonces.get(str(body["nonce"]), (None, 0))
        if discord.clock.now() - sent < NONCE_SECONDS:
            return earlier.payload(discord.message_content) | echo
    reply_to = _replied_to(channel, body.get("message_reference"))
    message = compose(channel, request, body, reply_to, channel.bot_can("embed_links"))
    channel.post(message, **echo)
    if echo:
        discord.nonces[str(body["nonce"])] = (message, discord.clock.now())
    return message.payload(discord.message_content) | echo


def _replied_to(channel, reference):
    if not reference:
        return None
    _need(channel, "read_message_history", 160002)
    same_channel = int(reference.get("channel_id") or channel.id) == channel.id
    require(same_channel, "message_reference", "must be in the same channel")
    message = channel.find(int(reference["message_id"]))
    if message is None and reference.get("fail_if_not_exists", True):
        raise Refused(50035, "message_reference", "Unknown message")
    return message


@route("PATCH /channels/{channel}/messages/{message}")
def edit_message(discord, request, channel, message):
    channel = _visible(discord, channel)
    message = _message(channel, message)
    if message.author is not discord.bot:
        raise Refused(50005)
    if channel.archived:
        raise Refused(50083)
    _need_unlocked(channel)
    if request.files:
        _need(channel, "attach_files")
    revise(message, request, request.body, channel.bot_can("embed_links"))
    _answer_deferred_updates(discord, message)
    return message.payload(discord.message_content)


@route("DELETE /channels/{channel}/messages/{message}")
def delete_message(discord, request, channel, message):
    channel = _visible(discord, channel)
    message = _message(channel, message)
    if message.author is not discord.bot:
        _need(channel, "manage_messages")
    if channel.archived and channel.locked:
        raise Refused(50083)
    message.delete()
    _answer_deferred_updates(discord, message)


def _answer_deferred_updates(discord, message):
    """Whoever pressed a button sees its message change, by whichever route the bot changes it."""
    for interaction in discord.interactions.values():
        if interaction.original is message and not interaction.answered:
            interaction.answer_with(message)
