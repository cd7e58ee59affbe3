"""Telling which kind of source a thread is. The HTML parser loads only when there is HTML."""

import re
from collections.abc import Callable

from tenzone.reading.files import decode, plain_lines
from tenzone.reading.sources import discord_exports
from tenzone.reading.sources.parts import MarkedPost, PlainText, ThreadSource
from tenzone.reading.yaml_tree import Unreadable, unreadable
from tenzone.wording.long_text import by_stretches, first_match
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import tidy

# Markup counts only from the start of a line, so a post may speak of it.
_MARKUP = regex(
    r"^[ \t]*+<(?:(?P<page>!doctype html|html[\s>]|head>|body[\s>]|meta\s|\?xml|!--)"
    r"|[a-z][a-z0-9]*+\s++[a-z-]++=[\"'a-z]|(?:div|p|ul|ol|table|span|blockquote|pre)>)",
    re.IGNORECASE | re.MULTILINE,
)
_WHOLE_PAGE = regex(r"</(?:body|html)>", re.IGNORECASE)
_ENDS_IN_MARKUP = regex(r"(?:</\w+>|-->|<br[^<>]*>)\Z", re.IGNORECASE)
_MARKS_LINES = regex(r"<br|</(?:p|div|li|tr)>\s*+<", re.IGNORECASE)
_NOT_TEXT = regex("[\x00\ud800-\udfff]")
# An .mht or .mhtml file: a page with its frames and pictures, packed like an e-mail.
_WEB_ARCHIVE = regex(
    r"\A\s*+(?:(?:[\w-]++:|[ \t]).*+\n){1,30}?Content-Type: *+multipart/related", re.IGNORECASE
)


def read_source(text: str, first_line: int) -> ThreadSource:
    """The source's posts and plain text, on lines that don't overlap. Raises Unreadable."""
    if _WEB_ARCHIVE.match(text):
        text = _archived_pages(text)
    readers: list[tuple[re.Pattern[str], Callable[[str, int], ThreadSource | None]]] = [
        (discord_exports.CSV_TITLES, discord_exports.read_csv),
        (discord_exports.JSON_OPENING, discord_exports.read_json),
        (_MARKUP, _read_html),
    ]
    # The one that starts first is the source. The others are something that its posts hold.
    starts = [(found.start(), read) for sign, read in readers if (found := first_match(sign, text))]
    for _, read in sorted(starts, key=lambda start: start[0]):
        if source := read(text, first_line):
            return _in_order(source, first_line)
    return ThreadSource([PlainText(first_line, text)])


def better_copy(text: str, html: str) -> str:
    """What to read of the two forms that a browser's copy has.

    That is the HTML if it has posts that we know, and its text if it marks a quote or struck words.
    Otherwise the plain text says all there is, and has the lines as the browser showed them.
    """
    if not html.strip():
        return text
    from tenzone.reading.sources.html_page import HtmlPage

    html = plain_lines(html)
    html = html if _MARKUP.match(html) else f'<meta charset="utf-8">{html}'
    try:
        page = HtmlPage(html, 1)
    except Unreadable:
        return text if text.strip() else html
    source = page.posts() or ThreadSource()
    posts = [part for part in source.parts if isinstance(part, MarkedPost)]
    if any(post.names or post.kind == "master" for post in posts):
        return html
    shown = page.text().parts[0].text
    marks_more = any(shown.count(mark) > text.count(mark) for mark in ("[/quote]", "[/s]"))
    return shown if marks_more or not text.strip() else text


def _read_html(text: str, first_line: int) -> ThreadSource | None:
    """None if this is a typed thread with some HTML in it."""
    from tenzone.reading.sources.html_page import HtmlPage

    start = first_match(_MARKUP, text)
    assert start
    before, html = text[: start.start()], text[start.start() :]
    page = HtmlPage(html, first_line + before.count("\n"))
    if start["page"]:
        is_a_page = not before.strip() or bool(first_match(_WHOLE_PAGE, html))
    else:
        is_a_page = (
            not (before.strip() or page.has_typed_tags)
            and bool(_ENDS_IN_MARKUP.search(html.rstrip()[-1000:]))
            and ("\n" not in html.strip() or bool(first_match(_MARKS_LINES, html)))
        )
    source = page.posts() or (page.text() if is_a_page else None)
    if not source:
        return None
    posts = [part for part in source.parts if isinstance(part, MarkedPost) and part.text]
    # One post's markup, straight under typed words, may be something that their author wrote.
    if len(posts) == 1 and not is_a_page and "".join(before.split("\n")[-2:]).strip():
        source.parts[source.parts.index(posts[0])] = MarkedPost(posts[0].line, (), posts[0].text)
    source.parts.insert(0, PlainText(first_line, before))
    return source


def _in_order(source: ThreadSource, first_line: int) -> ThreadSource:
    """Drop the empty parts, clean up the text of the rest, and keep their lines from
    overlapping."""
    parts: list[MarkedPost | PlainText] = []
    free = first_line
    for part in source.parts:
        if not part.text.strip():
            continue
        text, line = _plain(part.text), max(part.line, free)
        if isinstance(part, MarkedPost):
            names = tuple(_plain(name) for name in part.names)
            labels = _plain(part.id), _plain(part.time), _plain(part.signature)
            parts.append(MarkedPost(line, names, text, part.kind, *labels, part.edited))
        else:
            parts.append(PlainText(line, text))
        free = line + text.rstrip("\n").count("\n") + 1
    return ThreadSource(parts, source.warnings)


def _plain(text: str) -> str:
    return tidy(plain_lines(by_stretches(lambda stretch: _NOT_TEXT.sub("\ufffd", stretch), text)))


def _archived_pages(text: str) -> str:
    """The HTML of a web archive's page and its frames. Raises Unreadable."""
    import email

    found = []
    try:
        for part in email.message_from_bytes(text.lstrip().encode()).walk():
            page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else b""
            found += [decode(page)] if page and isinstance(page, bytes) else []
    except (RecursionError, ValueError):
        found = []
    if not found:
        raise unreadable(say("this web archive holds no page: copy the thread instead"))
    return "\n".join(found)
