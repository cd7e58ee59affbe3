"""How each kind of site that we know marks its posts: a table of CSS selectors."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from tenzone.reading.sources.parts import MarkedPost
from tenzone.wording.patterns import regex

_GDRCD_KIND = regex(r"\bchat_row_([A-Z])\b")
_DISCORD_EPOCH_MS = 1_420_070_400_000
_DISCORD_HEADING = regex(r"message-username-[0-9]+")
_FORUMACTIF_ID = regex(r"\bpost--([0-9]+)")
# Some versions put the note of an edit into the message, with no element of its own.
_FORUMACTIF_EDITED = regex(
    r"\n+(?:Dernière édition par|Last edited by|Ultima modifica di) .{1,150}\d[:h]\d\d[^<\[\n]*\Z"
)


class SiteSelectors(NamedTuple):
    """Selectors match anywhere in the page, and a match counts for the post that it lies in.

    Authors, times and ids are not looked for in a post's body, where a player could write them.
    Each is a list of picks, best first. A pick is a selector, for an element's text, or
    `selector@attribute`.
    """

    name: str
    post: str
    body: str
    """Empty if it is the whole post but for what is `unread`."""
    author: tuple[str, ...]
    other_names: tuple[str, ...] = ()
    time: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    """The id is the last number in what is picked."""
    signature: str = ""
    edited: str = ""
    bot: str = ""
    embed: str = ""
    """A box that a program added to a post."""
    unread: str = ""
    quote: str = ""
    """`blockquote` is always one."""
    citation: str = ""
    """A quote's heading, where it stands before the quote."""
    lines: str = ""
    """Where a style sheet keeps the text's line breaks."""
    block: str = ""
    """What a style sheet puts on lines of its own."""
    spoiler: str = ""
    """`details` is always one."""
    spoiler_text: str = ""
    """What a copy leaves out of a `spoiler` that is closed."""
    run: Callable[[LexborNode], str] = lambda post: ""
    """A key shared by consecutive posts of which only the first shows its author. Else empty."""
    finish: Callable[[MarkedPost, LexborNode], MarkedPost] = lambda post, node: post
    """Amends a post in ways that no selector can."""


def last_number(text: str) -> str:
    numbers: list[str] = re.findall(r"[0-9]+", text)
    return numbers[-1] if numbers else ""


def own_attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def _finish_gdrcd(post: MarkedPost, node: LexborNode) -> MarkedPost:
    """M is the master's row, S a whisper, and I, C, D and O are the site's own."""
    row = _GDRCD_KIND.search(own_attribute(node, "class"))
    kind = row[1] if row else ""
    if kind == "M":
        return post._replace(names=(), kind="master")
    if kind == "S":
        return post._replace(kind="whisper")
    return post._replace(kind="bot") if kind in ("I", "C", "D", "O") else post


