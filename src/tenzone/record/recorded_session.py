"""A fight at the table, in memory: a session that keeps its entries as a hash chain."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tenzone.core import events as ev
from tenzone.core import targets
from tenzone.core.branch import Stack, adopt, branch
from tenzone.core.codec import Malformed
from tenzone.core.log import Entry, Log, Post
from tenzone.core.state import AnyState
from tenzone.core.view import Viewer
from tenzone.dice.sources import seed_hash
from tenzone.reading.files import plain_lines
from tenzone.reading.post import Reading
from tenzone.reading.threads.thread import MOST_POSTS
from tenzone.record import chain
from tenzone.record.chain import Record
from tenzone.record.paste_history import PasteHistory
from tenzone.record.settings import Settings
from tenzone.referee.narrator import Narrator
from tenzone.referee.opening import Opening
from tenzone.referee.seeds import Secrets
from tenzone.referee.session import Refused, Session, opened
from tenzone.telling.blocks import Seeds
from tenzone.telling.formats import Format, plain
from tenzone.telling.harmless import harmless
from tenzone.wording.message import Mistake, say


class RecordedSession(Session):
    def __init__(
        self, log: Log[AnyState], first: Record, secrets: Secrets, settings: Settings
    ) -> None:
        super().__init__(log, secrets.seed)
        self.records: Stack[Record] = [first]
        self.secrets = secrets
        self.pastes = PasteHistory()
        self.pasted: tuple[str, ...] = ()
        """Tenzone 1.0.0's digests of pasted posts, until the next paste takes them in."""
        self.erased: set[int] = set()
        self.moves_made: Counter[str | None] = Counter()
        # Nobody is shown the salt of this part while any numbers are hidden from them.
        self.salt = next(part.salt or "" for part in first.parts if part.kind == "play")
        self.configure(settings)

    @staticmethod
    def start(opening: Opening, settings: Settings = Settings()) -> "RecordedSession":  # noqa: B008
        """With the header's seeds if it has any: call `leave_listed_seeds` before it is stored."""
        log, seed = opened(opening)
        first = chain.recorded(log, "", seed)
        session = RecordedSession(log, first, Secrets(seed), settings)
        session.listed = opening.seeds
        if log.state.over:
            session.renew_seed()
        return session

    @staticmethod
    def resume(
        rules: str, records: Sequence[Record], secrets: Secrets, settings: Settings
    ) -> "RecordedSession":
        if (system := chain.system_of(rules, records)) is None:
            raise Malformed(f"no rules are called {rules!r}")
        session = RecordedSession(
            Log(system, *chain.entry_of(records[0], system)), records[0], secrets, settings
        )
        session.catch_up(records[1:], secrets)
        return session

    def catch_up(self, records: Sequence[Record], secrets: Secrets) -> None:
        """Take in entries that were played elsewhere."""
        reader = chain.EntryReader(self.system)
        for record in records:
            super().append(*reader.read(record))
            self._note(record)
        self.secrets = secrets

    def draft(self) -> "RecordedSession":
        """A twin to make changes in. This one stays as it is until it adopts them."""
        twin = branch(self)
        twin.log = branch(self.log)
        return twin

    def adopt(self, draft: "RecordedSession") -> None:
        adopt(self.log, draft.log)
        draft.log = self.log
        adopt(self, draft)

    def without_prose(self, numbers: Collection[int]) -> "RecordedSession":
        """A twin in which these posts' prose is erased. Moves, rulings and hashes stay."""
        records, pastes = list(self.records), self.pastes
        for number in numbers:
            records[number] = records[number].without(lambda at, part: part.kind == "prose")
            pastes = pastes.erased(number, self.log.pages[number].entry.post.prose)
        twin = self.resume(self.log.state.setup.rules, records, self.secrets, self.settings)
        twin.pasted, twin.pastes = self.pasted, pastes
        return twin

    def configure(self, settings: Settings) -> None:
        self.settings, self.hidden = settings, frozenset(settings.hidden)

    @property
    def seeds(self) -> Seeds:
        revealed = self.secrets.retired[: self.secrets.revealed]
        return Seeds(self.records[0].seed_hash, seed_hash(self.seed), revealed)

    def seeds_shown(self, drawn: bool = True) -> Seeds:
        """All of them count, since all are stored."""
        return self.seeds

    def leave_listed_seeds(self) -> None:
        """Whoever wrote the header knows its seeds, so they deal no dice at the table."""
        listed, self.listed = self.listed, ()
        if self.seed in listed:
            self.renew_seed()

    @property
    def people(self) -> list[str]:
        """Those who have a player of their own, which a summon has not."""
        return [f.name for f in self.log.state.fighters.values() if f.is_person and not f.summoned]

    @property
    def soloist(self) -> str | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def title(self) -> str:
        state = self.log.pages[0].state
        sides = dict.fromkeys(f.side for f in state.fighters.values() if not f.out)
        return harmless(state.setup.title or " · ".join(sides or state.fighters))[:200]

    def named(self, names: Iterable[str]) -> tuple[str, ...]:
        """These fighters, as the header spells and orders them. A summon stands for its summoner.
        Raises Mistake."""
        meant = {self.log.state.player(self.author(name) or "") for name in names}
        return tuple(name for name in self.log.state.fighters if name in meant)

    def must_have_room(self, posts: int) -> None:
        if len(self.records) - 1 + posts > MOST_POSTS:
            raise Mistake(say("A fight holds at most {most} posts.", most=MOST_POSTS))

    def number(self, place: int) -> int:
        return len(self.log.pages)

    def narrator(self, viewer: Viewer, language: str, markup: Format = plain) -> Narrator:
        return Narrator(self, viewer, language, markup=markup)

    def read(self, author: str | None, text: str) -> Reading:
        return self.reader.read(author, plain_lines(text))

    def play(self, author: str | None, text: str) -> Entry | Refused:
        if isinstance(verdict := self.judge(self.read(author, text)), Entry):
            self.append(verdict)
        return verdict

    def amend(self, event: ev.Amendment) -> None:
        self.append(Entry(len(self.log.pages), Post(None), (event,)))

    def append(self, entry: Entry, mark: bytes | None = None, proxy: bool = False) -> None:
        seed = self.seed
        super().append(entry)
        self._note(chain.recorded(self.log, self.records[-1].hash, seed, proxy))

    def _note(self, record: Record) -> None:
        self.records.append(record)
        self.moves_made[record.author] += record.moves
        if not record.parts[0].shown:
            self.erased.add(record.number)

    def question(self, who: str | None) -> str:
        """A digest of what the fight is asking of a fighter, or for the master of what an undo
        would take back. Story, an ally's turn and an opponent's sealed choice don't change it."""
        log = self.log
        asked: list[object] = [log.state.round, len(log.undone)]
        if who is None:
            asked += [number for number, _ in log.history[-1:]]
        else:
            who = targets.mover(self.system, log.state, who)
            narrator = self.narrator(Viewer(who), "en")
            debts = [debt for debt in narrator.view.debts(log.state) if debt.who == who]
            asked += [self.moves_made[who], debts]
            if not debts and who in narrator.view.waiting_for(log.state):
                asked.append(narrator.tell(self.system.prompt(log.state, [who], [who])))
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:12]
