"""BBCode, Markdown and HTML around the tags of a post. Every function keeps the line numbers."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from tenzone.reading.tags.labels import kind_of
from tenzone.wording.long_text import first_match, matches
from tenzone.wording.patterns import regex
from tenzone.wording.words import key, shorten

_ATTRIBUTES = r"(?:[= ][^\[\]\n]{0,300})?"
# A quoted name may hold brackets: [quote="Orso [b]Nero"].
QUOTE = regex(
    rf"\[(?P<closes>/)?(?:quote|citation|citazione)(?:=\"[^\"\n]{{0,120}}\"[^\[\]\n]{{0,200}}|{_ATTRIBUTES})\]"
    r"|<(?P<html_closes>/)?blockquote(?: [^<>\n]{0,300})?>",
    re.IGNORECASE,
)
_BBCODE = regex(
    r"\[(?P<closes>/)?(?P<name>b|i|u|s|strike|colou?r|size|font|center|left|right|justify|align"
    r"|spoiler|hide|code|url|img|list|\*|sub|sup|table|tr|td|hr|indent|highlight)"
    r"(?:=[^\[\]\n]{0,300})?\]",
    re.IGNORECASE,
)
_HTML = regex(
    r"</?(?:b|i|u|em|strong|span|font|div|p|br|hr|center|small|big|a)"
    r"(?: +[\w-]+=[^<>\n]{0,300}| ?/)?>",
    re.IGNORECASE,
)
BOX, BOX_END, BREAK = "\x1d", "\x1e", "\x1f"
"""Stand for a spoiler's start, its end, and a line break in markup. All count as white space."""
_LAYOUT = regex(
    r"\[(?:(?P<box>spoiler|hide)(?:=(?P<title>[^\[\]\n]{0,300}))?|(?P<end>/spoiler|/hide)"
    r"|(?P<item>\*)|(?P<cell>/td)|(?P<line>/tr|/list|hr))\]|<(?:br ?/?|/p|/div)>",
    re.IGNORECASE,
)
_MARKDOWN = regex(r"\*\*+|\|\||\\(?=[<>\[\]*_~`|])")
_STRUCK = regex(
    r"\[(?P<closes>/)?(?:s|strike)\]|<(?P<html_closes>/)?(?:s|strike|del)>", re.IGNORECASE
)
_TILDES = regex(r"~~[^~]{1,2000}~~")
_QUOTE_MARK = regex(r"\n[^\S\n]*>")
_QUOTED_LINE = regex(r"^[^\S\n]*>(?:>> [\s\S]*|(?![._:;=(-]).*\S.*)", re.MULTILINE)
_UNDER_A_LINE = regex(r"^(?P<above>[^>\n]{1,60})(?P<quoted>(?:\n *>(?!>).*)+)", re.MULTILINE)
_ENTITY = regex(r"&(?:[lg]t|[lr]aquo|nbsp|quot|apos|[lr]s[qb]+u?o?|#0*(?:39|60|62|91|93|160));")
# Our own BBCode prints brackets as these, so a tag copied from a ruling still works.
_LOOKALIKE = regex("[＜＞［］‹›]")
_LOOKALIKES = str.maketrans("＜＞［］‹›", "<>[]<>")


class Quotation(NamedTuple):
    """Text that was cut out of a post, and its line, counted from 0."""

    line: int
    text: str


def excerpt(text: str) -> str:
    """`text` on one line, and short enough to quote in a note or a refusal."""
    return shorten(" ".join(text.split()), 80)


def unescaped(text: str) -> str:
    if _LOOKALIKE.search(text):
        text = text.translate(_LOOKALIKES)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def without_formatting(text: str, is_move: Callable[[str], bool] = lambda inside: False) -> str:
    """Formatting becomes spaces. `[strike]` or `<Big>` can also be a move, unless it is closed."""
    if "[" in text:
        closed = {tag["name"].lower() for tag in _BBCODE.finditer(text) if tag["closes"]}

        def blank(tag: re.Match[str]) -> str:
            move = tag["name"].lower() not in closed and is_move(tag[0][1:-1])
            return tag[0] if move else _spaces(tag)

        text = _BBCODE.sub(blank, text)

    shut = {tag.lower() for tag in _HTML.findall(text) if tag[1] == "/"} if "</" in text else set()

    def blank_html(tag: re.Match[str]) -> str:
        name = tag[0][1:-1].lower()
        paired = name.isalpha() and name not in ("br", "hr", "p")
        return tag[0] if paired and f"</{name}>" not in shut and is_move(name) else _spaces(tag)

    text = _HTML.sub(blank_html, text) if "<" in text else text
    return _MARKDOWN.sub(_spaces, text) if "**" in text or "||" in text or "\\" in text else text


def outlined(text: str) -> str:
    """Replace spoilers, list items, rows and line breaks with `BOX`, `BOX_END` and `BREAK`.

    The length stays the same, and a spoiler's title stays as a label.
    """
    return _LAYOUT.sub(_mark, text) if "[" in text or "<" in text else text


def _mark(found: re.Match[str]) -> str:
    if found["box"]:
        title = (found["title"] or "").strip("\"' :")
        mark = BOX + (f"{title}:{BREAK}" if title else "")
    else:
        marks = {"end": BOX_END, "item": f"{BREAK}-", "cell": "\t", "line": BREAK}
        mark = marks[found.lastgroup or "line"]
    return mark.ljust(len(found[0]))


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])


def without_quotes(text: str) -> tuple[str, list[Quotation]]:
    """The text without what it quotes or strikes out, and those parts."""
    if not ("~~" in text or "[/" in text or "</" in text or first_match(_QUOTE_MARK, f"\n{text}")):
        return text, []
    text, boxed = without_boxed_quotes(text)
    text = _UNDER_A_LINE.sub(_as_a_list, text) if ">" in text else text
    spans = [found.span() for found in _QUOTED_LINE.finditer(text)] if ">" in text else []
    text, marked = _cut(text, spans)
    text, struck = _cut(text, _pairs(_STRUCK, text))
    text, tildes = _cut(text, [found.span() for found in matches(_TILDES, text)])
    return text, [*boxed, *marked, *struck, *tildes]


def _as_a_list(found: re.Match[str]) -> str:
    """Right under a summary's label, `>` is a bullet, unless it brings a tag or a label."""
    kind = kind_of(key(without_formatting(found["above"])))
    if kind not in ("upkeep", "defence", "active", "action", "recap"):
        return found[0]
    if re.search(r"[<«\[:]", re.sub(r"\([^()]*\)", "", without_formatting(found["quoted"]))):
        return found[0]
    return found["above"] + re.sub(r"(\n *)>", r"\1-", found["quoted"])


def without_boxed_quotes(text: str) -> tuple[str, list[Quotation]]:
    return _cut(text, _pairs(QUOTE, text))


def _pairs(marks: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    """The outermost whole pairs. A mark that is left open can't swallow the posts after it."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for mark in matches(marks, text):
        if not closes(mark):
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    return spans


def closes(mark: re.Match[str]) -> bool:
    return bool(mark["closes"] or mark["html_closes"])


def _cut(text: str, spans: list[tuple[int, int]]) -> tuple[str, list[Quotation]]:
    kept, cut, at, line = [], [], 0, 0
    for start, end in spans:
        line += text.count("\n", at, start)
        cut.append(Quotation(line, text[start:end]))
        breaks = text.count("\n", start, end)
        kept += [text[at:start], "\n" * breaks or " "]
        at, line = end, line + breaks
    return "".join([*kept, text[at:]]), cut
