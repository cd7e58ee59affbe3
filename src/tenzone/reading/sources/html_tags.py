"""HTML as people save it, made fit for the parser.

The parser would swallow a player's unescaped `<botta gambe>`, it keeps no line numbers, and it
takes quadratic time on deep nesting, stray end tags and long lists of attributes. So one linear
pass writes the tags again, balanced and numbered, and makes text of every other `<`.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from tenzone.reading.yaml_tree import unreadable
from tenzone.wording.long_text import matches
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import word_set

DEEPEST = 400
MOST_TAGS = 1_000_000
NUMBER = "data-tenzone"
"""The attribute that holds an element's number."""


BLOCKS = word_set(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main menu nav ol p "
    "pre section summary table tbody td tfoot th thead tr ul"
)
_EMPTY = word_set("area base br col embed hr img input link meta param source track wbr")
_PAGE = word_set("html head body")
_UNSHOWN = word_set("script style title textarea select svg math template iframe object noframes")
_TABLE = word_set("table tbody thead tfoot tr td th caption")
# Any other inline element becomes a span. The parser opens `b` and its like again in every block.
_INLINE = {"a": "a", "time": "time", "cite": "cite", "button": "button", "strong": "strong"}
_INLINE |= {"s": "del", "del": "del", "strike": "del"}
_KNOWN = (BLOCKS | _EMPTY | _PAGE | {*_INLINE} | word_set("span b i u em font")) - {"strike"}
_ENDED_BY = {name: kin for kin in map(str.split, ("td th", "dd dt", "li", "tr")) for name in kin}
_MUST_END = BLOCKS - word_set("p li dd dt")

_SPACE = r"[ \t\n\r\f]"
_TOKEN = regex(
    r"<(?:(?P<comment>!--)|(?P<doctype>!doctype|\?xml)[^<>]*+>"
    r"|(?P<closes>/)?(?P<name>[a-z][a-z0-9:-]*+)(?=[ \t\n\r\f/>])"
    r"(?P<attributes>(?:[ \t\n\r\f/]*+[^ \t\n\r\f/<>=]++"
    rf"""(?:{_SPACE}*+={_SPACE}*+(?:"[^"]*+"|'[^']*+'|(?!["'])[^ \t\n\r\f<>]*+))?+){{0,100}}+)"""
    r"[ \t\n\r\f/]*+>)",
    re.IGNORECASE | re.ASCII,
)
_END_TAG = regex(r"</([a-z][a-z0-9:-]*+)\s*+>", re.IGNORECASE | re.ASCII)
_ATTRIBUTE = regex(r"=|data-|hidden|itemscope|disabled|defer|async|multiple|readonly|allow")
_HALF_A_TAG = regex(r"</?(?:[a-zA-Z][^<>\n]*+)?$", re.MULTILINE)
_TYPED_LINE = regex(r"\n[^<\n]*+<[^<>\n]*+>")


class Markup(NamedTuple):
    html: str
    lines: list[int]
    """The line of each element, by its number."""
    unclosed: set[int]
    """The elements in which a page breaks off."""
    cuts: list[int]
    """The lines at which one does."""
    has_typed_tags: bool


class _Open(NamedTuple):
    name: str
    written: str
    number: int
    block: int
    """The depth of the innermost block at or around it, or -1. `table` is the same for tables."""
    table: int


