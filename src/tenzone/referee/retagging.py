"""Changing the moves that a text holds, and leaving its prose as it is."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from tenzone.core.move import Move
from tenzone.reading.post import Reading


def retagged(
    text: str, reading: Reading, wanted: Sequence[Move], tell: Callable[[object], str]
) -> str | None:
    """`text` with the wanted moves in place of those that `reading` found in it. A move that stays
    keeps its spelling. None if they can't be found. Read the result back before trusting it."""
    if (spans := _spans(text, reading)) is None:
        return None
    old, new = [tell(move) for move in reading.post.moves], [tell(move) for move in wanted]
    edits: list[tuple[int, int, str]] = []
    for change, a, a_end, b, b_end in SequenceMatcher(None, old, new, False).get_opcodes():
        tags = " ".join(new[b:b_end])
        if change == "equal":
            # A slip is read as our guess at it, so it has to be written out.
            slips = zip(spans[a:a_end], new[b:b_end], strict=True) if reading.refusal else ()
            edits += [(*span, tag) for span, tag in slips]
        elif change != "insert":
            edits += [(*spans[at], tags if at == a else "") for at in range(a, a_end)]
        elif a < len(spans):
            edits.append((spans[a][0], spans[a][0], f"{tags} "))
        elif spans:
            edits.append((spans[-1][1], spans[-1][1], f" {tags}"))
        else:
            edits.append((len(text), len(text), f"\n\n{tags}"))
    for start, end, tags in reversed(edits):
        before = text[:start] if tags else text[:start].removesuffix(" ")
        text = before + tags + text[end:]
    return text.strip()


def _spans(text: str, reading: Reading) -> list[tuple[int, int]] | None:
    """The reader's own copy of the text lacks quotes and entities, but has the same lines."""
    if len(reading.plays) != len(reading.post.moves):
        return None
    lines, spans, end = text.split("\n"), [], 0
    for play, line in zip(reading.plays, reading.lines, strict=True):
        written, start = reading.text[play.start : play.end], play.start
        if len(text) != len(reading.text):
            start = text.find(written, max(end, sum(len(each) + 1 for each in lines[:line])))
        if start < end:
            return None
        spans.append((start, end := start + len(written)))
    return spans
