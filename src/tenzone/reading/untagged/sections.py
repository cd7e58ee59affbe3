"""Finding a post's labels, and the text that each stands over."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tenzone.reading.markup import BOX, BOX_END, BREAK
from tenzone.reading.tags.grammar import Tag, read_move
from tenzone.reading.tags.labels import kind_of
from tenzone.reading.tags.lexicon import Lexicon
from tenzone.wording.label_words import FILLERS, KINDS, PHRASES, Kind
from tenzone.wording.patterns import regex
from tenzone.wording.summary_words import PARTS
from tenzone.wording.words import Key, fold, key

PHASES = ("upkeep", "defence", "active")
PLAYED = (*PHASES, "action", "recap", "list", "turn")
SKIPPED = ("aside", "untimely", "theirs", "kit")

_LONGEST_LABEL = 80
_LINE = regex(rf"([^\n{BOX}{BOX_END}{BREAK}]*)(.?)", re.DOTALL)
_WORD = regex(r"[^\W\d_]+|\d+")
_LEAD = regex(r"(?:[^\w<«\"“]|_)*(?:\d{1,2} ?[-.)/] +[^\w<«]*)?")
BULLET = regex(r"\s*(?:(?:\d{1,2}|[a-d]|[IV]{1,3}) ?[-.):/] +|[-*+] |[-–—•·►▸➤→◦▪●○✦~])")
_GAP = regex(r"[ '’°#/.-]{0,3}")
_GLOSS = regex(r" *\(([^()]{0,40})\)")
_GLOSS_AT_END = regex(r"\(([^()]{0,40})\)[ *_]*$")
_ALONE = regex(r"[^\w!?.,«<\"“]*$")
_SEPARATOR = regex(r"[*_]*(?: *(?:[-–—=]+>|[-–—=] |[→⇒➤►»>|\]\t])|  )")
_FIGURE_END = regex(r"[,;|]| [-–—] ")
_SENTENCE_END = regex(r"[.!?](?: |$)")
_NUMBER = regex(r"\s*(?:[-+−]? ?\d|TUTTO|TOUT|ALL|all)")
_FIRST_WORD = regex(rf"[\n{BOX}{BREAK}=\]][^a-zA-ZÀ-ÿ\n{BOX}{BREAK}=\]]{{0,40}}([^\W\d_]+)")
_COLON = regex(r":(?!\d\d\b|//)")
_WEAK = frozenset(["the", "il", "la", "le", "l", "a", "i", "in", "e", "de", "en", "no", "ma"])
"""These start too many lines of story, and a label that has one will have its colon."""
_CLOSERS = {"[": "]", "(": ")", "<": ">", "«": "»", "{": "}"}


class Label(NamedTuple):
    """Such as `Fase Attiva:`. `whose` is the fighter that it names, if any."""

    kind: Kind
    words: Key
    start: int
    end: int
    whose: str | None = None


class PostSection(NamedTuple):
    """One line, or part of one, under a label. A `loose` one only follows a label's own line, so it
    may be story or a technique's card."""

    label: Label
    start: int
    end: int
    loose: bool = False


def may_have_a_label(text: str) -> bool:
    """Whether a label's word opens a line or a box, or anything but a time has a colon."""
    for word in map(fold, _FIRST_WORD.findall(f"\n{text}")):
        if _is_of_a_label(word) and word not in _WEAK:
            return True
    for colon in _COLON.finditer(text) if ":" in text else ():
        before = text[max(0, colon.start() - 60) : colon.start()].rpartition("\n")[2]
        words = tuple(_WORD.findall(fold(before)))
        endings = (words[at:] for at in range(len(words)))
        if not (KINDS.keys().isdisjoint(words) and PHRASES.keys().isdisjoint(endings)):
            return True
    return False


class SectionFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def find(
        self, text: str, author: str | None, in_a_tag: Callable[[int], bool]
    ) -> Iterator[PostSection]:
        """In order. A label with nothing after it holds for the lines below, up to a gap."""
        above: Label | None = None
        boxed: Label | None = None
        inline: Label | None = None
        used = gap = listed = opens_a_box = False
        for line in _LINE.finditer(text):
            (start, end), ending = line.span(1), line[2]
            if line[1].strip():
                bullet = bool(BULLET.match(line[1]))
                goes_on = bullet or not (listed or (gap and used))
                if above and not (goes_on or self._is_a_card(text, start, above)):
                    above = None
                outer = above or boxed
                labels = [
                    _within(label, outer, author)
                    for label in self._labels(text, start, end, outer)
                    if not in_a_tag(label.start)
                ]
                found = [*_split(text, end, labels)]
                if outer and (not labels or _WORD.search(text, start, labels[0].start)):
                    loose = outer is inline and not bullet
                    yield PostSection(outer, start, labels[0].start if labels else end, loose)
                elif inline and not (labels or gap):
                    yield PostSection(inline, start, end, loose=True)
                if labels or gap:
                    played = bool(labels) and labels[-1].kind in PLAYED
                    has_text = played and not _ALONE.match(text, labels[-1].end, end)
                    inline = labels[-1] if has_text else None
                yield from found
                if labels and _ALONE.match(text, labels[-1].end, end):
                    above, used, listed = labels[-1], False, False
                    boxed = above if opens_a_box else boxed
                elif labels and labels[-1].kind in PLAYED and (not above or above.kind == "kit"):
                    above, used, listed = labels[-1], True, True
                else:
                    listed = listed or (bullet and not used)
                    used = True
                gap = opens_a_box = False
            else:
                gap = gap or (ending == "\n" and text[start - 1 : start] == "\n")
            if ending == BOX_END:
                above = boxed = inline = None
            opens_a_box = opens_a_box or ending == BOX
            if ending == BOX and above and not used:
                boxed = above

    def _is_a_move(self, text: str) -> bool:
        return read_move(Tag.of(text), self._lexicon) is not None

    def _is_a_card(self, text: str, start: int, above: Label) -> bool:
        """Whether a line starts with a technique, and so continues the list above it."""
        lead = _LEAD.match(text, start, start + _LONGEST_LABEL)
        assert lead
        tokens = key(text[lead.end() : lead.end() + _LONGEST_LABEL].partition("\n")[0])
        names = (self._lexicon.names[slot.kind] for slot in self._lexicon.catalogues)
        return above.kind in ("kit", "recap") and any(any(some.at(tokens, 0)) for some in names)

    def _labels(self, text: str, start: int, end: int, outer: Label | None) -> list[Label]:
        first = self._at_the_start(text, start, end, outer)
        labels = [first] if first else []
        at = first.end if first else start
        while (colon := text.find(":", at, end)) >= 0:
            label = _before_a_colon(text, at, colon, at == start, bool(labels))
            at = colon + 1
            if label is None:
                continue
            enclosed = _opener(text, label.start) == "("
            in_a_list = bool(labels) and labels[-1].kind in PLAYED
            inline = label.kind == "detail" or (
                label.kind == "figure" and bool(_NUMBER.match(text, at, end))
            )
            if not (inline and (enclosed or in_a_list)):
                labels.append(label)
        return labels

    def _at_the_start(self, text: str, start: int, end: int, outer: Label | None) -> Label | None:
        """A label that opens a line needs no colon, and may name a fighter."""
        lead = _LEAD.match(text, start, min(end, start + _LONGEST_LABEL))
        assert lead
        start = at = lead.end()
        opening, colon, _ = text[at : min(end, at + _LONGEST_LABEL)].partition(":")
        if colon and (phrase := tuple(_WORD.findall(fold(opening)))) in PHRASES:
            return Label(PHRASES[phrase], phrase, start, start + len(opening) + 1)
        words: list[str] = []
        while len(words) < 8 and (word := _WORD.match(text, _past(_GAP, text, at), end)):
            if not _is_of_a_label(folded := fold(word[0])) or text[at : word.start()] == ". ":
                break
            words, at = [*words, folded], word.end()
        if not words or not (kind := kind_of(tuple(words))):
            return None
        if gloss := _GLOSS.match(text, at, end):
            kind, at = _glossed(kind, gloss[1]), gloss.end()
        label = Label(kind, tuple(words), start, at)
        rest, colon, _ = text[at : min(end, at + _LONGEST_LABEL)].partition(":")
        tokens = key(rest)
        if colon and not any(map(str.isalnum, tokens)):
            return label._replace(end=at + len(rest) + 1)
        for name, last in self._lexicon.names["fighter"].at(tokens, 0):
            if last == len(tokens) and (colon or kind == "recap") and words[-1] not in ("a",):
                return label._replace(end=at + len(rest) + len(colon), whose=name)
        if colon and kind in PHASES and PARTS.get(tokens[:1]) in ("at", "against", "by"):
            return label
        if not (text[start].isupper() or text[start].isdecimal()):
            return None
        if kind == "aside":
            return label if text[start:at].isupper() or _ALONE.match(text, at, end) else None
        if _ALONE.match(text, at, end):
            names_one = len(words) == 2 and KINDS.get(words[0]) == "action"
            if names_one and self._is_a_move(text[start:at]):
                # `Posta difensiva` is a label and its move.
                return Label("action", (words[0],), start, start + len(words[0]))
            # Under a label, `Attack` alone is the move.
            a_move = outer and self._is_a_move(text[start:at])
            return None if a_move or kind == "turn" else label
        if separator := _SEPARATOR.match(text, at, end):
            is_a_move = outer and self._is_a_move(text[start:at])
            return None if is_a_move else label._replace(end=separator.end())
        return label if words[0] in ("fase", "slot") and kind in PLAYED else None


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _is_of_a_label(word: str) -> bool:
    return word in KINDS or word in FILLERS or word.isdecimal()


