"""Techniques that the prose names with a heading, which is the `(Limite: 4)` after the name."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from tenzone.reading.tags.labels import is_label
from tenzone.reading.tags.lexicon import Lexicon
from tenzone.reading.untagged.clauses import Clause
from tenzone.reading.untagged.pieces import BREAKS, Kind, Piece, PieceCutter, beside
from tenzone.wording.patterns import regex

_REACH = 200
"""How far from a heading its sentence is read, in characters."""
_SENTENCE_END = regex(r"[.!?…](?=[\s»\"”]|$)|\n\s*\n|[\x1d-\x1f]")
_LINE_START = regex(r"(?:^|[\n\x1d-\x1f])\W*(?:<[^<>]*>\W*)?$")
_FUTURE = regex(r"\b(?!però|sarà|andrà)\w+r[òà]\b|\b(?:lanc|utilis|invoqu|tent|dress)erai?\b")
_NAME_BEFORE = regex(r"[A-ZÀ-Þ][\w'’]*(?: (?:[a-z]{1,5} |[dl]['’])?[A-ZÀ-Þ][\w'’]*){0,4}(?=\W*$)")
_TO_THE_HEADING: tuple[Kind, ...] = ("small", "heading", "arrow", "figure", "amount", "times", "x")

Verdict = Literal["own", "unsure", "retold", "untimely", "doubtful", "unknown"]
"""`retold` is another's technique, and `untimely` one that is denied or left for later. An `unsure`
attack is the poster's own, unless an attack of that name is coming at them."""


class HeadedTechnique(NamedTuple):
    """A technique with its heading. It is a `card` if it opens its line, as a copied description
    does, and `again` if the prose says that it is used once more."""

    clause: Clause
    start: int
    end: int
    verdict: Verdict
    card: bool = False
    again: bool = False


def heading_pattern(lexicon: Lexicon) -> re.Pattern[str] | None:
    """Finds what may be a heading, much more quickly than the prose can be cut into pieces."""
    labels = {spelling for slot in lexicon.catalogues for spelling in slot.label.spellings}
    figures = {s for slot in lexicon.catalogues for word in slot.figures for s in word.spellings}
    either = "|".join(sorted(labels)), "|".join([r"\d+", *sorted(figures)])
    return re.compile(r"(?:{})\s*:?\s*(?:{})\b".format(*either), re.IGNORECASE) if labels else None


def headed(
    text: str, pattern: re.Pattern[str], cutter: PieceCutter, author: str | None
) -> Iterator[HeadedTechnique]:
    done = 0
    for found in pattern.finditer(text):
        if found.start() >= done:
            start = max(done, found.start() - _REACH)
            for mark in _SENTENCE_END.finditer(text, start, found.start()):
                # A name may end with a mark of its own.
                if _has_words(text[mark.end() : found.start()]):
                    start = mark.end()
            last = _SENTENCE_END.search(text, found.end())
            done = last.end() if last else len(text)
            yield from _in_sentence(text, start, done, cutter, author)


def _in_sentence(
    text: str, start: int, end: int, cutter: PieceCutter, author: str | None
) -> Iterator[HeadedTechnique]:
    sentence = text[start:end]
    pieces = _with_line_breaks(sentence, cutter.cut(sentence))
    last: HeadedTechnique | None = None
    for at, piece in enumerate(pieces):
        if piece.kind == "quoted" and not _is_headed(pieces, at, -1):
            yield from _unknown(sentence, start, pieces, at)
        if piece.kind != "technique":
            continue
        figure = _is_headed(pieces, at, 1)
        link = beside(pieces, at, -1, ("the", "small"))
        near = last is not None and not _has_words(text[last.end : start + link.start])
        if last and near and link.kind in ("plus", "with") and last.clause.goes_with(piece):
            last.clause.add(piece)
            last = last._replace(end=start + (figure or piece).end)
        elif figure or _leads_a_heading(pieces, at):
            yield from [last] if last else ()
            first, end = start + piece.start, start + (figure or piece).end
            card = bool(_LINE_START.search(text, max(0, first - 60), first))
            again = any(p.kind in ("again", "ordinal") for p in pieces[max(0, at - 2) : at])
            last = HeadedTechnique(Clause(techniques=[piece]), first, end, "own", card, again)
        else:
            continue
        if figure:
            last.clause.figures[piece.value] = figure.value
        verdict = _verdict(sentence, pieces, at, last.clause, author, cutter.lexicon)
        last = last._replace(verdict=verdict) if last.verdict in ("own", "unsure") else last
    yield from [last] if last else ()


