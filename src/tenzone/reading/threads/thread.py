"""Reading a thread, in any form or a mix of them, into a list of posts."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import islice

from tenzone.core.notes import Note
from tenzone.reading import markup
from tenzone.reading.files import within_lines
from tenzone.reading.markup import Quotation
from tenzone.reading.post import PostReader
from tenzone.reading.sources.kinds import read_source
from tenzone.reading.sources.parts import MarkedPost, PlainText
from tenzone.reading.threads.authors import AuthorCheck
from tenzone.reading.threads.lines import Bylines
from tenzone.reading.threads.names import NOBODY, Posters
from tenzone.reading.threads.order import oldest_first
from tenzone.reading.threads.page_words import edit_mark, without_edit_mark
from tenzone.reading.threads.quotes import QuoteRemover, blank_rulings
from tenzone.reading.threads.raw import Earlier, RawPost, Thread
from tenzone.reading.threads.signatures import drop_signatures
from tenzone.reading.threads.splitting import sections, starts_a_post
from tenzone.reading.threads.times import moment_of
from tenzone.reading.threads.typed_posts import TypedPostSplitter
from tenzone.reading.yaml_tree import Unreadable, unreadable
from tenzone.wording.long_text import by_stretches, matches
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import tidy

MOST_POSTS = 100_000

_SPACES = regex("[\u00a0\u202f\u2009\t]")
_NUMBER = regex(r"\d{1,30}$")
_LABEL = regex(r"^([^:\n]{1,100}):", re.MULTILINE)
_HEADLESS = say(
    "A ruling was pasted here without its first line, so its example moves "
    "can't be told from the post's own. Paste it whole, or delete it."
)


def read_thread(
    text: str, first_line: int, posters: Posters, reader: PostReader, earlier: Earlier = ()
) -> Thread:
    """Raises Unreadable."""
    within_lines(lines := text.count("\n"))
    if lines > MOST_POSTS:
        _count_typed_posts(text, first_line, posters)
    return _ThreadReader(posters, reader).read(text, first_line, earlier)


def _too_many_posts(line: int) -> Unreadable:
    return unreadable(say("a thread holds at most {most} posts", most=MOST_POSTS), line)


def _count_typed_posts(text: str, first_line: int, posters: Posters) -> None:
    """Refuse a plainly overlong thread before the work of reading it."""
    named = (found for found in matches(_LABEL, text) if posters.find(found[1]) is not NOBODY)
    if extra := next(islice(named, MOST_POSTS, None), None):
        raise _too_many_posts(first_line + text.count("\n", 0, extra.start()))


class _ThreadReader:
    def __init__(self, posters: Posters, reader: PostReader) -> None:
        self._posters, self._reader = posters, reader
        self._thread = thread = Thread()
        self._bylines = Bylines(posters)
        self._typed = TypedPostSplitter(posters, reader, thread)

    def read(self, text: str, first_line: int, earlier: Earlier) -> Thread:
        thread, posters, reader = self._thread, self._posters, self._reader
        source = read_source(text, first_line)
        thread.warnings += source.warnings
        posts = [post for part in source.parts for post in self._posts(part)]
        named = (post for post in posts if post.label and post.author is not NOBODY)
        if extra := next(islice(named, MOST_POSTS, None), None):
            raise _too_many_posts(extra.line)
        for post in posts:
            _take_off_edit_marks(post)
            post.written = "\n".join([*(quote.text for quote in post.quoted), post.prose]).strip()
        posts = oldest_first(posts, thread)
        # A post that is on this page too would pass for its own signature.
        shown = {(post.author, post.written) for post in posts} if earlier else set()
        earlier = [post for post in earlier if post not in shown]
        drop_signatures([post for post in posts if not post.skipped], earlier, reader)
        quotes = QuoteRemover(posters, reader, earlier)
        authors = AuthorCheck(posters, reader, thread)
        for whole in posts:
            if not whole.skipped:
                quotes.drop(whole)
            self._refuse_headless(whole)
            for part in self._typed.inside(whole):
                for post in authors.split(part):
                    quotes.remember(post)
                    authors.settle(post)
        if len(thread.posts) > MOST_POSTS:
            raise _too_many_posts(thread.posts[MOST_POSTS].line)
        if text.strip() and not thread.posts and not thread.fingerprints:
            thread.warn(first_line, say("No post by a fighter or by the master was found."))
        thread.warnings.sort(key=lambda warning: warning.line or 0)
        return thread

    def _posts(self, part: MarkedPost | PlainText) -> Iterator[RawPost]:
        """Split one part into posts. Pasted rulings and boxed quotes are blanked first, since their
        lines may look like headings."""
        lines = by_stretches(_plainly_spaced, part.text).split("\n")
        starts = partial(starts_a_post, posters=self._posters, reader=self._reader)
        rulings = blank_rulings(lines, part.line, starts, self._thread)
        text, quoted = markup.without_boxed_quotes("\n".join(lines))
        if isinstance(part, MarkedPost):
            found = [self._marked(part, text)]
        else:
            emptied = {*rulings, *(part.line + quote.line for quote in quoted)}
            found = sections(text.split("\n"), part.line, emptied, self._posters, self._reader)
        for section in found:
            offset = section.line - part.line
            start = bisect_left(quoted, (offset, ""))
            end = bisect_left(quoted, (offset + len(section.lines), ""))
            section.quoted = [Quotation(line - offset, quote) for line, quote in quoted[start:end]]
            for post in self._typed.beside(section, is_last=section is found[-1]):
                own = range(post.line, post.line + len(post.lines)) if rulings else ()
                post.rulings = {at - post.line: rulings[at] for at in own if at in rulings}
                yield post

    def _marked(self, marked: MarkedPost, text: str) -> RawPost:
        """Of the names that the source gives, an exact one beats a label that only holds one."""
        names = [tidy(name) for name in marked.names]
        bylines = [self._bylines.named(name) for name in names]
        known = [byline for byline in bylines if byline.author is not NOBODY]
        exact = [byline for byline in known if self._posters.knows(byline.label)]
        byline = next(iter([*exact, *known, *bylines]), self._bylines.of(""))
        post = RawPost(byline.author, marked.line, text.split("\n"), "marked", byline.label)
        post.id, post.time, post.edited = marked.id, moment_of(marked.time), marked.edited
        post.signature = tidy(marked.signature)
        if number := _NUMBER.search(marked.id):
            post.number = int(number[0])
        if marked.kind == "master":
            post.author = None
        elif marked.kind == "whisper" or (marked.kind == "bot" and not known):
            post.author, post.origin = NOBODY, marked.kind
        return post

    def _refuse_headless(self, post: RawPost) -> None:
        if not all(post.rulings.values()) and self._reader.holds_a_move(post.prose):
            post.refuse(_HEADLESS)


def _plainly_spaced(text: str) -> str:
    return _SPACES.sub(" ", tidy(text)).replace("：", ":")


def _take_off_edit_marks(post: RawPost) -> None:
    """Replace a site's “last edited” line, which is not prose, with a note of ours."""
    last = 0
    for at, line in enumerate(post.lines):
        if edit_mark(line):
            post.lines[at], post.edited, last = without_edit_mark(line), True, at
    if post.edited:
        post.notes.append(Note("edited", "", last))
