"""What one person is shown of the fight in private: their turn, their sheet, the master's view."""

from collections.abc import Iterator
from typing import NamedTuple

from tenzone.core.lines import Line
from tenzone.core.move import Move
from tenzone.core.moves import Decline, End, Resume, Skip, Undo
from tenzone.forms.fields import FilledForm
from tenzone.record import export_file
from tenzone.referee.narrator import Narrator
from tenzone.referee.session import Refused
from tenzone.table import proposals
from tenzone.table.channels import solo, telling
from tenzone.table.channels.access import ChannelAccess
from tenzone.table.channels.answers import Answer, Button, line_of, mark
from tenzone.table.channels.authors import Voice
from tenzone.table.rule_book import Excerpt
from tenzone.table.seat_access import SeatAccess
from tenzone.table.uploads import Upload
from tenzone.wording.message import Message, Mistake, joined, row, say, say_in
from tenzone.wording.words import shorten

_MOST_OFFERS = 20
_MOST_ROWS = 5


class _Offer(NamedTuple):
    """A button that posts at once."""

    label: object
    voice: Voice
    request: str
    """It changes with what the fight is asking, so an old button plays nothing."""


class _Turn:
    """What the asker may do now with one tap, and the lines that explain it."""

    def __init__(self, access: ChannelAccess) -> None:
        self._access = access
        self.lines: list[Line] = []
        self.offers: list[_Offer] = []
        for holder in access.own:
            seat = access.seated(holder)
            composer = seat.composer(None, access.language)
            if holder.fighter is None:
                self._for_master(seat)
            elif (form := composer.turn_form({})) and form.submits:
                self._from_form(seat, form)
            if (proposal := composer.proposal) and proposal.control and holder.fighter:
                self.lines.append(Line(proposal.text))
                self._add(
                    seat,
                    say_in("proposal", "Accept"),
                    Undo() if proposal.control == "undo" else End(),
                )
                self._add(seat, say_in("proposal", "Refuse"), Decline())
        if access.own and (seat := access.best_seat()).view().paused:
            self._add(seat, say("Go on with the fight"), Resume())

    def _add(self, seat: SeatAccess, label: object, move: Move | str) -> None:
        author, tags = seat.seat.fighter, self._access.tell(move)
        asked = self._access.session.question(author), len(self._access.session.log.history)
        # A count of posts would tell of the opponent's sealed choice.
        request = mark(author, tags, asked[0] if self._access.session.system.blind else asked)
        self.offers.append(_Offer(label, Voice(seat, author, tags), request))

    def _for_master(self, seat: SeatAccess) -> None:
        session, narrator = self._access.session, seat.narrator(self._access.language)
        for name in seat.view().waiting[: _MOST_OFFERS // 2]:
            self._add(seat, say("Skip {who}", who=shorten(name, 50)), Skip(name))
        if session.log.history:
            self._add(seat, narrator.tell(proposals.undo_title(session, narrator, None)), Undo())

    def _from_form(self, seat: SeatAccess, form: FilledForm) -> None:
        composer = seat.composer(None, self._access.language)
        tell = seat.narrator(self._access.language).tell
        for group in form.groups:
            self.lines += [
                line_of(said, strong=True) for said in (group.title, group.warning) if said
            ]
        for field in (field for field in form.fields() if field.kind == "buttons"):
            for option in field.options:
                picked = {field.name: option.value, "question": composer.question}
                self._add(seat, tell(option.label), composer.compose(picked)[0])
                self.lines += [line_of(option.label, option.hint, detail=True)] * bool(option.hint)


def has_played(access: ChannelAccess, request: str) -> bool:
    return any(access.seated(holder).has_played(request) for holder in access.own)


def turn(access: ChannelAccess, *first: Message) -> Answer:
    """The latest ruling and the status as the asker may see them, and what they can do."""
    narrator, own = access.best_seat().narrator(access.language), _Turn(access)
    status = narrator.status_block()
    standing = [line for line in status.lines if not line.routine]
    lines: list[Line | Message] = [
        *first,
        *_latest(narrator, status.lines),
        Line(status.title, strong=True),
        *standing,
    ]
    buttons = [
        access.button(offer.label, "pick", offer.request, strong=offer.voice.author is not None)
        for offer in own.offers[:_MOST_OFFERS]
    ]
    if access.is_private:
        more = solo.buttons(access)
    else:
        more = _navigation(access) if access.own else telling.seat_buttons(access)
    return Answer.saying(narrator.tell, [*lines, *own.lines], [*buttons, *more])


def _latest(narrator: Narrator, status: list[Line]) -> Iterator[Line]:
    view = narrator.view
    later_first = reversed(range(1, len(view.log.pages)))
    moved = (at for at in later_first if view.log.pages[at].entry.post.has_moves)
    if (index := next(filter(view.sees_page, moved), None)) and (
        block := narrator.ruling_block(index)
    ):
        said = [line.message for line in status]
        yield from (line for line in block.in_full if line.message not in said)


def _navigation(access: ChannelAccess) -> list[Button]:
    return [access.button(say("Refresh"), "turn"), *telling.own_buttons(access)[1:]]


def pick(access: ChannelAccess, request: str) -> Answer:
    """Post what a button of `turn` offered. A second tap plays nothing more."""
    if has_played(access, request):
        return turn(access)
    if (
        offer := next((one for one in _Turn(access).offers if one.request == request), None)
    ) is None:
        return turn(access, say("The fight has moved on, so that was not played."))
    seat, _, tags = offer.voice
    if isinstance(played := seat.post(tags, request=request), Refused):
        return turn(access, row([seat.narrator(access.language).tell(played.refusal.message)]))
    return turn(access)


def sheet(access: ChannelAccess, name: str = "") -> Answer:
    """The asker's own sheets; or the techniques, conditions and sheets with this in their name."""
    seat = access.best_seat()
    view = seat.view(access.language)
    if name:
        excerpts = [Excerpt(name=name), Excerpt(_MOST_ROWS, containing=name)]
        chapters = view.rule_book(excerpts[0]) or view.rule_book(excerpts[1])
    elif fighters := [holder for holder in access.own if holder.fighter]:
        views = ((access.seated(one).view(access.language), one.fighter) for one in fighters)
        chapters = [c for v, who in views for c in v.rule_book(Excerpt(table="fighters", name=who))]
    else:
        chapters = view.rule_book(Excerpt(table="fighters"))
    lines = []
    for one in (one for chapter in chapters for one in chapter.rows):
        parts = one.parts or [say("The master hides these numbers.")] * (one.parts is None)
        lines += [line_of(one.title, strong=True), line_of(joined(parts, " · "))]
    if not lines:
        raise Mistake(say("Nothing in this fight is called “{name}”.", name=shorten(name)))
    # A sheet that is hidden from the seat has no parts, so those that are here may be read.
    tell = access.session.translator(access.language)
    return Answer.saying(tell, lines, telling.own_buttons(access)[:2])


def export(access: ChannelAccess, *first: Message) -> Answer:
    data = export_file.written(access.best_seat().export())
    said = say("This file holds all of the fight that you may see. “tenzone verify” checks it.")
    answer = Answer.saying(access.tell, [*first, said])
    return answer._replace(file=Upload(f"tenzone-{access.fight.id}.json", data))
