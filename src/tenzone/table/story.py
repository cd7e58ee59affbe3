"""The story so far, as one seat is shown it."""

import json
from typing import NamedTuple

from tenzone.core.view import Viewer
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee.narrator import Narrator
from tenzone.telling.formats import FORMATS
from tenzone.telling.staging import Staged, staged

POSTS_A_PAGE = 25
COPIES = {"bbcode": "BBCode", "markdown": "Markdown"}


class StoryPost(NamedTuple):
    number: int
    author: object
    lines: list[str]
    ruling: Staged | None
    copies: dict[str, str]
    """The ruling in each markup, as JSON, if this seat has a thread to paste it in."""
    sealed: bool
    proxy: bool
    erased: bool


def story(
    session: RecordedSession, narrator: Narrator, before: int | None
) -> tuple[list[StoryPost], int | None]:
    """The last posts before that number, and what to ask for to get the ones before them."""
    passages: list[StoryPost] = []
    for index in range(len(session.log.pages) - 1, -1, -1):
        if narrator.view.sees_page(index) and (before is None or narrator.number(index) < before):
            if len(passages) == POSTS_A_PAGE:
                return passages[::-1], passages[-1].number
            passages.append(_passage(session, narrator, index))
    return passages[::-1], None


def _passage(session: RecordedSession, narrator: Narrator, index: int) -> StoryPost:
    post, reads = session.log.pages[index].entry.post, narrator.view.reads_post(index)
    prose = narrator.post(index)[1] if post.story else ""
    source = to_paste(session, narrator, index)
    copy = source.ruling_block(index) if _pastes(session, narrator.view.viewer) else None
    block = narrator.ruling_block(index, with_seed=False)
    return StoryPost(
        number=narrator.number(index),
        author=post.author or session.posters.master_word,
        lines=[line for line in prose.expandtabs(1).split("\n") if line.strip()],
        ruling=block and staged(narrator.view, index, block),
        copies={name: json.dumps(FORMATS[name](copy, source.tell)) for name in COPIES if copy},
        sealed=not narrator.public.view.reads_post(index),
        proxy=reads and session.records[index].proxy,
        erased=reads and index in session.erased,
    )


def _pastes(session: RecordedSession, viewer: Viewer) -> bool:
    """A spectator posts nothing, and someone who duels the computer has nobody to tell."""
    alone = session.system.blind and session.soloist is not None
    return viewer.master or (viewer.fighter is not None and not alone)


def to_paste(session: RecordedSession, narrator: Narrator, index: int) -> Narrator:
    """A copy is what the whole thread may read; or for a sealed post, what its author may."""
    if narrator.public.view.reads_post(index) or not narrator.view.reads_post(index):
        return narrator.public
    author = session.log.pages[index].entry.post.author
    return session.narrator(Viewer.author(author), narrator.tell.language)
