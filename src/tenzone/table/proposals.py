"""The proposal that waits for an answer, and the post that an undo would take back, for one seat.

Neither may tell whether somebody has made a secret choice.
"""

from typing import NamedTuple

from tenzone.core import events as ev
from tenzone.core.moves import Undo
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee.narrator import Narrator
from tenzone.wording.message import Listed, Message, all_of, row, say
from tenzone.wording.words import shorten


class OpenProposal(NamedTuple):
    text: Message
    missing: Listed
    control: str | None
    """The name of the control that accepts it. None if it is not for this author to answer."""


def open_proposal(
    session: RecordedSession, narrator: Narrator, who: str | None
) -> OpenProposal | None:
    """A move ends a proposal. One that the seat can't see seems not to."""
    pages, view = session.log.pages, narrator.view
    seen = (pages[at].entry for at in reversed(range(len(pages))) if view.reads_post(at))
    events = next((entry.events for entry in seen if entry.post.has_moves), ())
    made = next((event for event in events if isinstance(event, ev.Proposed)), None)
    if made is None or not made.missing:
        return None
    backers, undoes = all_of(made.proposal.backers), isinstance(made.proposal.move, Undo)
    text = say("Proposed by {backers}: end the fight in a draw.", backers=backers)
    if undoes:
        post = _to_undo(session, narrator)
        text = say("Proposed by {backers}: undo {post}.", backers=backers, post=post)
    asked = who is None or session.log.state.player(who) in made.missing
    return OpenProposal(
        text, all_of(made.missing), ("undo" if undoes else "end") if asked else None
    )


def next_to_undo(session: RecordedSession, narrator: Narrator) -> int | None:
    """The post's number. None if there is none, or if it could be another player's secret."""
    history = session.log.history
    return history[-1][0] if history and not _is_secret(session, narrator) else None


def undo_title(session: RecordedSession, narrator: Narrator, who: str | None) -> Message:
    post = _to_undo(session, narrator)
    if who is None or session.soloist:
        return say("Undo {post}", post=post)
    return say("Propose to undo {post}", post=post)


def just_undone(session: RecordedSession, narrator: Narrator) -> Message | None:
    """What the latest post took back, if anything."""
    numbers = [e.post for e in session.log.pages[-1].entry.events if isinstance(e, ev.Undone)]
    if not numbers or _is_secret(session, narrator):
        return None
    return say("Taken back: {post}.", post=all_of(_post(session, narrator, n) for n in numbers))


def _is_secret(session: RecordedSession, narrator: Narrator) -> bool:
    return session.log.sealing and not (narrator.view.viewer.master or session.soloist)


def _to_undo(session: RecordedSession, narrator: Narrator) -> Message:
    if _is_secret(session, narrator):
        return say("the last move, even if it is still secret")
    number = next_to_undo(session, narrator)
    return say("the last move") if number is None else _post(session, narrator, number)


def _post(session: RecordedSession, narrator: Narrator, number: int) -> Message:
    post = session.log.pages[number].entry.post
    what: list[object] = [post.author or session.posters.master_word]
    if narrator.view.reads_post(number) and narrator.view.reads_tags(number):
        what.append(shorten(narrator.tell(row(post.moves, " ")), 80))
    return say("post {number} ({what})", number=narrator.number(number), what=row(what, " "))
