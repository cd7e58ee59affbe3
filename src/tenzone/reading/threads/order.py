"""Putting posts oldest first, and finding those that a thread holds twice."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, count, pairwise

from tenzone.reading.threads.names import NOBODY
from tenzone.reading.threads.raw import RawPost, Thread
from tenzone.reading.threads.times import NO_TIME, Moment, gap, stamps_in
from tenzone.wording.message import say

_CLOCK_CHANGE = 60
"""Minutes by which a clock goes back in autumn."""
_LONG_ENOUGH = 80
"""Nobody writes this many characters twice in a minute."""
_OLDER = say("This post is older than the one above it. Paste the pages in order.")
_BACKWARDS = say(
    "These posts end in times that run backwards. If the newest is first, put them oldest first. "
    "If the times are part of the story, write something after one."
)


def oldest_first(posts: list[RawPost], thread: Thread) -> list[RawPost]:
    """Posts that were typed above or below a page stay where they are."""
    on_the_page = (p.origin != "typed" or (p.author is None and not p.label) for p in posts)
    pasted = list(compress(count(), on_the_page))
    if len(pasted) < 2:
        if _end_in_falling_times(typed := [post for post in posts if post.label]):
            for post in typed:
                post.misplaced = _BACKWARDS
        return posts
    start, end = pasted[0], pasted[-1] + 1
    page = posts[start:end]
    if _runs_backwards(page):
        backwards = say("This page has its newest post first, so it is read from the end.")
        thread.warn(page[0].line, backwards)
        page.reverse()
    _mark_repeats(page)
    for above, post, step in _steps([post for post in page if not post.skipped]):
        if step < -_CLOCK_CHANGE and above.time.day and post.time.day:
            post.misplaced = _OLDER
    return [*posts[:start], *page, *posts[end:]]


def _time_at_the_end(post: RawPost) -> Moment | None:
    end = post.prose.rstrip(" \n)]")[-60:]
    return next(
        (found.moment for found in stamps_in(end) if found.sure and found.end == len(end)), None
    )


def _end_in_falling_times(typed: Sequence[RawPost]) -> bool:
    """They may be a chat's, or a countdown in the story, so they can't settle the order."""
    timed = []
    for post in typed:
        if (time := _time_at_the_end(post)) is None:
            return False
        timed.append(replace(post, time=time))
    return len(timed) > 1 and _runs_backwards(timed)


def _steps(posts: Sequence[RawPost]) -> list[tuple[RawPost, RawPost, float]]:
    """The minutes from each post to the next. 03/04 is read the way that fits the other dates."""
    pairs = list(pairwise(post for post in posts if post.time != NO_TIME))
    ways = [
        [(a, b, step) for a, b in pairs if (step := gap(a.time, b.time, way)) is not None]
        for way in (False, True)
    ]
    return min(ways, key=lambda steps: (-len(steps), sum(abs(step) for *_, step in steps)))


def _runs_backwards(posts: Sequence[RawPost]) -> bool:
    """Whether the newest post is first. A site's own lines may stay on top, so they don't count."""
    posts = [post for post in posts if post.author is not NOBODY] or posts
    steps = [(post, step) for post, _, step in _steps(posts) if step]
    if not steps:
        numbers = [post.number for post in posts if post.number is not None]
        return len(numbers) > 1 and all(a > b for a, b in pairwise(numbers))
    if len(steps) == 1 and steps[0][0].time._replace(minute=None, second=0) == NO_TIME:
        # With nothing but two clocks, 21:00 after 23:00 may as well be the next evening.
        return -60 <= steps[0][1] < 0
    return all(step < 0 for _, step in steps)


def _mark_repeats(posts: Sequence[RawPost]) -> None:
    """Skip second copies, which overlapping pages leave. A player may write the same thing twice in
    a minute, so a copy needs the same id, a time that goes back, or a long text."""
    again = say("The thread holds this post twice.")
    back = {id(post) for _, post, step in _steps(posts) if step < 0}
    first_at: dict[object, int] = {}
    copied = len(posts)
    for at, post in enumerate(posts):
        if post.time == NO_TIME and not post.id:
            continue
        first = first_at.setdefault(post.id or (post.label, post.time, post.prose), at)
        told = first == at - 1 and post.time.day and len(post.prose) >= _LONG_ENOUGH
        if first < at and (post.id or id(post) in back or first > copied or told):
            post.skipped, copied = again, first
        else:
            copied = len(posts)