def _with_line_breaks(sentence: str, pieces: list[Piece]) -> list[Piece]:
    """A new line that starts with a capital or a mark is a new clause. Others only wrap."""
    broken: list[Piece] = []
    for piece in pieces:
        gap = sentence[broken[-1].end : piece.start] if broken else ""
        wraps = sentence[piece.start].islower() or sentence[piece.start] == "("
        if "\n" in gap and not wraps and broken[-1].kind not in ("the", "at", "of", "against"):
            broken.append(piece._replace(end=piece.start, tokens=("\n",)).turned("stop"))
        broken.append(piece)
    return broken


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_headed(pieces: list[Piece], at: int, step: int) -> Piece | None:
    """The figure after a technique (`step` 1), or the technique before a figure (`step` -1)."""
    for place in range(at + step, at + 14 * step, step):
        piece = pieces[place] if 0 <= place < len(pieces) else None
        if piece is None or (step > 0 and piece.kind == "technique"):
            break
        if piece.kind == ("quoted" if step > 0 else "technique"):
            figure = place if step > 0 else at
            spelt = len(pieces[figure].tokens) > 1 or any(
                p.kind == "heading" for p in pieces[max(0, figure - 2) : figure]
            )
            return piece if spelt else None
        a_word = piece.kind == "small" and piece.tokens[0].isalpha()
        marks = piece.kind in _TO_THE_HEADING and not a_word
        if not (marks or piece.enclosed or piece.tokens == ("-",)):
            break
    return None


def _leads_a_heading(pieces: list[Piece], at: int) -> bool:
    """`Palla di Fuoco + Concentrazione (Limite: 5)` has one heading for both."""
    joined = [piece.kind for piece in pieces[at + 1 : at + 3]] == ["plus", "technique"]
    return joined and bool(_is_headed(pieces, at + 2, 1))


def _unknown(sentence: str, start: int, pieces: list[Piece], at: int) -> Iterator[HeadedTechnique]:
    """A heading under a name that the catalogue lacks."""
    opening = next((p for p in reversed(pieces[max(0, at - 3) : at]) if p.tokens == ("(",)), None)
    if opening and beside(pieces, pieces.index(opening, max(0, at - 3)), -1).kind != "fighter":
        name = _NAME_BEFORE.search(sentence, max(0, opening.start - 80), opening.start)
        if name and not is_label(name[0]):
            yield HeadedTechnique(Clause(), start + name.start(), start + name.end(), "unknown")


