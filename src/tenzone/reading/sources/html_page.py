"""A saved or copied page: its posts if we know the site, and otherwise its text."""

import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tenzone.reading.sources.html_tags import BLOCKS, NUMBER, Rewriter
from tenzone.reading.sources.html_text import Role, Writer, shown
from tenzone.reading.sources.parts import MarkedPost, PlainText, Remark, ThreadSource, cut_off
from tenzone.reading.sources.sites import GDRCD, SITES, SiteSelectors, last_number, own_attribute
from tenzone.wording.message import say
from tenzone.wording.patterns import regex

_DETAILS = "details"
_CLOCK = regex(r"\d[:h]\d\d")
_SPOILER_BUTTON = regex(r"^spoiler ?:?(?: \((?:click|clicca)[^()\n]*\))?\n", re.I | re.M)
_HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"]'
_SPOILER = '[class*="spoil" i], details'
_QUOTE = ".bbcode_quote, .quote_container, div.quote, td.quote, .quotemain, .quotecontent"
_TAGGED_LINE = regex(r"<[^<>\n]+>")
_BRACKET = regex(r"[<\[]")
_PROSE = ("p", "blockquote", "pre")


class PostMarks:
    """Which of a site's selectors each element of a page matches."""

    def __init__(self, site: SiteSelectors, page: LexborHTMLParser) -> None:
        self.site = site
        self.of: defaultdict[int, list[str]] = defaultdict(list)
        picks = (*site.author, *site.other_names, *site.time, *site.id)
        parts = (site.post, site.body, site.signature, site.edited, site.bot, site.embed)
        spoilers = (site.spoiler, _DETAILS)
        for pick in filter(None, dict.fromkeys((*picks, *parts, *spoilers, site.unread))):
            for node in page.css(pick.partition("@")[0]):
                self.of[node.mem_id].append(pick)
        apart = {site.post, site.unread, site.signature, site.edited, site.embed}
        if not site.body:
            apart |= {*site.author, *site.time}
        selectors: dict[Role, str] = {
            "lines": site.lines,
            "block": site.block,
            "quote": site.quote,
            "citation": site.citation,
        }
        self.roles: dict[int, Role] = {
            node.mem_id: role
            for role, selector in selectors.items()
            if selector
            for node in page.css(selector)
        }
        self.roles |= {
            number: "unread" for number, found in self.of.items() if not apart.isdisjoint(found)
        }

    def matches(self, node: LexborNode, selector: str) -> bool:
        return selector in self.of.get(node.mem_id, ())


def _shows_something(node: LexborNode) -> bool:
    return bool(node.text().strip() or (node.is_element_node and node.css_first("img")))


