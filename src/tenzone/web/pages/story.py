"""The story so far and the fighters' standing, as one seat is shown them."""

import json
import time
from typing import NamedTuple

from tenzone.core.lines import Meter
from tenzone.core.moves import Skip
from tenzone.core.view import Viewer
from tenzone.referee.account import Account
from tenzone.store import clock
from tenzone.store.sitting import Sitting
from tenzone.telling import blocks
from tenzone.telling.blocks import Block
from tenzone.telling.formats import FORMATS
from tenzone.wording.message import Message, say, say_count

POSTS_A_PAGE = 25
COPIES = {"bbcode": "BBCode", "markdown": "Markdown"}


class Passage(NamedTuple):
    number: int
    author: object
    lines: list[str]
    block: Block | None
    copies: dict[str, str]
    """The ruling in each markup, as JSON."""
    sealed: bool
    proxy: bool
    erased: bool


def story(
    sitting: Sitting, account: Account, before: int | None
) -> tuple[list[Passage], int | None]:
    """The last posts before that number, and what to ask for to get the ones before them."""
    passages: list[Passage] = []
    for index in range(len(sitting.log.pages) - 1, -1, -1):
        if account.view.sees_page(index) and (before is None or account.number(index) < before):
            if len(passages) == POSTS_A_PAGE:
                return passages[::-1], passages[-1].number
            passages.append(_passage(sitting, account, index))
    return passages[::-1], None


def _passage(sitting: Sitting, account: Account, index: int) -> Passage:
    post, reads = sitting.log.pages[index].entry.post, account.view.reads_post(index)
    prose = account.post(index)[1] if post.story else ""
    source = to_paste(sitting, account, index)
    block = source.ruling_block(index)
    return Passage(
        number=account.number(index),
        author=post.author or sitting.posters.master_word,
        lines=[line for line in prose.expandtabs(1).split("\n") if line.strip()],
        block=account.ruling_block(index),
        copies={name: json.dumps(FORMATS[name](block, source.tell)) for name in COPIES if block},
        sealed=not account.public.view.reads_post(index),
        proxy=reads and sitting.records[index].proxy,
        erased=reads and index in sitting.erased,
    )


def to_paste(sitting: Sitting, account: Account, index: int) -> Account:
    """A copy is what the whole thread may read; or for a sealed post, what its author may."""
    if account.public.view.reads_post(index) or not account.view.reads_post(index):
        return account.public
    author = sitting.log.pages[index].entry.post.author
    return sitting.account(Viewer.author(author), account.tell.language)


class Card(NamedTuple):
    name: str
    side: str | None
    out: bool
    computer: bool
    fates: bool
    hidden: bool
    bars: list[Meter]
    rest: list[object]
    awaited: bool
    due: int | None
    """Seconds from now."""
    time_left: Message | None
    skip: Skip | None


def cards(sitting: Sitting, account: Account) -> list[Card]:
    view, state = account.view, sitting.log.state
    waiting, due, now = view.waiting_for(state), clock.due(sitting, view), int(time.time())
    found = []
    for name, fighter in state.fighters.items():
        parts = blocks.standing(view, name)
        bars = [p for p in parts if isinstance(p, Meter) and name not in view.hidden]
        left = due[name] - now if name in due else None
        found.append(
            Card(
                name=name,
                side=None if fighter.side == name else fighter.side,
                out=fighter.out is not None,
                computer=not (fighter.is_person or fighter.is_fates),
                fates=fighter.is_fates,
                hidden=name in sitting.hidden,
                bars=bars,
                rest=[part for part in parts if part not in bars],
                awaited=name in waiting,
                due=left,
                time_left=None if left is None else _time_left(left),
                skip=Skip(name) if view.viewer.master and left is not None and left <= 0 else None,
            )
        )
    return found


def _time_left(seconds: int) -> Message:
    minutes = -(-seconds // 60)
    if seconds <= 0:
        return say("late")
    if minutes < 120:
        return say_count("{count} minute left", "{count} minutes left", minutes)
    if minutes < 48 * 60:
        return say_count("{count} hour left", "{count} hours left", minutes // 60)
    return say_count("{count} day left", "{count} days left", minutes // (24 * 60))
