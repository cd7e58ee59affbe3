"""Accepting, refusing or skipping each post by its author, so that no move is lost or misplaced.

`Adda: <attack>` and `Stranger: <attack>` must not go to the post above, yet `Then: <attack>` must.
"""

import re

from tenzone.core.header import ALSO
from tenzone.core.notes import Note
from tenzone.core.parsers import LONGEST_NAME
from tenzone.core.refusals import unreadable_move
from tenzone.reading.markup import excerpt, without_formatting
from tenzone.reading.post import PostReader
from tenzone.reading.tags.labels import is_label
from tenzone.reading.threads.names import NOBODY, Posters
from tenzone.reading.threads.page_words import is_a_sentence
from tenzone.reading.threads.quotes import opens_a_quote
from tenzone.reading.threads.raw import RawPost, Thread
from tenzone.wording.message import Message, say
from tenzone.wording.patterns import regex
from tenzone.wording.words import key, shorten, word_set

_PARTICLES = word_set("d de di da del della du l la le il of the")
_ACCOUNT = regex(r"\w[\w.]*\w")
_ASIDE = regex(r" ?\([^()]*\)$")
_WORD = regex(r"[^\W\d_]+")
_NO_COLON = regex(r"\s*(?:$|[;<>»|]|[-–—]\s|[A-ZÀ-Þ][a-zß-ÿ]*\s+[a-zß-ÿ])")
_SENTENCE = regex(r"\s*[A-ZÀ-Þ].*\s.*[.!?…]\s*$")
_SET_OFF = regex(r"^(?:[\[<(]|\*\*)([^\[\]<>()*]{1,100})(?:[\]>)]|\*\*) ")
_LONGEST_TITLE = 20
"""In lines."""
_SPEECH = ("«", '"', "“")