class PostElement:
    def __init__(self, node: LexborNode, marks: PostMarks) -> None:
        self.node, self._marks, self._site = node, marks, marks.site
        self._found: defaultdict[str, list[LexborNode]] = defaultdict(list)
        self.inner: list[tuple[LexborNode, bool]] = []
        """Posts that lie inside this one, and whether they lie in its body."""
        self._look_through()

    def _look_through(self) -> None:
        site, todo = self._site, [(self.node, False)]
        anywhere = (site.signature, site.edited, site.embed, site.spoiler, _DETAILS)
        while todo:
            node, in_body = todo.pop()
            picks = self._marks.of.get(node.mem_id, ())
            if site.post in picks and node is not self.node:
                self.inner.append((node, in_body))
                continue
            if site.unread in picks:
                continue
            # A signature or an embed may be marked up like a body, and is none.
            apart = [pick for pick in picks if pick in (site.signature, site.edited, site.embed)]
            for pick in dict.fromkeys(apart or picks):
                if not in_body or pick in anywhere:
                    self._found[pick].append(node)
            in_body = in_body or site.body in picks
            if not apart:
                todo += [(child, in_body) for child in reversed(list(node.iter()))]

    @property
    def has_body(self) -> bool:
        return not self._site.body or bool(self._found[self._site.body])

    @property
    def lacks_a_spoiler(self) -> bool:
        """Whether a spoiler is empty. Chromium's copy leaves out what a closed one holds."""
        site = self._site
        contents = [box.css(site.spoiler_text) for box in self._found[site.spoiler]] + [
            [child for child in box.iter(include_text=True) if child.tag != "summary"]
            for box in self._found[_DETAILS]
        ]
        return not all(any(map(_shows_something, content)) for content in contents)

    @property
    def embedded(self) -> str:
        return self._text(self._found[self._site.embed])

    def post(self, line: int) -> MarkedPost:
        """The post. If no body matches the site's selector, its text is the whole element's."""
        site = self._site
        names = [next(self._picked(site.author), ""), *self._picked(site.other_names)]
        names = [name.rstrip(": ") for name in names if name]
        number = last_number(next(self._picked(site.id), ""))
        text = self._text(self._found[site.body] or [self.node])
        post = MarkedPost(
            line,
            tuple(dict.fromkeys(names)),
            _SPOILER_BUTTON.sub("", text) if self._found[site.spoiler] else text,
            "bot" if self._found[site.bot] else "post",
            id=f"{site.name}:{number}" if number else "",
            time=next(self._times(), ""),
            signature=self._text(self._found[site.signature]),
            edited=any(note.text().strip() for note in self._found[site.edited]),
        )
        return site.finish(post, self.node)

    def _text(self, nodes: list[LexborNode]) -> str:
        return "\n".join(filter(None, (shown(node, self._marks.roles) for node in nodes)))

    def _picked(self, picks: tuple[str, ...]) -> Iterator[str]:
        for pick in picks:
            attribute = pick.partition("@")[2]
            for node in self._found[pick][:3]:
                if attribute:
                    text = own_attribute(node, attribute)
                else:
                    text = shown(node, self._marks.roles, links=False)
                if text := " ".join(text.split()):
                    yield text
                    break

    def _times(self) -> Iterator[str]:
        """A time that is shown is the last text of its element, after any name or subject."""
        for pick in self._site.time:
            if "@" in pick:
                yield from self._picked((pick,))
                continue
            for node in self._found[pick]:
                texts = [child.text_content or "" for child in node.iter(include_text=True)]
                for text in filter(_CLOCK.search, reversed(texts)):
                    yield " ".join(text.split()).lstrip("» ")


class HtmlPage:
    """Raises Unreadable."""

    def __init__(self, html: str, first_line: int) -> None:
        self._html, self._first_line = html, first_line
        self._markup = Rewriter(html, first_line).markup()
        self._tree = LexborHTMLParser(self._markup.html)
        assert self._tree.body
        self._body = self._tree.body
        self.has_typed_tags = self._markup.has_typed_tags

    def text(self) -> ThreadSource:
        """What a browser would show, with every spoiler open."""
        roles: dict[int, Role] = {node.mem_id: "quote" for node in self._tree.css(_QUOTE)}
        spoilers = {node.mem_id for node in self._tree.css(_SPOILER)}
        for node in self._tree.css(_HIDDEN):
            around = (node, node.parent, node.parent and node.parent.parent)
            if not any(near and near.mem_id in spoilers for near in around):
                roles[node.mem_id] = "unread"
        text = shown(self._body, roles, links=False)
        warnings = [*map(cut_off, self._markup.cuts[:1])]
        return ThreadSource([PlainText(self._first_line, text)], warnings)

    def posts(self) -> ThreadSource | None:
        """None if the site is not one that we know, or its theme has changed it too much."""
        firsts = [(site, self._tree.css_first(site.post)) for site in SITES]
        # The first post decides, since any other site's markup may be something that a post holds.
        found = [(self._number(node), at) for at, (_, node) in enumerate(firsts) if node]
        if not found:
            return None
        site = SITES[min(found)[1]]
        reader = _PostsReader(self, PostMarks(site, self._tree))
        source = reader.read(self._body)
        if not reader.bodies or (reader.bodies > 1 and not reader.named):
            return None
        cuts = self._markup.cuts
        # GDRCD ends a download at 65,536 bytes, which may fall between two rows.
        if site is GDRCD and self._html.count("<body") > self._html.count("</body"):
            cuts = cuts or [self._first_line + self._html.count("\n")]
        if cuts and not reader.cut_a_post:
            source.warnings.append(cut_off(cuts[0]))
        return source

    def _number(self, node: LexborNode) -> int:
        number = own_attribute(node, NUMBER)
        return int(number) if number else -1

    def line(self, node: LexborNode | None) -> int:
        number = self._number(node) if node else -1
        return self._markup.lines[number] if number >= 0 else self._first_line

    def is_cut(self, node: LexborNode) -> bool:
        return self._number(node) in self._markup.unclosed