# GDRCD: the live chat and its saved log, which have a row for each line of the chat.
GDRCD = SiteSelectors(
    name="gdrcd",
    post=", ".join(f"div.chat_row_{kind}" for kind in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    body="",
    author=(".chat_name",),
    time=(".chat_time",),
    unread=".chat_tag, .chat_icons, .chat_avatar",
    finish=_finish_gdrcd,
)


def _run_of_discord_export(post: LexborNode) -> str:
    group = post.parent
    is_group = group and "chatlog__message-group" in own_attribute(group, "class")
    return str(group.mem_id) if group and is_group else ""


def _timed_by_id(post: MarkedPost, node: LexborNode) -> MarkedPost:
    """The time is shown in any locale's order, but a message's id holds it exactly."""
    number = last_number(post.id)
    if not 17 <= len(number) <= 20:
        return post
    sent = datetime.fromtimestamp(((int(number) >> 22) + _DISCORD_EPOCH_MS) / 1000, UTC)
    return post._replace(time=sent.isoformat(timespec="milliseconds"))


# DiscordChatExporter's HTML.
_DISCORD_EXPORT = SiteSelectors(
    name="discord",
    post=".chatlog__message-container",
    body=".chatlog__content, .chatlog__forwarded-content",
    author=(".chatlog__author",),
    other_names=(".chatlog__author@title",),
    time=(".chatlog__timestamp a", ".chatlog__timestamp", ".chatlog__short-timestamp@title"),
    id=(".chatlog__message-container@data-message-id",),
    edited=".chatlog__edited-timestamp",
    bot=".chatlog__author-tag, .chatlog__bot-label",
    embed=".chatlog__embed",
    unread=".chatlog__reply, .chatlog__reference, .chatlog__system-notification-content, .preamble",
    quote=".chatlog__markdown-quote, .chatlog__forwarded-content",
    lines=".chatlog__markdown-preserve",
    block=".chatlog__markdown-pre--multiline",
    run=_run_of_discord_export,
    finish=_timed_by_id,
)


def _run_of_discord_client(post: LexborNode) -> str:
    """Every message names, for screen readers, the heading under which it stands."""
    message = post.css_first('[aria-labelledby*="message-username-"]')
    heading = message and _DISCORD_HEADING.search(own_attribute(message, "aria-labelledby"))
    return heading[0] if heading else ""


# Discord's own client, as copied. Its class names end in a part that changes.
_DISCORD_CLIENT = SiteSelectors(
    name="discord",
    post='li[id^="chat-messages-"]',
    body='[id^="message-content-"]',
    author=('[id^="message-username-"] [class*="username"]', '[id^="message-username-"]'),
    time=('time[id^="message-timestamp-"]@datetime',),
    id=('li[id^="chat-messages-"]@id',),
    edited='[id^="message-content-"] [class*="timestamp"]:has([class*="edited"])',
    bot='[id^="message-username-"] [class*="botTag"], [class*="systemMessage"]',
    embed='[id^="message-accessories-"] :is(article, [id^="message-content-"])',
    unread='[id^="message-reply-context-"], [class*="repliedMessage"], [class*="hiddenVisually"]',
    lines='[id^="message-content-"]',
    run=_run_of_discord_client,
    finish=_timed_by_id,
)


def _finish_discourse(post: MarkedPost, node: LexborNode) -> MarkedPost:
    """A post's number holds only within its topic, so with it goes the second of its sending."""
    time = post.time
    if re.fullmatch(r"[0-9]{12,13}", time):
        time = datetime.fromtimestamp(int(time) // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    exact = post.id and re.fullmatch(r"[0-9-]{10}T[0-9:]{8}Z", time)
    return post._replace(time=time, id=f"{post.id}@{time}" if exact else "")


# Discourse: the live page, and the view that it gives to printers and crawlers.
_DISCOURSE = SiteSelectors(
    name="discourse",
    post='article[id^="post_"][data-post-id], .crawler-post',
    body=".cooked, .crawler-post > .post",
    author=(".names .first a", '.creator [itemprop="name"]'),
    other_names=(".names .second a", ".names a@data-user-card"),
    time=(".post-date [data-time]@data-time", "time.post-time@datetime"),
    id=('article[id^="post_"]@id', ".crawler-post@id", '[itemprop="position"]'),
    signature=".user-signature",
    edited=".post-info.edits",
    unread=(
        ".embedded-posts, .quote-controls, .badge.clicks, .lightbox-wrapper, .small-action, "
        ".post-notice, .topic-map, .cooked-selection-barrier"
    ),
    quote="aside.quote, aside.onebox",
    finish=_finish_discourse,
)


def _finish_forumactif(post: MarkedPost, node: LexborNode) -> MarkedPost:
    if found := _FORUMACTIF_ID.search(own_attribute(node, "class")):
        post = post._replace(id=f"forumactif:{found[1]}")
    if note := _FORUMACTIF_EDITED.search(post.text, max(0, len(post.text) - 300)):
        post = post._replace(text=post.text[: note.start()], edited=True)
    return post


# Forumactif and Forumotion: the six stock versions, and themes that keep their class names.
_FORUMACTIF = SiteSelectors(
    name="forumactif",
    post='.post[class*="post--"], .post-wrap[class*="post--"], .post_row',
    body=(
        ".postbody > .content > div, .postbody.content > div, td > .postbody > div, "
        ".entry-content, .post-entry:not(:has(.entry-content)), .post > .post-content"
    ),
    author=(
        ".postprofile-name, .post-author-name, span.name, .user-ident .username, .post_pseudo",
        ".postprofile dt > strong, .postprofile-head .popmenubutton",
        '.author > a[href*="/u"], .author strong',
        '[class*="pseudo"]',
    ),
    time=(
        ".topic-date, .topic-date > span, .post-date, .post_date time",
        "p.author, .posthead h2, span.postdetails:not(.poster-profile)",
    ),
    id=(".post_row@id",),
    signature=".signature_div, .sig-content, .post-signature, .post_signature",
    edited=".edited-message, .postbody + span.gensmall",
    unread=(
        ".vote, .attachbox, .fa_like_div, .spoiler_closed, #forum_rules, "
        ".codebox:not(.spoiler) > dt, .codebox > p"
    ),
    spoiler="dl.spoiler",
    spoiler_text=".spoiler_content",
    finish=_finish_forumactif,
)

# ForumFree, ForumCommunity and BlogFree, on a desktop and on a phone.
_FORUMFREE = SiteSelectors(
    name="forumfree",
    post='.post[id^="ee"], li.post:has(.nick)',
    body=".post .color",
    author=(".nick a", ".nick"),
    time=(".when@title", ".when"),
    id=('.post[id^="ee"]@id',),
    signature=".signature",
    edited="span.edit",
    unread=".code_top, .quoteentry",
    quote="div.quote",
    citation=".quote_top",
    spoiler="div.spoiler",
    spoiler_text=".code",
)

# phpBB 3: a topic, and its print view, which has no ids.
_PHPBB = SiteSelectors(
    name="phpbb",
    post='div.post[id^="p"], #page-body > div.post, div.post:has(> div.author)',
    body="div.post div.content",
    author=(
        ".author .username, .author .username-coloured",
        ".author strong",
        ".postprofile dt .username, .postprofile dt .username-coloured",
    ),
    time=(".author time@datetime", ".date strong", "p.author"),
    id=('div.post[id^="p"]@id', '[id^="post_content"]@id'),
    signature="div.signature",
    edited="div.notice",
    unread=".codebox > p, .codebox > dt, .inline-attachment, .rules, .spoilbtn, #topicreview",
)

# Forumactif's posts also match phpBB's selectors, so it comes first.
SITES = (GDRCD, _DISCORD_EXPORT, _DISCORD_CLIENT, _DISCOURSE, _FORUMFREE, _FORUMACTIF, _PHPBB)