class AuthorCheck:
    """Call `split` with each post, in order, and `settle` with each of its parts."""

    def __init__(self, posters: Posters, reader: PostReader, thread: Thread) -> None:
        self._posters, self._reader, self._thread = posters, reader, thread
        self._labels: set[str] = set()

    def settle(self, post: RawPost) -> None:
        """Add a post to the thread: to be judged, to be asked about, or as skipped."""
        if post.origin == "site" or not (post.label or post.prose or post.notes):
            return
        if post.author is NOBODY and not post.skipped:
            self._without_an_author(post)
        elif not post.skipped:
            self._with_an_author(post)
        if post.label or not post.skipped or post.origin != "typed":
            self._thread.found.append(post)
        if not post.skipped:
            self._thread.posts.append(post)

    def _with_an_author(self, post: RawPost) -> None:
        if post.label not in self._labels:
            self._labels.add(post.label)
            posters, label = self._posters, post.label
            if not posters.knows(label) and posters.find_in_label(label) is not NOBODY:
                post.notes.insert(0, Note("label", shorten(label, LONGEST_NAME)))
        if post.misplaced and self._reader.holds_a_move(post.prose):
            post.refuse(post.misplaced)

    def _without_an_author(self, post: RawPost) -> None:
        tags = self._reader.tags(post.prose)
        text = excerpt(tags[0]) if tags else ""
        if post.origin == "bot":
            post.skipped = say("It is a bot's message or an embed.")
            warning = say(
                "“{text}” is in a bot's message or an embed, so it is not played.", text=text
            )
        elif post.origin == "whisper":
            post.skipped = say("It is a whisper.")
            warning = say("“{text}” is in a whisper, so it is not played.", text=text)
        elif tags:
            if post.label or not post.refusal:
                post.refusal = unreadable_move(self._unknown(post))
        else:
            post.skipped = say("Its author is not in the fight.")
        if tags and post.skipped:
            self._thread.warn(post.line, warning)

    def _unknown(self, post: RawPost) -> Message:
        """The refusal's text for a move that has no known author. It may also guess the author."""
        if not post.label:
            moved = (at for at, line in enumerate(post.lines) if self._reader.holds_a_move(line))
            at = next(moved, 0)
            post.line, post.lines = post.line + at, post.lines[at:]
            return say("This move has no name before it: a post starts with “Name:”.")
        post.label = shorten(post.label, LONGEST_NAME)
        post.author = self._posters.resembling(post.label)
        if post.author is NOBODY and post.origin == "typed":
            return say(
                "Nobody in this fight is called “{name}”. If that is only a label, take away its "
                "colon. If it is a player's other name, add it to their sheet's “{also}”.",
                name=post.label,
                also=ALSO,
            )
        if post.author is NOBODY:
            return say(
                "Nobody in this fight is called “{name}”. If that is a player's other name, "
                "add it to their sheet's “{also}”.",
                name=post.label,
                also=ALSO,
            )
        return say(
            "Nobody in this fight is called “{name}”. If this is {meant}, correct the name, "
            "or add it to the sheet's “{also}”.",
            name=post.label,
            meant=post.author or self._posters.master,
            also=ALSO,
        )

    def split(self, post: RawPost) -> list[RawPost]:
        """The post, and then the rest of it if that seems to be someone else's and has a move."""
        first = 1 if post.label or post.origin != "typed" else 0
        lines = range(first, len(post.lines))
        if not lines or not (
            post.origin == "typed" or any(post.line + at in post.odd_lines for at in lines)
        ):
            return [post]
        for at in range(first, self._last_move(post.lines, first) + 1):
            line = post.lines[at]
            if not line.strip() or line.lstrip().startswith(">") or opens_a_quote(line):
                continue
            other = self._under_an_odd_line(post, at)
            if post.origin == "typed":
                other = self._without_a_colon(post, at) or other or self._with_a_colon(post, at)
            if other:
                return [post, post.split_off(at, other)]
        return [post]

    def _under_an_odd_line(self, post: RawPost, at: int) -> RawPost | None:
        """A nameless post from a line that looks like a heading. Names or a date that open a post
        are no heading, nor is a name that ends the sentence above."""
        if post.line + at not in post.odd_lines or post.author is NOBODY:
            return None
        line = post.lines[at].strip()
        named = self._posters.find_decorated(line)
        if named == post.author or (
            named is not NOBODY and post.origin == "typed" and _runs_on(post, at)
        ):
            return None
        a_title = named is not NOBODY or not any(self._posters.mentions(line))
        if a_title and post.origin != "typed" and not self._has_begun(post, at):
            return None
        message = say(
            "“{text}” looks like the heading of another post, but it doesn't say clearly whose. "
            "Write “Name:” in its place, after two blank lines, or delete it.",
            text=shorten(line, 60),
        )
        return RawPost(NOBODY, post.line + at, [line], "typed", refusal=unreadable_move(message))

    def _has_begun(self, post: RawPost, at: int) -> bool:
        above = [line.strip() for line in post.lines[: min(at, _LONGEST_TITLE)]]
        return at > _LONGEST_TITLE or any(
            is_a_sentence(line) or self._reader.holds_a_move(line) for line in above
        )

    def _last_move(self, lines: list[str], first: int) -> int:
        """The last line with a move, or -1. Lines are tried in pairs: a tag may run over two."""
        for at in reversed(range(first, len(lines))):
            if self._reader.holds_a_move("\n".join(lines[at : at + 2])):
                alone = self._reader.holds_a_move(lines[at])
                return at + 1 if not alone and at + 1 < len(lines) else at
        return -1

    def _without_a_colon(self, post: RawPost, at: int) -> RawPost | None:
        """A refused post from a line such as `Bruna <yield>`, unless it ends the sentence above."""
        line = _SET_OFF.sub(r"\1 - ", post.lines[at].strip())
        named = self._posters.leading(line)
        if named is None or named[0] == post.author or _runs_on(post, at):
            return None
        if not _NO_COLON.match(line, named[1]):
            return None
        author, end = named
        message = say(
            "A post starts with its author's name and a colon: “{name}:”.", name=line[:end]
        )
        refusal = unreadable_move(message)
        return RawPost(author, post.line + at, [line[end:]], "typed", line[:end], refusal)

    def _with_a_colon(self, post: RawPost, at: int) -> RawPost | None:
        label, colon, rest = post.lines[at].partition(":")
        if not colon or len(label) > LONGEST_NAME:
            return None
        label = " ".join(without_formatting(label).replace("*", " ").split())
        label = _ASIDE.sub("", label) or label
        if is_label(label) or any(bracket in label for bracket in ("<", "«", "[", "((")):
            return None
        stranger = RawPost(NOBODY, post.line + at, [rest], "typed", label)
        if self._posters.resembling(label) is not NOBODY:
            return stranger
        named = self._posters.leading(label)
        is_a_name = self._is_a_name(label) or (_ACCOUNT.fullmatch(label) and not _runs_on(post, at))
        own = named and named[0] == post.author
        if own or not (named or is_a_name) or self._is_a_term(label):
            return None
        has_a_move = self._reader.holds_a_move(rest)
        spoken = rest.lstrip().startswith(_SPEECH)
        if not (named or spoken) and (has_a_move or _SENTENCE.match(rest[:2000])):
            return stranger
        # A line of figures, such as `Kunai: 3/5`, is nobody's post.
        if post.author is not NOBODY and (has_a_move or not any(map(str.isdigit, rest))):
            doubt = say(
                "Nobody in this fight is called “{name}”, so this line is read as part of "
                "the post by {owner}.",
                name=label,
                owner=post.author or self._posters.master,
            )
            self._thread.warn(stranger.line, doubt)
        return None

    def _is_a_term(self, label: str) -> bool:
        lexicon, phrase = self._reader.lexicon, key(label)
        named = any(phrase in names.meanings for names in lexicon.names.values())
        return named or phrase in lexicon.verbs.meanings

    def _is_a_name(self, label: str) -> bool:
        words = _WORD.findall(label)
        capitalised = all(word[0].isupper() or word in _PARTICLES for word in words)
        short = 0 < len(words) <= 4 and not re.search(r"[,!?]|\. ", label)
        return short and capitalised and words[-1][0].isupper()


def _runs_on(post: RawPost, at: int) -> bool:
    """Whether a line only carries on the sentence above it."""
    above = post.lines[at - 1].rstrip()[-1:] if at else ""
    return above.isalpha() or above == ","
