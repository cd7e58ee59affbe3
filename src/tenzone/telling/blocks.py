"""What a viewer is told of a fight, as blocks of lines. All of it comes through their View."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tenzone.core import events as ev
from tenzone.core import messages, targets
from tenzone.core.choices import example_report
from tenzone.core.effects import describing
from tenzone.core.lines import Line, Meter, aside, deed, detail, routine
from tenzone.core.moves import FreeRoll
from tenzone.core.notes import Note
from tenzone.core.state import AnyState
from tenzone.core.value import replace
from tenzone.core.view import View
from tenzone.dice.sources import seed_hash
from tenzone.telling.headlines import Headline, headlines
from tenzone.wording.message import Message, about, joined, row, say
from tenzone.wording.words import Word


class Block(NamedTuple):
    kind: Literal["ruling", "refusal", "status"]
    title: Message
    lines: list[Line]
    fingerprint: str
    headlines: Sequence[Headline] = ()

    @property
    def in_full(self) -> list[Line]:
        """Its lines, led by the headlines unless it opens with those already."""
        lead, only_deeds = [], True
        for headline in self.headlines:
            lead.append(headline.message)
            only_deeds &= headline.tone == "deed"
        if only_deeds and lead == [it.message for it in self.lines if not it.detail][: len(lead)]:
            return [*self.lines]
        return [Line(row(("►", text), " "), strong=True) for text in lead] + self.lines


class Seeds(NamedTuple):
    """What a fight publishes of its seeds: the hash of the first and of the one in use."""

    first: str
    now: str | None
    revealed: tuple[str, ...]


def ruling(view: View, index: int, number: int, master: Word, seeds: Seeds | None) -> Block | None:
    """The ruling on one page of the log, or None if there is nothing to say, as for story."""
    log = view.log
    page = log.pages[index]
    post = page.entry.post
    lines = _lines(view, index)
    lead = headlines(view, log.pages[max(0, index - 1)].state, page.state, lines)
    if post.notes or post.sources:
        sources, notes = view.notes(index, post.sources), view.notes(index, post.notes)
        lines = [*note_lines(sources), *lines, *note_lines(notes)]
    if index == 0:
        title = page.state.setup.title
        if seeds:
            lines.insert(0, Line(_seed_hash(seeds.first)))
        return Block(
            "ruling",
            row([title]) if title else say("The fight begins"),
            [*lines, *_afterwards(view, page.state)],
            page.fingerprint,
            lead,
        )
    has_moves = post.has_moves
    if not lines and not (has_moves and view.reads_post(index)):
        return None
    if has_moves:
        lines += _afterwards(view, page.state)
    title_ = say(
        "Post {number} ({author}) · {round} {ordinal}",
        number=number,
        round=log.system.round_name,
        author=post.author or master,
        ordinal=log.pages[index - 1].state.round,
    )
    return Block("ruling", title_, lines, page.fingerprint, lead)


def _afterwards(view: View, state: AnyState) -> list[Line]:
    return [replace(line, routine=True) for line in next_lines(view, state)]


def note_lines(notes: Iterable[Note]) -> list[Line]:
    return [Line(note.message) for note in notes]


def _lines(view: View, index: int) -> list[Line]:
    system, page = view.log.system, view.log.pages[index]
    events = view.events(index)
    lines: list[Line] = []
    kinds = [*map(type, events)]
    if ev.Unsealed in kinds:
        lines += _sealed_stories(view, index)
        last = len(kinds) - 1 - kinds[::-1].index(ev.Unsealed)
        events[:last] = [event for event in events[:last] if not getattr(event, "restated", False)]
    labels = (move.label for move in page.entry.post.moves if type(move) is FreeRoll)
    for event in events:
        told = messages.tell(system, page.state, event)
        if type(event) is ev.RolledFreely and (label := next(labels, None)):
            told = [deed(event.who, row([line.message, label], " · ")) for line in told]
        lines += told
    return lines


def _sealed_stories(view: View, index: int) -> Iterator[Line]:
    """Sealed posts never reached the thread, so the reveal quotes them."""
    stories = []
    for at in range(index, 0, -1):
        entry = view.log.pages[at].entry
        if at < index and any(type(event) is ev.Unsealed for event in entry.events):
            break
        standing = entry.sealed and entry.number not in view.log.undone
        if standing and entry.post.author and entry.post.story:
            stories.append(entry.post)
    for post in reversed(stories):
        text = say("{who} writes “{story}”", who=post.author, story=post.story)
        yield routine(text, detail=False)


def next_lines(view: View, state: AnyState) -> list[Line]:
    if state.over:
        return [Line(messages.outcome(state), strong=True)]
    if targets.is_paused(view.log.system, state):
        return [Line(messages.paused(), strong=True)]
    debts, movers = view.debts(state), view.waiting_for(state)
    parts: list[Message] = []
    hints: list[Line] = []
    for debt in debts:
        if debt.who in movers:
            movers.remove(debt.who)
        parts.append(messages.owed(debt))
        if not hints and debt.who not in view.hidden:
            hints.append(detail(messages.how_to_report(example_report(state, debt), debt.dice)))
    if movers:
        parts.append(view.log.system.prompt(state, movers, view.known(state, movers)))
    return [Line(say("Next: {what}.", what=joined(parts, "; ")), strong=True), *hints]


def standing(view: View, name: str) -> list[object]:
    """One fighter's line of the status, in parts."""
    state = view.log.state
    fighter = state[name]
    parts = list(view.log.system.describe(state, name, view.knows(state, name)))
    parts += describing.standing(fighter)
    parts = [part if isinstance(part, Meter) else about(name, part) for part in parts]
    if fighter.out:
        parts.insert(0, about(name, messages.OUT[fighter.out]))
    if fighter.experience:
        parts.append(say("experience {points}", points=fighter.experience))
    return parts


def status(view: View, seeds: Seeds | None) -> Block:
    system, state = view.log.system, view.log.state
    lines = []
    for name, fighter in state.fighters.items():
        who = name if fighter.side == name else aside(name, fighter.side)
        lines.append(Line(row([who, joined(standing(view, name))], " · ")))
    lines += [Line(text, routine=True) for text in seed_lines(seeds, state.over)] if seeds else []
    title = say("Status · {round} {number}", round=system.round_name, number=state.round)
    return Block("status", title, lines + next_lines(view, state), view.log.fingerprint)


def seed_lines(seeds: Seeds, over: bool) -> list[Message]:
    if not over:
        return [_seed_hash(seeds.now)] if seeds.now else []
    lines = [say("Seed · {seed}", seed=seed) for seed in dict.fromkeys(seeds.revealed)]
    if seeds.now and seeds.now not in map(seed_hash, seeds.revealed):
        lines.append(say("Hash of the seed for any later dice · {hash}", hash=seeds.now))
    return lines


def _seed_hash(digest: str) -> Message:
    return say("Seed hash · {hash}", hash=digest)