def _verdict(
    sentence: str,
    pieces: list[Piece],
    at: int,
    clause: Clause,
    author: str | None,
    lexicon: Lexicon,
) -> Verdict:
    """Whether the poster uses the technique now. Also adds the target and the count to `clause`."""
    piece, earlier = pieces[at], pieces[max(0, at - 40) : at]
    line = [n for n, p in enumerate(earlier) if p.tokens == ("\n",)]
    earlier = earlier[line[-1] + 1 :] if line else earlier
    cuts = [n for n, p in enumerate(earlier) if p.kind in (*BREAKS, "technique")]
    before = earlier[cuts[-1] + 1 :] if cuts else earlier
    after = _rest_of_the_clause(pieces, at)
    words = [p for p in after if not p.enclosed and (p.kind != "small" or p.tokens[0].isalpha())]
    clause.parts += [p for p in before[-2:] if p.kind == "count"]
    clause.parts += [p for p in after[:10] if p.kind == "times"]
    attacks = "attack" in clause.roles
    targets = _targets(after) or _targets(before)
    if _is_theirs(before, words, piece.role == "attack", author) or (
        attacks and targets == [author]
    ):
        return "retold"
    if any(p.kind == "later" for p in (*before, *after)):
        return "untimely"
    if any(p.kind in ("no", "without") for p in before[-4:]):
        lead = beside(before, len(before), -1)
        return "untimely" if lead.kind in ("no", "without", "doing") else "doubtful"
    others = [n for n, p in enumerate(before) if p.kind == "fighter" and p.value != author]
    ahead = sentence[earlier[0].start : piece.start] if earlier else ""
    if (
        any(p.kind in ("doubt", "later") for p in (*earlier, *after))
        or any(p.kind == "no" for p in (*before, *words[:2]))
        or others[:1] == [0]
        or _FUTURE.search(ahead)
        or _ends_in_doubt(pieces, at)
    ):
        return "doubtful"
    names = {technique.value for technique in clause.techniques}
    if targets and names & lexicon.named("area"):
        rest = list(takewhile(lambda p: p.kind != "technique", pieces[at + 1 :]))
        targets += _listed_after(rest, targets)
        if _names_others(rest, [author, *targets]):
            return "doubtful"
    if not targets and names & lexicon.named("aimed") and _names_others(pieces, [author]):
        return "doubtful"
    if attacks or names & lexicon.named("aimed"):
        clause.parts += [piece.turned("fighter", name) for name in targets]
    plain = bool(targets) or clause.roles.isdisjoint(["attack"]) or bool(clause.parts)
    return "own" if plain else "unsure"


def _rest_of_the_clause(pieces: list[Piece], at: int) -> list[Piece]:
    rest: list[Piece] = []
    for piece in pieces[at + 1 : at + 40]:
        ends = piece.kind in BREAKS and not piece.enclosed and piece.tokens != ("-",)
        if ends or piece.kind == "technique":
            break
        rest.append(piece)
    return rest


def _ends_in_doubt(pieces: list[Piece], at: int) -> bool:
    """As in `Kunai (Limite: 1), se si avvicina` and `Kunai (Limite: 1), ma non ora`."""
    at += len(_rest_of_the_clause(pieces, at)) + 1
    following = _rest_of_the_clause(pieces, at) if at < len(pieces) else []
    taken_back = following and following[0].tokens in (("ma",), ("but",), ("mais",), ("pero",))
    return bool(taken_back) or any(p.kind in ("doubt", "later") for p in following[:2])


def _targets(pieces: list[Piece]) -> list[str]:
    return [
        *dict.fromkeys(
            piece.value
            for at, piece in enumerate(pieces)
            if piece.kind == "fighter"
            if (lead := beside(pieces, at, -1)).kind in ("at", "against", "arrow")
            or lead.role == "attack"
        )
    ]


def _listed_after(pieces: list[Piece], targets: list[str]) -> list[str]:
    """The other names of `contro Bo, Cy e Di`."""
    found: list[str] = []
    for at, piece in enumerate(pieces):
        link = beside(pieces, at, -1, ("the", "small", "at", "against"))
        if piece.kind == "fighter" and (link.kind == "and" or link.tokens == (",",)):
            before = beside(pieces, at, -1, ("the", "small", "at", "against", "stop", "and"))
            ends = beside(pieces, at, 1, ("small",)).kind in BREAKS
            if ends and before.kind == "fighter" and before.value in (*targets, *found):
                found.append(piece.value)
    return found


def _names_others(pieces: list[Piece], known: list[str | None]) -> bool:
    return any(piece.kind == "fighter" and piece.value not in known for piece in pieces)


def _is_theirs(before: list[Piece], after: list[Piece], attacks: bool, author: str | None) -> bool:
    first, second = [*after, None, None][:2]
    if first and first.kind == "theirs":
        return True
    if first and second and first.kind in ("of", "by") and second.kind == "fighter":
        return second.value != author
    if len(before) > 1 and before[-1].tokens == ("s",) and before[-2].kind == "fighter":
        return before[-2].value != author
    lead = beside(before, len(before), -1, ("the", "small", "count"))
    met = lead.kind == "against" or (lead.kind == "verb" and lead.role == "defence")
    return lead.kind == "theirs" or (attacks and met)
