"""One fight in progress: reads posts, judges them, and keeps the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from tenzone.core import choices, judge, refusals
from tenzone.core import events as ev
from tenzone.core.effects.events import Summoned
from tenzone.core.log import Entry, Log, Post
from tenzone.core.move import Move
from tenzone.core.moves import FreeRoll
from tenzone.core.refusal import Question, Refusal
from tenzone.core.state import AnyState
from tenzone.core.system import AnySystem
from tenzone.core.view import Viewer
from tenzone.core.vocabulary import vocabulary
from tenzone.dice.sources import seed_hash
from tenzone.reading.post import PostReader, Reading
from tenzone.reading.threads.names import NOBODY, Posters
from tenzone.referee import summons
from tenzone.referee.opening import Opening
from tenzone.referee.seeds import Secrets, new_seed
from tenzone.telling.blocks import Seeds
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Message, Mistake, one_of, say
from tenzone.wording.words import Vocabulary

ALWAYS_LEGAL = (FreeRoll("1d6"),)
_TO_CORRECT = ("unreadable-move", "too-large", "no-zone")
_DEALT = frozenset([ev.RolledFreely, ev.Skipped])
"""The events that draw on the seed even in a fight with table dice."""


@cache
def _amends(kind: type[ev.Event]) -> bool:
    return issubclass(kind, ev.Amendment)


class Refused(NamedTuple):
    number: int
    author: str | None
    line: int | None
    refusal: Refusal
    way_out: tuple[Move, ...]
    sealed: bool
    pages: int
    """How long the log was."""
    prose: str = ""
    nameless: bool = False


def opened(opening: Opening) -> tuple[Log[AnyState], str]:
    """A log with its first entry, and the seed that dealt it."""
    seed = opening.seeds[0] if opening.seeds else new_seed()
    return Log(opening.system, judge.open_fight(opening.system, opening.state, seed)), seed


@dataclass
class _Readers:
    """Made on first use, since a fight that is only shown reads nothing."""

    system: AnySystem
    vocabulary: Vocabulary
    state: AnyState

    @cached_property
    def of_posts(self) -> PostReader:
        return PostReader(self.system, self.vocabulary)

    @cached_property
    def of_threads(self) -> PostReader:
        """A thread is cut into posts before any is played, so it may name a summon early."""
        if not self.state.creatures:
            return self.of_posts
        return PostReader(self.system, summons.foreseen(self.vocabulary, self.state))


class Session:
    """A fight in play. An ending publishes its seeds, so later dice come from a new one."""

    def __init__(self, log: Log[AnyState], seed: str, listed: Sequence[str] = ()) -> None:
        """`listed` are the header's seeds. Once they are used up, new ones are made."""
        self.system, self.log = log.system, log
        self.secrets, self.listed = Secrets(seed), tuple(listed)
        self.hidden: frozenset[str] = frozenset()
        """The fighters whose numbers only they and the master are shown."""
        self.salt = ""
        """While any are, fingerprints are mixed with this, or they would confirm a guess."""
        self._needed = int(not log.state.setup.table_dice)
        """How many of the first seeds it takes to get the same fight again."""
        self._learn_names()

    @staticmethod
    def of(opening: Opening) -> "Session":
        session = Session(*opened(opening), opening.seeds)
        if session.log.state.over:
            session.renew_seed()
        return session

    @property
    def seed(self) -> str:
        """The one that deals the next dice."""
        return self.secrets.seed

    def renew_seed(self) -> None:
        """Go on to the next seed. If the fight is over, all those before it are revealed."""
        retired = (*self.secrets.retired, self.seed)
        revealed = len(retired) if self.log.state.over else self.secrets.revealed
        seed = self.listed[len(retired)] if len(retired) < len(self.listed) else new_seed()
        self.secrets = Secrets(seed, retired, revealed)

    @property
    def seeds_to_keep(self) -> tuple[str, ...]:
        """What a header must list to give the same fight again. It is never empty."""
        if self.listed and not self.lacks_a_seed:
            return self.listed
        return (*self.secrets.retired, self.seed)[: max(1, self._needed)]

    @property
    def lacks_a_seed(self) -> bool:
        """Whether the fight depends on a seed that its header doesn't list."""
        return self._needed > len(self.listed)

    @property
    def depends_on_its_seed(self) -> bool:
        """Whether the one in use counts yet. After an ending or with table dice, it may never."""
        return self._needed > len(self.secrets.retired)

    def seeds_shown(self, drawn: bool = True) -> Seeds | None:
        """What may be published. A seed that Tenzone made is left out until a die depends on it,
        since it differs on each reading. Unless `drawn`, the one in use counts as unused."""
        used = (*self.secrets.retired, self.seed)
        needed = self._needed if drawn else min(self._needed, len(used) - 1)
        if not (shown := used[: max(needed, len(self.listed))]):
            return None
        now = seed_hash(self.seed) if len(shown) == len(used) else None
        return Seeds(seed_hash(shown[0]), now, shown[: self.secrets.revealed])

    def translator(self, language: str, hidden: frozenset[str] = frozenset()) -> Translator:
        """One that can quote moves, which only the fight's own vocabulary can spell."""
        return Translator(
            language, lambda: self.vocabulary, hidden, self._genders, self.system.round_name
        )

    def _genders(self) -> dict[str, str | None]:
        state = self.log.state
        return {name: f.gender for name, f in (state.creatures | state.fighters).items()}

    def number(self, place: int) -> int:
        """The number for the post at this place in a thread, where refused posts count too."""
        return place + 1

    def author(self, name: str) -> str | None:
        """A fighter's own spelling, or None for the master. Raises Mistake."""
        if self.is_absent(author := self.poster(name)):
            raise Mistake(refusals.not_in_fight(author or "").message)
        return author

    def is_absent(self, author: str | None) -> bool:
        """Whether it is a summon that has not been called, or that an undo took back."""
        return author is not None and author not in self.log.state.fighters

    def may_post(self, author: str) -> bool:
        """Whether a post can have this author, spelt so."""
        return author in self.log.state.fighters or self.posters.find(author) == author

    def poster(self, name: str) -> str | None:
        """`author`, but it may be absent."""
        if (author := self.posters.find(name)) is NOBODY:
            raise Mistake(self._unknown(name))
        return author

    def viewer(self, name: str | None) -> Viewer:
        """No name is a spectator. Raises Mistake."""
        return Viewer() if name is None else Viewer.author(self.poster(name))

    def _unknown(self, name: str) -> Message:
        known = one_of([*self.log.state.fighters, self.posters.master])
        return say("Nobody in this fight is called “{name}”: use {known}.", name=name, known=known)

    def judge(self, reading: Reading, number: int | None = None, line: int = 1) -> Entry | Refused:
        """Changes nothing: an entry counts once it is appended. `line` is the post's first."""
        number = len(self.log.pages) if number is None else number
        reading = self._in_play(reading)
        refusal = reading.refusal
        if refusal is None:
            try:
                return judge.judge(self.log, reading.post, number, self.seed)
            except Refusal as found:
                refusal = found
        post = reading.post
        return Refused(
            number,
            post.author,
            line + reading.line_of(refusal),
            refusal.with_traceback(None),
            self._way_out(post, refusal),
            self._tells_a_choice(post, refusal),
            len(self.log.pages),
            post.prose,
        )

    def objection(self, reading: Reading) -> Refusal | None:
        """The refusal that `judge` would give, without its search for a way out."""
        reading = self._in_play(reading)
        return reading.refusal or choices.refusal_of(self.log, reading.post)

    def _in_play(self, reading: Reading) -> Reading:
        state = self.log.state
        if state.creatures or self.log.summoners or self.is_absent(reading.post.author):
            reading = summons.addressed(self.system, state, self.posters, reading)
        return self.reader.in_play(reading, state)

    def nameless(self, label: str, number: int, line: int, refusal: Refusal) -> Refused:
        """The refusal of a move whose author is not in the fight."""
        sealed, pages = self.log.sealing, len(self.log.pages)
        return Refused(number, label, line, refusal, (), sealed, pages, nameless=True)

    def _way_out(self, post: Post, refusal: Refusal) -> tuple[Move, ...]:
        moves = choices.way_out(self.log, post, refusal)
        to_correct = isinstance(refusal, Question) or refusal.code in _TO_CORRECT
        return moves if moves or to_correct else ALWAYS_LEGAL

    def _tells_a_choice(self, post: Post, refusal: Refusal) -> bool:
        garbled = refusal.code in ("unreadable-move", "too-large") and post.author is not None
        return judge.is_sealed(self.log, post) or (self.log.sealing and garbled)

    def append(self, entry: Entry, mark: bytes | None = None) -> None:
        self.log.append(entry, mark)
        kinds, state = set(map(type, entry.events)), self.log.state
        ended = ev.Ended in kinds
        drawn = (ended or not state.over) and not state.setup.table_dice
        if drawn or kinds & _DEALT or any(cast.stream for cast in entry.casts):
            self._needed = len(self.secrets.retired) + 1
        if ended:
            self.renew_seed()
        if (
            len(state.fighters) != len(self.vocabulary["fighter"])
            or (Summoned in kinds and ev.Undone in kinds)
            or any(map(_amends, kinds))
            or ((ev.Edited in kinds or ev.Undone in kinds) and self._has_new_side())
        ):
            self._learn_names()

    def _has_new_side(self) -> bool:
        """`<set>` can name a new side, and `<undo>` can bring an old one back."""
        known = {word.name for word in self.vocabulary["side"]}
        return any(fighter.side not in known for fighter in self.log.state.fighters.values())

    def _learn_names(self) -> None:
        self.posters = Posters(self.log.state)
        self.vocabulary = vocabulary(self.system, self.log.state)
        self._readers = _Readers(self.system, self.vocabulary, self.log.state)

    @property
    def reader(self) -> PostReader:
        return self._readers.of_posts

    @property
    def thread_reader(self) -> PostReader:
        return self._readers.of_threads
