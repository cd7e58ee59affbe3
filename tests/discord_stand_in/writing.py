"""Turning the body of the bot's request into a message, or into its next version."""

from .errors import Violation
from .message_limits import check_message
from .messages import LOADING, SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS, Attachment, Message


def compose(channel, request, body, reply_to=None, embeds_allowed=True):
    """A new message of the bot's, not yet posted."""
    message = Message(channel, channel.discord.bot, reply_to=reply_to)
    _fill(message, request, body, embeds_allowed)
    message.flags = (body.get("flags") or 0) & (SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS)
    return message


def revise(message, request, body, embeds_allowed=True):
    """Changes the fields that the body names. Replacing "thinking…" doesn't count as an edit."""
    _fill(message, request, body, embeds_allowed)
    if body.get("flags") is not None:
        message.flags = message.flags & ~SUPPRESS_EMBEDS | body["flags"] & SUPPRESS_EMBEDS
    if message.flags & LOADING:
        message.flags &= ~LOADING
        message.updated()
    else:
        message.edited()


def _fill(message, request, body, embeds_allowed):
    check_message(body, request.files)
    content = (body.get("content", message.content) or "").strip()
    embeds = body.get("embeds", message.embeds) or []
    if not embeds_allowed and "embeds" in body:
        embeds = []
    components = body.get("components", message.components) or []
    attachments = _attachments(message, request.files, body.get("attachments"))
    if not (content or embeds or components or attachments):
        raise Violation(50006)

    allowed = body.get("allowed_mentions")
    if allowed is None:
        # Discord accepts this, and pings everyone whom the text names.
        message.discord.violations.append(f"{request.method} {request.path}: no allowed_mentions")
        parse = ["users"] if "/channels/" not in request.path else ["users", "roles", "everyone"]
        allowed = {"parse": parse, "replied_user": True}
    message.content, message.components, message.attachments = content, components, attachments
    message.embeds = [{"type": "rich"} | embed for embed in embeds]
    if "content" in body:
        message.mention(allowed)


def _attachments(message, files, listed):
    """The old ones that are still listed (all, without a list), then the uploads."""
    names = {str(each["id"]): each.get("filename") for each in listed or []}
    kept = [each for each in message.attachments if listed is None or str(each.id) in names]
    for field, (name, data) in files.items():
        index = field.removeprefix("files[").removesuffix("]")
        kept.append(Attachment(message.channel, names.get(index) or name, data))
    return kept
