"""The log is the fight: one entry for each accepted post, and the state that they fold to."""

import hashlib
from collections import Counter
from itertools import islice
from typing import Generic

from tenzone.core import events as ev
from tenzone.core.branch import Stack
from tenzone.core.codec import encode
from tenzone.core.dice_record import Cast
from tenzone.core.effects.events import Summoned
from tenzone.core.move import Move
from tenzone.core.moves import FreeRoll
from tenzone.core.notes import Note
from tenzone.core.state import S
from tenzone.core.system import System
from tenzone.core.value import Value, replace
from tenzone.dice import Expression
from tenzone.wording.words import squeezed

FINGERPRINT_LENGTH = 8

_FREE = frozenset([FreeRoll])
_NO_OUTCOME = frozenset([ev.Opened, ev.Undone])


class Post(Value):
    """A post as it was understood. The master's `author` is None."""

    author: str | None
    prose: str = ""
    moves: tuple[Move, ...] = ()
    story: str = ""
    """The prose without its tags."""
    notes: tuple[Note, ...] = ()
    """What its author and the master are warned of."""
    sources: tuple[Note, ...] = ()
    """Where the moves that have no tag were read."""

    @property
    def has_moves(self) -> bool:
        """Free rolls don't count: like story, they can be added anywhere and change nothing."""
        return not _FREE.issuperset(map(type, self.moves))


class Entry(Value):
    """One accepted post and all that followed from it. Number 0 opens the fight."""

    number: int
    post: Post
    events: tuple[ev.Event, ...]
    sealed: bool = False
    undoable: bool = False
    """Whether the post changed the fight or a queue, beyond any posts that it took back."""
    casts: tuple[Cast, ...] = ()


class Page(Value, Generic[S]):
    """An entry, with the state and the public fingerprint after it."""

    entry: Entry
    state: S
    fingerprint: str


class Log(Generic[S]):
    """Only grows. Undo takes the state back, but never the counts that the dice depend on."""

    def __init__(self, system: System[S], opening: Entry, mark: bytes | None = None) -> None:
        first = opening.events[0]
        assert isinstance(first, ev.Opened)
        self.system = system
        self.state: S = first.record(None)  # type: ignore[assignment]
        self.pages: Stack[Page[S]] = []
        self.history: Stack[tuple[int, S]] = []
        """Each post that can be undone, oldest first, with the state before it."""
        self.undone: set[int] = set()
        """The numbers of the posts that were taken back."""
        self.unsealed_to = (0, 0)
        """The page and event of the last reveal. Sealed things after it are still secret."""
        self.sealed_pages: Stack[int] = []
        """Those that are still secret."""
        self.summoners: tuple[tuple[str, str], ...] = ()
        """Each summon that there has ever been, with its summoner."""
        self._public_posts = 0
        self._sealed_posts: Counter[str | None] = Counter()
        self._free_rolls: Counter[tuple[str | None, bool, str]] = Counter()
        # Not the whole header: a master may add a `later` fighter or a technique in mid-fight.
        starting = {
            fighter.name: {
                key: value
                for key, value in system.status(self.state, fighter.name, False).items()
                if key in system.fingerprinted
            }
            for fighter in self.state.present()
        }
        self.mark = hashlib.sha256(encode(starting)).digest()
        self.append(opening, mark)

    @property
    def fingerprint(self) -> str:
        return self.mark.hex()[:FINGERPRINT_LENGTH]

    @property
    def sealing(self) -> bool:
        """Whether a choice that is posted now is kept secret."""
        return self.system.blind and not self.state.over

    def append(self, entry: Entry, mark: bytes | None = None) -> Page[S]:
        """`mark` is what `self.mark` became when the entry was first appended, if that is known.
        It keeps a stored fight's fingerprints the same once some of its prose has been erased."""
        revealed = self._fold(entry)
        self._count(entry, revealed)
        if entry.sealed and not revealed:
            self.sealed_pages.append(len(self.pages))
        elif mark:
            self.mark = mark
        else:
            for index in self.sealed_pages if revealed else ():
                self._absorb(self._content(self.pages[index].entry))
            self._absorb(self._content(entry))
        if revealed:
            self.sealed_pages = []
        self.pages.append(page := Page(entry, self.state, self.fingerprint))
        return page

    def stream(self, author: str | None, sealed: bool) -> str:
        """Names the dice of the next post with moves.

        A sealed post counts only its own author's sealed posts, so that nobody's dice tell how
        often the opponent has posted.
        """
        if not sealed:
            return str(self._public_posts)
        return f"{self._public_posts}/{author or ''}/{self._sealed_posts[author]}"

    def free_stream(self, author: str | None, sealed: bool, dice: Expression, nth: int) -> str:
        """Names the dice of a free roll, the `nth` of its kind in the post."""
        kind = _free_kind(author, sealed, dice)
        place = f"{'sealed' if sealed else 'free'}/{self._public_posts}/{author or ''}"
        return f"{place}/{kind[2]}/{self._free_rolls[kind] + nth}"

    def _fold(self, entry: Entry) -> bool:
        before = state = self.state
        revealed = False
        for index, event in enumerate(entry.events):
            if type(event) is ev.Undone:
                before = state = self.history.pop()[1]
                self.undone.add(event.post)
            elif type(event) is ev.Unsealed:
                self.unsealed_to, revealed = (len(self.pages), index), True
            else:
                state = event.record(state)
                if type(event) is Summoned and event.fighter:
                    self.summoners += ((event.fighter.name, event.by),)
                if isinstance(event, ev.Amendment):
                    kept = islice(self.history, getattr(event, "forgets", 0), None)
                    self.history = [(number, event.record(old)) for number, old in kept]
        if entry.undoable:
            self.history.append((entry.number, without_proposal(before)))
        self.state = state
        return revealed

    def _count(self, entry: Entry, revealed: bool) -> None:
        author, public = entry.post.author, self._public_posts
        for event in entry.events:
            if type(event) is ev.RolledFreely:
                self._free_rolls[_free_kind(author, entry.sealed, event.roll.expression)] += 1
        has_moves = entry.post.has_moves
        if has_moves and entry.sealed:
            self._sealed_posts[author] += 1
        elif has_moves:
            self._public_posts += 1
        if revealed:
            self._public_posts += self._sealed_posts.total()
            self._sealed_posts.clear()
        if self._public_posts != public:
            self._free_rolls.clear()

    def _content(self, entry: Entry) -> bytes:
        """What the fingerprint covers. It leaves out post numbers and empty posts, so pasting a
        ruling in changes nothing, and spelling that a copy may alter, such as curly quotes."""
        hidden = ("nobody", "seat") if self.system.blind else ("nobody",)
        outcomes = [
            event
            for event in entry.events
            if event.audience not in hidden and type(event) not in _NO_OUTCOME
        ]
        prose = squeezed(entry.post.prose)
        return encode((entry.post.author, prose, outcomes)) if prose or outcomes else b""

    def _absorb(self, content: bytes) -> None:
        if content:
            self.mark = hashlib.sha256(self.mark + content).digest()


def without_proposal(state: S) -> S:
    return state if state.proposal is None else replace(state, proposal=None)


def _free_kind(author: str | None, sealed: bool, dice: Expression) -> tuple[str | None, bool, str]:
    return author, sealed, squeezed(dice.text)
