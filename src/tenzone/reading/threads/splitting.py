"""Cutting plain text at the headings of a chat or a forum."""

from collections.abc import Iterator, Sequence, Set

from tenzone.reading.post import PostReader
from tenzone.reading.threads import page_words as words
from tenzone.reading.threads.chat import Chat
from tenzone.reading.threads.headings import dated_headings, dated_lines, undated_headings
from tenzone.reading.threads.lines import LONGEST_HEADING, Lines
from tenzone.reading.threads.names import NOBODY, Author, Nobody, Posters
from tenzone.reading.threads.raw import Heading, RawPost
from tenzone.reading.threads.site_text import with_site_text
from tenzone.reading.threads.typed_posts import typed
from tenzone.wording.patterns import regex

_NUMBER = regex(r"(?:(?<=^#)|(?<= #)|(?<=n°))\d{1,9}|^\d{1,9}(?=\. )")
_BLOCK = regex(r"\{(Attachments|Embed|Stickers|Reactions|Forwarded Message)\}")
_BANNER = regex("={40,}")
_STORY = "Something was written here."


def sections(
    text: Sequence[str], first_line: int, emptied: Set[int], posters: Posters, reader: PostReader
) -> list[RawPost]:
    """The text cut at its headings. The first post is whatever comes before any heading.

    `emptied` are the lines of the file that had a ruling or a quote. They count as story.
    """
    shown = [
        _STORY if at in emptied and not line.strip() else line
        for at, line in enumerate(text, first_line)
    ]
    lines = Lines(shown, posters, reader)
    chat = Chat(lines)
    pages, odd = dated_headings(lines, chat.claimed)
    is_a_chat = chat.is_a_chat(pages)
    if not is_a_chat:
        odd.update(chat.claimed)
        pages = pages or undated_headings(lines)
    headings = [*pages, *(chat.headings() if is_a_chat else ()), *_exporter_blocks(lines.text)]
    headings.sort(key=lambda heading: heading.last)
    if pages:
        headings = with_site_text(lines, headings)
    found = list(_cut(text, lines, headings, None if is_a_chat and chat.has_a_narrator else NOBODY))
    if pages:
        _clear_titles(lines, found)
        _drop_authors_if_names_follow(lines, found)
    odd.update(at for at in range(len(text)) if lines.is_only_a_name(at))
    odd_lines = {first_line + at for at in odd}
    for section in found:
        section.line, section.odd_lines = section.line + first_line, odd_lines
    return found


def starts_a_post(line: str, posters: Posters, reader: PostReader) -> bool:
    """Whether the line could be a post's heading, judged without the lines around it."""
    lines = Lines([line], posters, reader)
    named = typed(line, posters) or lines.is_only_a_name(0) or Chat(lines).claimed
    return bool(named) or any(dated.sure for dated in dated_lines(lines))


def _exporter_blocks(lines: Sequence[str]) -> Iterator[Heading]:
    """A nameless heading for each banner, and each block such as `{Embed}` that ends a message."""
    exported = any(line.startswith(("Guild: ", "Exported ")) for line in lines)
    for at, line in enumerate(lines):
        if line.startswith("{") and (block := _BLOCK.fullmatch(line)):
            quoted = block[1] in ("Embed", "Forwarded Message")
            yield Heading(at, at, NOBODY, origin="bot" if quoted else "typed")
        elif exported and _BANNER.fullmatch(line):
            opens = any(text.startswith("Guild: ") for text in lines[at + 1 : at + 2])
            yield Heading(at, at, NOBODY, origin="site" if opens else "typed")


def _cut(
    text: Sequence[str], lines: Lines, headings: Sequence[Heading], untitled: Author | Nobody
) -> Iterator[RawPost]:
    ends = [*(heading.first for heading in headings), len(text)]
    yield RawPost(untitled, 0, list(text[: ends[0]]))
    for heading, end in zip(headings, ends[1:], strict=True):
        post = RawPost(heading.author, heading.last, [heading.rest], heading.origin, heading.label)
        post.time, post.refusal = heading.time, heading.refusal
        if not heading.rest:
            own = range(heading.first, heading.last + 1)
            numbers = (_NUMBER.search(lines.text[at][:LONGEST_HEADING]) for at in own)
            post.number = next((int(found[0]) for found in numbers if found), None)
            post.edited = any(words.edit_mark(text[at]) for at in own)
            profile = (
                at for at in own if not lines.is_a_subject(at) and ":" in text[at] + text[at - 1]
            )
            post.signature = "\n".join(text[at] for at in profile if lines.holds_a_move(at))
        yield post
        under = list(text[heading.last + 1 : end])
        if not heading.one_line:
            post.lines += under
        elif under:
            yield RawPost(untitled, heading.last + 1, under)


def _clear_titles(lines: Lines, found: Sequence[RawPost]) -> None:
    """Blank the topic's title outside the posts, since it may have a move in brackets."""
    for section in found:
        if section.origin == "typed":
            numbered = enumerate(section.lines, section.line)
            section.lines = [
                "" if lines.is_a_subject(at) and not typed(line, lines.posters) else line
                for at, line in numbered
            ]


def _drop_authors_if_names_follow(lines: Lines, found: Sequence[RawPost]) -> None:
    """With story above the first name and none under the last, the names may follow their posts,
    and each move would go to the wrong player."""
    posts = [section for section in found if section.origin == "forum"]
    above = found[0].prose.rpartition("\n")[2].strip()
    empty = posts and not any(lines.text[posts[-1].line + 1 :][: len(posts[-1].lines) - 1])
    if empty and (words.is_a_sentence(above) or "<" in above):
        for post in posts:
            post.author, post.label = NOBODY, ""
