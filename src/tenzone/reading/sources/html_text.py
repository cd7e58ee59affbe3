"""The text that a browser shows for an element, with its quotes, struck text and links marked."""

import re
from collections.abc import Mapping
from typing import Literal

from selectolax.lexbor import LexborNode

from tenzone.reading.sources.html_tags import BLOCKS
from tenzone.wording.patterns import regex

Role = Literal["unread", "quote", "citation", "lines", "block"]
"""What a site's own markup makes of an element. `lines` keeps the line breaks of its text."""
_Todo = list[tuple[LexborNode | str | int, bool]]

_SPACES = regex(r"[ \t\n\r\f]+")
_KEEPS_LINES = regex(r"white-space(?:-collapse)?:\s*(?:pre|break-spaces)")
_STRUCK = regex(r"text-decoration(?:-line)?:[^;]{0,80}line-through")
_MARK = regex(r"\[(?=/?(?:quote|citation|citazione|s|strike)[\]= ])", re.IGNORECASE)
_EMOJI = regex(r"emoji|smil|emoticon", re.IGNORECASE)
_EMOJI_TEXT = regex(r"[:;]\S{1,40}|[^\w\s<>\[\]]{1,12}")
_SCHEME = regex(r"\A(?:https?://|mailto:)?(?:www\.)?")
_OWN_LINES = (BLOCKS | {"cite", "hr"}) - {"td", "th"}
_ENDS_QUOTE, _ENDS_STRUCK = "[/quote]", "[/s]"


def shown(node: LexborNode, roles: Mapping[int, Role], *, links: bool = True) -> str:
    """`roles` is by `mem_id`. The node itself is read even if it is `unread`."""
    writer = Writer(roles, links=links)
    writer.add(node)
    return writer.text().strip()


class Writer:
    def __init__(self, roles: Mapping[int, Role], *, links: bool = True) -> None:
        self._roles, self._links = roles, links
        self._out: list[str] = []
        self._breaks = 0
        """Line breaks that are due before any more text."""
        self._fresh = True
        """Whether nothing stands on this line yet, marks aside."""
        self._marks = 0
        self._citation = ""

    @property
    def is_empty(self) -> bool:
        return not self._out

    def text(self) -> str:
        return "\n".join(line.strip(" ") for line in "".join(self._out).split("\n"))

    def add(self, root: LexborNode) -> None:
        # A loop, since pages nest deeper than Python's calls may.
        todo: _Todo = [(root, False)]
        while todo:
            item, keeps_lines = todo.pop()
            if isinstance(item, int):
                self._breaks = max(self._breaks, item)
            elif isinstance(item, str):
                self._marks -= item in (_ENDS_QUOTE, _ENDS_STRUCK)
                self._out.append(item)
                self._fresh = False
            elif item.is_text_node:
                self._write(item.text_content or "", keeps_lines)
            elif item is root or self._roles.get(item.mem_id) != "unread":
                todo += self._enter(item, keeps_lines)

    def _enter(self, node: LexborNode, keeps_lines: bool) -> _Todo:
        """Opens an element. Returns its children and then its end, last first."""
        tag, role, attributes = node.tag, self._roles.get(node.mem_id), node.attributes
        style = attributes.get("style") or ""
        if tag == "br":
            self._put("\n")
        elif tag == "img":
            self._write(_emoji(attributes), False)
        elif role == "citation":
            self._citation = " ".join(node.text().split())
        if tag in ("br", "img", "button") or role == "citation":
            return []
        ends: list[str | int] = []
        if tag in _OWN_LINES or role in ("quote", "block"):
            ends.append(2 if tag == "p" else 1)
            self._breaks = max(self._breaks, 2 if tag == "p" else 1)
        elif tag in ("td", "th"):
            self._write(" ", False)
        if tag == "blockquote" or role == "quote":
            ends.append(self._mark("[quote]", _ENDS_QUOTE))
            self._write(self._citation and self._citation + "\n", True)
            self._citation = ""
        if tag == "del" or _STRUCK.search(style):
            ends.append(self._mark("[s]", _ENDS_STRUCK))
        if tag == "a" and self._links and not self._marks and (address := _address(node)):
            self._put(f"[url={address}]")
            ends.append("[/url]")
        keeps_lines |= tag == "pre" or role == "lines" or bool(_KEEPS_LINES.search(style))
        children = reversed(list(node.iter(include_text=True)))
        return [(item, keeps_lines) for item in (*ends, *children)]

    def _mark(self, opening: str, closing: str) -> str:
        fresh = self._fresh or bool(self._breaks)
        self._put(opening)
        self._fresh = fresh
        self._marks += 1
        return closing

    def _write(self, text: str, keeps_lines: bool) -> None:
        if not keeps_lines:
            text = _SPACES.sub(" ", text)
            if self._fresh or self._breaks or self._out[-1].endswith(" "):
                text = text.lstrip(" ")
        if text:
            # A mark that someone typed inside a quote must not end it.
            self._put((_MARK.sub("(", text) if self._marks else text).replace("\xa0", " "))

    def _put(self, text: str) -> None:
        if self._breaks and self._out and self._out[-1] not in ("[quote]", "[s]"):
            self._out.append("\n" * (self._breaks - self._fresh))
        self._out.append(text)
        self._breaks, self._fresh = 0, text.endswith("\n")


def _emoji(image: Mapping[str, str | None]) -> str:
    text = image.get("alt") or ""
    is_emoji = _EMOJI.search(f"{image.get('class')} {image.get('src')}")
    return text if is_emoji or _EMOJI_TEXT.fullmatch(text) else ""


def _address(link: LexborNode) -> str:
    """Where a link leads, unless that is what it shows, whole or shortened."""
    address = link.attributes.get("href") or ""
    text = _SCHEME.sub("", link.text().strip())
    if not text or text[0] == "@" or not address or address.startswith("javascript:"):
        return ""
    start = re.split(r" ?(?:\.\.\.|…)", text, maxsplit=1)[0]
    if "." in start and _SCHEME.sub("", address).startswith(start.rstrip("/")):
        return ""
    return re.sub(r"[\[\]<>\s]", lambda found: f"%{ord(found[0]):02X}", address)[:300]