def _glossed(kind: Kind, gloss: str) -> Kind:
    """`Action (next turn):` and `Defence (if he attacks):` are not of this turn."""
    tokens = key(gloss)
    parts = {PARTS.get(tokens[at : at + size]) for at in range(len(tokens)) for size in (1, 2)}
    return "untimely" if parts & {"doubt", "later"} else kind


def _before_a_colon(text: str, start: int, colon: int, opens: bool, follows: bool) -> Label | None:
    """The label's words must begin a phrase. After another label, a capital shows that too."""
    start = max(start, colon - _LONGEST_LABEL)
    gloss = _GLOSS_AT_END.search(text, start, colon)
    at = gloss.start() if gloss else colon
    run: list[re.Match[str]] = []
    for word in reversed([*_WORD.finditer(text, start, at)]):
        between = text[word.end() : at]
        apart = between.strip(" *_]") if not run else not _GAP.fullmatch(between) or "." in between
        after_a_figure = run and word[0].isdecimal() and run[0][0].istitle()
        if apart or after_a_figure or between == " - " or not _is_of_a_label(fold(word[0])):
            break
        run.insert(0, word)
        at = word.start()
    before = text[start:at].rstrip(" *_")
    begins = (opens and not before) or (bool(before) and not before[-1].isalnum())
    if not begins or before[-1:] in ("'", "’"):
        capital = next((n for n, word in enumerate(run) if word[0][0].isupper()), len(run))
        plain = len(run) - capital > 1 or any(word[0].isupper() for word in run[capital:])
        run = run[capital:] if follows or plain else []
    words = tuple([fold(word[0]) for word in run])
    if not words or not (kind := kind_of(words)):
        return None
    return Label(_glossed(kind, gloss[1]) if gloss else kind, words, run[0].start(), colon + 1)


def _within(label: Label, outer: Label | None, author: str | None) -> Label:
    """`label` as it counts under `outer`: `Slot 1:` takes its phase, and `Last turn:` voids it."""
    if label.whose not in (None, author) and label.kind in PLAYED and author is not None:
        return label._replace(kind="theirs")
    if outer is None:
        return label
    general = label.kind not in PHASES and label.kind in PLAYED
    if outer.kind == "kit":
        inherits = label.kind in ("figure", "list") or label.words[0] in ("slot", "supporto")
    else:
        inherits = outer.kind in SKIPPED or (general and outer.kind in PHASES)
    return label._replace(kind=outer.kind) if inherits else label


def _opener(text: str, start: int) -> str:
    return text[max(0, start - 8) : start].rstrip(" *_")[-1:]


def _split(text: str, end: int, labels: list[Label]) -> Iterator[PostSection]:
    """Each label holds up to the next, or to the end of the bracket that it opens."""
    last: PostSection | None = None
    for at, label in enumerate(labels):
        stop = labels[at + 1].start if at + 1 < len(labels) else end
        if last and _ALONE.match(text, last.start, last.end):
            label = _within(label, last.label, None)
        if label.kind == "aside":
            stop = end
        opener = _opener(text, label.start)
        if opener in _CLOSERS and _CLOSERS[opener] not in text[label.start : label.end]:
            stop = _closed_at(text, label.end, stop, opener)
        elif label.kind in ("kit", "untimely", "theirs") and (
            full_stop := _SENTENCE_END.search(text, label.end, stop)
        ):
            stop = full_stop.end()
        elif label.kind == "figure" and last and last.label.kind in PLAYED:
            mark = _FIGURE_END.search(text, label.end, stop)
            yield PostSection(label, label.end, mark.start() if mark else stop)
            yield from [PostSection(last.label, mark.end(), stop)] if mark else ()
            continue
        yield (last := PostSection(label, label.end, stop))
        if stop == end:
            return


def _closed_at(text: str, start: int, end: int, opener: str) -> int:
    depth = 1
    for at in range(start, end):
        arrow = text[at] == ">" and text[at - 1] in "-="
        depth += (text[at] == opener) - (text[at] == _CLOSERS[opener] and not arrow)
        if not depth:
            return at
    return end
