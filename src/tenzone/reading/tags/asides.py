"""The parts of a post that are out of the game: asides, the text of links, and `<< >>`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tenzone.core.notes import Reason
from tenzone.wording.patterns import regex

_NAME = r"(?:ooc|ot|off|hrp|hj)(?:[ -]?(?:topic|game|gdr))?"
_OPENING = regex(
    rf"(?P<double>\(\()|\[ ?(?P<boxed>{_NAME}) ?\]|<(?P<angled>{_NAME})>"
    rf"|(?P<named>[(\[{{] ?{_NAME}(?: ?[:,)}}]| [-–—]))|(?-i:(?P<loud>[(\[{{](?:OOC|OT|OFF|HRP) ))"
    r"|(?P<speech><<[^<>]*>>)",
    re.IGNORECASE,
)
_MAY_OPEN = regex(r"[(\[{<](?:[(<]| ?[oOhH][oOtTfFrRjJ])")
_CLOSING = regex(rf"[\[<(]/ ?{_NAME} ?[\]>)]|\[on(?: ?(?:game|gdr))?\]", re.IGNORECASE)
_DOUBLE_END = regex(r"\)\)+")
_MARKS = regex(r"[()\[\]{}\n]")
_LINK = regex(
    r"\[(?P<text>[^\[\]\n]{0,300})\]\(<?(?:\w+://|www\.|[/#])[^()\s]{0,2000}\)"
    r"|\[url(?:=[^\[\]\n]{0,300})?\](?P<bbcode>(?:(?!\[/?url).){0,300})\[/url\]"
    r"|<a href[^<>\n]{0,300}>(?P<html>(?:(?!</?a\b).){0,300})</a>",
    re.IGNORECASE,
)


class Span(NamedTuple):
    start: int
    end: int
    reason: Reason


def blanked(text: str, spans: Iterable[tuple[int, int] | Span]) -> str:
    """`text` with spaces in place of the spans, which are in order. Line breaks stay."""
    parts: list[str] = []
    at = 0
    for span in spans:
        start, end = span[0] if span[0] > at else at, span[1]
        if end > at:
            parts += (text[at:start], _spaces(text[start:end]))
            at = end
    return "".join(parts) + text[at:]


def _spaces(text: str) -> str:
    if "\n" not in text:
        return " " * len(text)
    return "\n".join([" " * len(line) for line in text.split("\n")])


def links(text: str) -> Iterator[Span]:
    """Each link's text. In Markdown, with its brackets, which would make it a tag."""
    if "](" in text or "[/" in text or "</" in text:
        for found in _LINK.finditer(text):
            start, end = found.span(found.lastgroup or 0)
            marked = found.lastgroup == "text"
            yield Span(start - marked, end + marked, "link")


def asides(text: str) -> Iterator[Span]:
    """Each aside and each `<< >>`, in order. An aside that is never closed ends with its line."""
    if not _MAY_OPEN.search(text):
        return
    at = 0
    # A closing mark that the rest of the post lacks is not searched for again.
    missing: set[re.Pattern[str]] = set()
    while found := _OPENING.search(text, at):
        start, at = found.span()
        if found["speech"]:
            yield Span(start, at, "speech")
            continue
        if found["double"] and re.match(r"[( ]*\d*d?\d+\b *[-+*/)!<>=]", text[at : at + 20]):
            # These are dice: `<roll ((2d6)+1)*2>`.
            continue
        if found["double"] or found["boxed"] or found["angled"] or text[at - 1] in ")}":
            closing = _DOUBLE_END if found["double"] else _CLOSING
            mark = None if closing in missing else closing.search(text, at)
            if not (end := mark.end() if mark else None):
                missing.add(closing)
        else:
            end = _bracket_end(text, at)
        at = end or text.find("\n", at) % (len(text) + 1)
        yield Span(start, at, "aside")


def _bracket_end(text: str, at: int) -> int | None:
    depth = 1
    for mark in _MARKS.finditer(text, at):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if not depth or mark[0] == "\n":
            return None if depth else mark.end()
    return None
