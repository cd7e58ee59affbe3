"""All that one actor may do to a fight. Every permission is checked here, or in its parts."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tenzone.core import events as ev
from tenzone.core import refusals, tables
from tenzone.core.log import Entry, Log, Post
from tenzone.core.moves import Join
from tenzone.core.state import AnyState
from tenzone.core.to_header import Plain
from tenzone.lab.position import Position, as_seen, at_start
from tenzone.reading.files import plain_lines
from tenzone.reading.post import Reading
from tenzone.record import exporting, pasting
from tenzone.record.chain import digest_of
from tenzone.record.export_file import Export
from tenzone.record.paste_history import PasteHistory
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee import amending
from tenzone.referee.book import Book, from_state
from tenzone.referee.narrator import Narrator
from tenzone.referee.sequel import as_entered
from tenzone.referee.session import Refused
from tenzone.store.community.communities import Connection
from tenzone.store.community.players import note_masters_post
from tenzone.table import links
from tenzone.table.actors import Actor
from tenzone.table.cached_fight import CachedFight, RequestDigests
from tenzone.table.composer import Composer, must_be_asked
from tenzone.table.errors import Conflict, Forbidden, Gone, allowed_if, no_such_post
from tenzone.table.notices.subscriptions import SeatNotices
from tenzone.table.seat_view import SeatView
from tenzone.table.seating import Seating
from tenzone.table.sequels import Sequels
from tenzone.telling.blocks import Block
from tenzone.telling.formats import Format, plain
from tenzone.wording.message import say

T = TypeVar("T")


class Posted(NamedTuple):
    number: int
    repeated: bool = False


class SeatAccess:
    """Use it only inside the `Fights.run` that gave it. A change is on disk when its method
    returns. Methods raise Forbidden for what the seat may not do."""

    def __init__(self, fight: CachedFight, actor: Actor) -> None:
        """Raises Gone."""
        if (seat := actor.find_seat(fight.seats)) is None:
            raise Gone
        self._cached, self._session, self._token = fight, fight.session, actor.token
        self.fight, self.seat = fight.id, seat

    @property
    def is_master(self) -> bool:
        return self.seat.role == "master"

    @property
    def may_delete(self) -> bool:
        """Without a master, a fight that has a second player is not one player's to destroy."""
        players = {seat.fighter for seat in self._cached.seats.values() if seat.role == "player"}
        return self.is_master or (self.seat.creator and len(players) == 1)

    @property
    def seating(self) -> Seating:
        return Seating(self._cached, self.seat, self._token)

    @property
    def sequels(self) -> Sequels:
        return Sequels(self._cached, self.seat, self._token)

    @property
    def notices(self) -> SeatNotices:
        return SeatNotices(self._cached, self.seat)

    @property
    def title(self) -> str:
        return self._session.title

    def must_be_master(self) -> None:
        allowed_if(self.is_master)

    def must_have_desk(self) -> None:
        """The desk is for a master, and for a creator who may still delete the fight."""
        allowed_if(self.may_delete)

    def narrator(self, language: str | None = None, markup: Format = plain) -> Narrator:
        language = language or self._session.settings.language
        return self._session.narrator(self.seat.viewer, language, markup)

    def view(self, language: str | None = None, markup: Format = plain) -> SeatView:
        return SeatView(self._session, self.narrator(language, markup), self._company)

    def _company(self) -> list[object]:
        """What the seat's page shows of the other seats, and of the next fight."""
        started = self.sequels.started
        return [len(self.seating.invited), started.id if started else 0]

    def position(self, from_start: bool = False) -> Position:
        """For the lab, which may keep it. Odds would give hidden numbers away."""
        if (view := self.narrator().view).hidden:
            raise Forbidden(say("The master hides some numbers, and the odds would tell them."))
        return at_start(view.log) if from_start else as_seen(view)

    def review(self, read: Callable[[Log[AnyState]], T]) -> T:
        """Let a coach read the whole log, once nothing in it is secret from the seat."""
        if not self.position().state.over:
            raise Forbidden(say("The review comes once the fight is over."))
        return read(self._session.log)

    def export(self, name: str | None = None) -> Export:
        """All that the seat may see; or, for a master, all that `name` may."""
        allowed_if(name is None or self.is_master)
        viewer = self.seat.viewer if name is None else self._session.viewer(name)
        return exporting.export(self._session, viewer)

    def header(self) -> Plain:
        """For the master: the sheets and house rules as they stand."""
        self.must_be_master()
        return self._session.system.header_of(self._session.log.state)

    def book(self) -> tuple[Book, list[str]]:
        """The fight's rules, with each sheet as it entered the fight; and whose are hidden."""
        session, log = self._session, self._session.log
        if not (self.is_master or (self.seat.role == "player" and not session.hidden)):
            raise Forbidden(say("Only a seat that knows all of a fight's numbers may do this."))
        fighters = {
            name: replace(as_entered(log, name), also=now.also, gender=now.gender)
            for name, now in log.state.fighters.items()
            if not now.summoned
        }
        return from_state(log.system, replace(log.state, fighters=fighters)), [*session.hidden]

    def composer(self, name: str | None, language: str | None = None) -> Composer:
        """A summon that an undo has taken back gives way to the seat's own author."""
        if self._session.is_absent(author := self.author(name)):
            author = self.seat.fighter
        return Composer(self._session, self.narrator(language), author)

    def author(self, name: str | None) -> str | None:
        """Whom this seat posts as, when it asks for `name`. Raises Mistake."""
        if self.seat.role not in ("master", "player"):
            raise Forbidden(say("This link is for watching, and can't post."))
        session = self._session
        author = self.seat.fighter if name is None else session.poster(name)
        player = author and session.log.state.player(author)
        if not (self.is_master or player == self.seat.fighter or session.is_absent(author)):
            raise Forbidden(say("This link posts only as {who}.", who=self.seat.fighter))
        return author

    def check(self, text: str, name: str | None = None) -> Post | Refused:
        """The post as it would be played."""
        verdict = self._session.judge(self._read(self.author(name), text))
        return verdict if isinstance(verdict, Refused) else verdict.post

    def _read(self, author: str | None, text: str) -> Reading:
        """An absent summon is nobody's, so no seat may post even story under its name."""
        reading = self._session.read(author, text)
        if author and self._session.is_absent(author):
            return reading._replace(refusal=refusals.not_summoned(author))
        return reading

    def has_played(self, request: str) -> bool:
        return self._request(request).key in self._cached.requests

    def _request(self, key: str | None, *content: object) -> RequestDigests:
        """The key is not stored, so these digests don't betray prose that has been erased."""
        whose = (self.seat.role, self.seat.fighter, key)
        return RequestDigests(digest_of(*whose)[:32], digest_of(*whose, *content)[:16])

    def post(
        self,
        text: str,
        name: str | None = None,
        request: str | None = None,
        question: str | None = None,
        also: Callable[[Entry, Connection], None] | None = None,
    ) -> Posted | Refused:
        """Play a post. With the same `request` again, it plays once.

        If it has moves, `question` must be the one that its author is being asked. Whatever
        `also` writes is stored with it, or not at all.
        """
        session, author = self._session, self.author(name)
        keyed = None if request is None else self._request(request, author, plain_lines(text))
        if keyed and (earlier := self._cached.requests.get(keyed.key)):
            # Tenzone 1.0.0 stored the digest of the text as it came, with either kind of line end.
            texts = (plain_lines(text), text, plain_lines(text).replace("\n", "\r\n"))
            if all(earlier[0] != self._request(request, author, same).content for same in texts):
                raise Conflict(say("This request's key was used already, for a different post."))
            return Posted(earlier[1], repeated=True)
        session.must_have_room(1)
        reading = self._read(author, text)
        if reading.post.has_moves and question is not None:
            must_be_asked(session, author, question)
        if isinstance(verdict := session.judge(reading), Refused):
            return verdict
        draft = session.draft()
        draft.append(verdict, proxy=self.is_master and author is not None)
        writes = [partial(also, verdict)] if also else []
        if self.is_master and self.seat.member:
            writes.append(partial(note_masters_post, self.fight, verdict.number, self.seat.member))
        self._cached.commit(draft, keyed, also=writes)
        return Posted(verdict.number)

    @property
    def pastes(self) -> PasteHistory:
        self.must_be_master()
        return self._session.pastes

    def was_last_paste(self, request: str, text: str) -> bool:
        self.must_be_master()
        return pasting.was_the_last(self._session, request, text)

    def last_paste_to_copy(self, language: str) -> list[Block]:
        """Its rulings and refusals, then the status, all as a spectator may read them."""
        self.must_be_master()
        return pasting.to_copy(self._session, language)

    def paste(
        self,
        text: str = "",
        answers: Mapping[str, pasting.Answer] | None = None,
        keep_going: bool = False,
        language: str | None = None,
        request: str | None = None,
        preview: bool = False,
    ) -> pasting.Pasted:
        """Play a thread's new posts, and store those that have to wait.

        A `preview` changes nothing, and says what would happen as far as is known without dice.
        """
        waited, language = self.pastes.waiting, language or self._session.settings.language
        if preview:
            return pasting.preview(self._session, text, answers, keep_going, language)
        draft = self._session.draft()
        pasted = pasting.paste(draft, text, answers, keep_going, language, request)
        self._cached.commit(draft)
        if waited and any(post.outcome == "dropped" for post in pasted.posts):
            self._cached.database.scrub()
        return pasted

    def rows(self, table: str) -> dict[str, Plain]:
        """For the master: one table's rows as a header gives them, the ready-made ones too."""
        self.must_be_master()
        system, state = self._session.system, self._session.log.state
        return tables.written(system, state, table) if table in tables.names(system) else {}

    def add(
        self,
        table: str,
        name: str,
        row: Mapping[str, object],
        join: bool,
        hidden: bool = False,
        request: str | None = None,
    ) -> None:
        """A new fighter gets a link, and with `join` comes in next round. If `hidden`, their
        numbers are so from the same write. Raises Unreadable.

        Here as in `correct` and `remove`, the same `request` again does nothing.
        """
        if (draft := self._to_amend(request, entries=1 + join)) is None:
            return
        seated = []
        draft.amend(event := amending.amendment(draft, table, name, row))
        if isinstance(event, ev.Enlisted):
            who = event.fighter.name
            if hidden:
                draft.configure(replace(draft.settings, hidden=(*draft.settings.hidden, who)))
            if join and not draft.log.state.over:
                called = draft.play(None, draft.translator(draft.settings.language)(Join(who)))
                assert isinstance(called, Entry)
            if event.fighter.is_person and not self.seat.member:
                seated.append(links.handed_out(self._token, "player", who)[1])
        self._cached.commit(draft, self._keyed(request), seated=seated)

    def correct(
        self, table: str, name: str, changes: Mapping[str, object], request: str | None = None
    ) -> None:
        """Only the keys given change, and None leaves one out. Raises Unreadable."""
        draft = self._to_amend(request)
        if draft and (event := amending.correction(draft, table, name, changes)):
            draft.amend(event)
            self._cached.commit(draft, self._keyed(request))

    def remove(self, table: str, name: str, request: str | None = None) -> None:
        """A fighter's link goes with their sheet. Raises Unreadable or Conflict."""
        if (draft := self._to_amend(request)) is None:
            return
        draft.amend(amending.removal(draft, table, name))
        if not draft.pastes.fits(len(draft.records), draft.may_post):
            raise Conflict(
                say("A pasted post by {who} is waiting. Play or drop it first.", who=name)
            )
        fighters = draft.log.state.fighters
        hidden = tuple(who for who in draft.settings.hidden if who in fighters)
        draft.configure(replace(draft.settings, hidden=hidden))
        seats = self._cached.seats.values()
        gone = [seat.digest for seat in seats if seat.fighter and seat.fighter not in fighters]
        self._cached.commit(draft, self._keyed(request), unseated=gone)

    def _to_amend(self, request: str | None, entries: int = 1) -> RecordedSession | None:
        """A draft, unless the request has been carried out."""
        self.must_be_master()
        if request is not None and self.has_played(request):
            return None
        self._session.must_have_room(entries)
        return self._session.draft()

    def _keyed(self, request: str | None) -> RequestDigests | None:
        return None if request is None else self._request(request)

    def configure(self, hidden: Iterable[str], deadline: int | None) -> None:
        self.must_be_master()
        draft = self._session.draft()
        draft.configure(draft.settings.changed(draft.named(hidden), deadline))
        self._cached.commit(draft)

    def erase(self, number: int) -> None:
        """Destroy a post's prose. Its moves and its ruling stay, and the chain still holds."""
        self.must_be_master()
        if not 0 < number < len(self._session.records):
            raise no_such_post(number)
        self._cached.commit(self._session.without_prose([number]), erased=[number])
        self._cached.database.scrub()

    def delete(self) -> None:
        allowed_if(self.may_delete)
        self._cached.delete()
        self._cached.database.scrub()