class _PostsReader:
    """Reads a page of a known site. Outside its posts, text in no block is taken as typed. The
    site's own blocks are left out, but one that may be part of a post becomes a nameless post."""

    def __init__(self, page: HtmlPage, marks: PostMarks) -> None:
        self._page, self._marks, self._site = page, marks, marks.site
        self._source = ThreadSource()
        self._typed = Writer(marks.roles)
        self._typed_line = page.line(None)
        self._run: tuple[str, MarkedPost] | None = None
        self.bodies, self.named, self.cut_a_post = 0, False, False

    def read(self, body: LexborNode) -> ThreadSource:
        holders = self._holders(body)
        todo = [(node, False) for node in reversed(list(body.iter(include_text=True)))]
        while todo:
            node, in_block = todo.pop()
            is_block = node.tag in BLOCKS
            if self._marks.matches(node, self._site.post):
                self._end_typed()
                self._add_posts(node)
            elif self._marks.roles.get(node.mem_id) == "unread":
                continue
            elif node.mem_id in holders:
                inside = reversed(list(node.iter(include_text=True)))
                todo += [(child, in_block or is_block) for child in inside]
            elif in_block or is_block:
                self._add_stray(node, at_top=not in_block)
            else:
                if node.tag == "br" and self._typed.is_empty:
                    self._typed_line = self._page.line(node) - 1
                self._typed.add(node)
        self._end_typed()
        return self._source

    def _holders(self, body: LexborNode) -> set[int]:
        """The elements that have a post, or a post's body, inside them."""
        holders: set[int] = set()
        for node in body.css(", ".join(filter(None, (self._site.post, self._site.body)))):
            outer = node.parent
            while outer and outer.mem_id not in holders:
                holders.add(outer.mem_id)
                outer = outer.parent
        return holders

    def _end_typed(self) -> None:
        if not self._typed.is_empty:
            self._source.parts.append(PlainText(self._typed_line, self._typed.text()))
            self._typed = Writer(self._marks.roles)

    def _add_stray(self, node: LexborNode, at_top: bool) -> None:
        if node.is_text_node:
            if _BRACKET.search(text := node.text_content or ""):
                self._end_typed()
                self._source.parts.append(PlainText(self._typed_line, text))
            return
        text = shown(node, self._marks.roles)
        is_prose = at_top and (node.tag in _PROSE or not (node.id or own_attribute(node, "class")))
        if is_prose or self._marks.matches(node, self._site.body) or _TAGGED_LINE.search(text):
            self._end_typed()
            self._source.parts.append(MarkedPost(self._page.line(node), (), text))

    def _add_posts(self, outermost: LexborNode) -> None:
        """Add a post and those inside it. An unclosed element nests later posts, but one inside a
        post's body may be forged with a player's own HTML, so it gets no author."""
        todo = [(outermost, False)]
        while todo:
            node, forged = todo.pop()
            element = PostElement(node, self._marks)
            todo += [(inner, forged or in_body) for inner, in_body in reversed(element.inner)]
            self._add_post(element, forged)

    def _add_post(self, element: PostElement, forged: bool) -> None:
        line = self._typed_line = self._page.line(element.node)
        post, run = element.post(line), self._site.run(element.node)
        if not post.names and self._run and self._run[0] == run:
            post = post._replace(names=self._run[1].names, kind=self._run[1].kind)
        self._run = (run, post) if run else None
        self.bodies += element.has_body
        self.named |= bool(post.names) or post.kind != "post"
        if self._page.is_cut(element.node) and not element.inner:
            self._source.warnings.append(cut_off(line, post.text))
            self.cut_a_post = True
            return
        if element.lacks_a_spoiler:
            closed = say(
                "A spoiler in this post was closed when the page was copied, so what it holds is "
                "missing. Open it and copy again, or save the page."
            )
            self._source.warnings.append(Remark(line, closed))
        if element.has_body and not forged:
            self._source.parts.append(post)
        elif forged or _TAGGED_LINE.search(post.text):
            self._source.parts.append(MarkedPost(line, (), post.text))
        self._source.parts.append(post.embed(element.embedded))