class Rewriter:
    """Line breaks outside every block are kept: someone typed them. Raises Unreadable."""

    def __init__(self, text: str, line: int) -> None:
        self._text, self._line = text, line
        self._ended = {found[1].lower() for found in matches(_END_TAG, text)}
        self._out = ["<!doctype html><body>"]
        self._lines: list[int] = []
        self._open: list[_Open] = []
        self._depths: defaultdict[str, list[int]] = defaultdict(list)
        self._unclosed: set[int] = set()
        self._cuts: list[int] = []
        self._has_typed_tags = False

    def markup(self) -> Markup:
        text, at, onward = self._text, 0, 0
        while token := _TOKEN.search(text, onward):
            name, onward = (token["name"] or "").lower(), token.end()
            if name and self._is_typed(name, token["attributes"]):
                self._has_typed_tags = True
                continue
            if token["doctype"] or (name == "html" and not token["closes"]):
                self._end_page(text[at : token.start()])
            else:
                self._write(text[at : token.start()])
            at = onward = self._follow(token, name)
            self._line += text.count("\n", token.start(), at)
        self._end_page(text[at:])
        html = "".join(self._out)
        return Markup(html, self._lines, self._unclosed, self._cuts, self._has_typed_tags)

    @property
    def _in_a_block(self) -> bool:
        return bool(self._open) and self._open[-1].block >= 0

    def _write(self, text: str) -> None:
        text = text.replace("<", "&lt;")
        if self._in_a_block:
            self._out.append(text)
            self._line += text.count("\n")
            return
        for at, line in enumerate(text.split("\n")):
            if at:
                self._line += 1
                self._start("br", "")
            self._out.append(line)

    def _follow(self, token: re.Match[str], name: str) -> int:
        """Returns where the text goes on."""
        if token["comment"]:
            end = self._text.find("-->", token.start() + 2)
            return end + 3 if end >= 0 else self._cut_here()
        if token["closes"]:
            self._end(name)
        elif name in _UNSHOWN and not token[0].endswith("/>"):
            end_tag = re.compile(rf"</{name}\s*>", re.IGNORECASE).search(self._text, token.end())
            return end_tag.end() if end_tag else self._cut_here()
        elif name and name not in _PAGE:
            self._start(name, token["attributes"])
        return token.end()

    def _is_typed(self, name: str, attributes: str) -> bool:
        """`<strike torso>` and `<a terra>` begin like elements."""
        if name in BLOCKS or name in _EMPTY or name in _PAGE:
            return False
        if attributes and not _ATTRIBUTE.search(attributes):
            return True
        return name not in _KNOWN and name not in self._ended

    def _start(self, name: str, attributes: str) -> None:
        if name in BLOCKS:
            self._end_those_implied(name)
        written = name if name in BLOCKS or name in _EMPTY else _INLINE.get(name, "span")
        number, depth = len(self._lines), len(self._open)
        if depth == DEEPEST:
            too_deep = say("a page's elements nest at most {most} deep", most=DEEPEST)
            raise unreadable(too_deep, self._line)
        if number == MOST_TAGS:
            raise unreadable(say("a page holds at most {most} elements", most=MOST_TAGS))
        self._lines.append(self._line)
        # The parser would drop a row outside a table, and leave open a form that holds another.
        if name == "form" or (name in _TABLE and name != "table" and not self._depths["table"]):
            written = "div"
        # The parser keeps only three open `strong`s that are alike.
        tag = "<strong>" if name == "strong" else f'<{written} {NUMBER}="{number}" {attributes}>'
        self._out.append(tag)
        if name not in _EMPTY:
            block, table = self._open[-1][3:] if self._open else (-1, -1)
            block, table = depth if name in BLOCKS else block, depth if name == "table" else table
            self._open.append(_Open(name, written, number, block, table))
            self._depths[name].append(depth)

    def _end_those_implied(self, name: str) -> None:
        """A block ends a paragraph, an item the item before, and a cell the cell before."""
        for ended in ("p", *_ENDED_BY.get(name, ())):
            if depths := self._depths[ended]:
                inner = self._open[-1]
                if depths[-1] > inner.table if ended in _TABLE else depths[-1] == inner.block:
                    self._close(depths[-1])

    def _end(self, name: str) -> None:
        """As in a browser, an end tag reaches out of no table, and an inline one of no block."""
        if name in ("body", "html"):
            self._close(0)
        elif depths := self._depths[name]:
            inner = self._open[-1]
            if depths[-1] >= (inner.table if name in BLOCKS else inner.block):
                self._close(depths[-1])

    def _close(self, depth: int) -> None:
        while len(self._open) > depth:
            element = self._open.pop()
            self._depths[element.name].pop()
            self._out.append(f"</{element.written}>")

    def _cut_here(self) -> int:
        self._cuts.append(self._line)
        return len(self._text)

    def _end_page(self, rest: str) -> None:
        """`rest` follows the page's last tag. If the page breaks off in it, a later line that has
        an unescaped tag was typed there, and so was all after it."""
        typed = ""
        if self._in_a_block and (found := _TYPED_LINE.search(rest)):
            rest, typed = rest[: found.start()], rest[found.start() :]
        start = rest.rfind("<")
        is_markup = self._in_a_block or not rest[:start].strip()
        if start >= 0 and is_markup and (half := _HALF_A_TAG.match(rest, start)):
            rest = rest[:start] + rest[half.end() :]
            self._cuts.append(self._line)
        self._write(rest)
        if any(element.name in _MUST_END for element in self._open):
            self._unclosed.update(element.number for element in self._open)
            self._cuts.append(self._line)
        self._close(0)
        self._write(typed)
