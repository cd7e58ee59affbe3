"""The master's `<change>`, `<give>` and `<clear>`, whose verbs also begin much speech.

They are kept from the rest of the reader, and count only where the tag can hardly be anything else.
"""

import re

from tenzone.core.move import Move
from tenzone.core.moves import Change, Clear, Give
from tenzone.reading.tags.grammar import SPEECH_ENDS, Tag, read_move
from tenzone.reading.tags.lexicon import Lexicon
from tenzone.reading.tags.near_miss import NearMiss, NearMisses
from tenzone.wording.everyday import DETERMINERS, OF_SPEECH
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import key, nearest, shorten, word_set

MOVES = (Change, Give, Clear)

_TURNS = regex(
    r"[ ,:]+(?:(?:for|per|pendant|pour) )?\(?-?\d{1,9}(?: (?:turns?|turn[oi]|tours?|rounds?))?\)?$",
    re.IGNORECASE,
)
_AMOUNT = regex(r"[-+−–(]|d?\d")
_LONGEST_LABEL = 4
"""In words."""
_SPOKEN_STARTS = (
    DETERMINERS
    | OF_SPEECH
    | word_set(
        "some this that these those our me him them it what all no one more another up back out off"
        " away from of and or now here there with in on at to for"
        " questo questa quello quella del della dal dalla di da e con su per subito ora"
        " ce cet cette ces de du des et avec sur dans pour , ; : - '"
    )
)


class EverydayVerbs:
    def __init__(self, lexicon: Lexicon) -> None:
        """`lexicon` has only these moves."""
        self._lexicon, self._near_misses = lexicon, NearMisses(lexicon)
        self._conditions = set(map(key, lexicon.named("condition")))

    def read(self, tag: Tag) -> Move | NearMiss | bool:
        """True is speech that is near enough to one of these moves to be pointed out."""
        if tag.tokens[-1] in SPEECH_ENDS and not tag.tokens[-2:][0].isdecimal():
            return False
        if move := read_move(tag, self._lexicon):
            return move if self._may_be_meant(tag, move) else True
        if not (tag.is_lower and any(self._lexicon.verbs.at(tag.tokens, 0))):
            return False
        miss = self._stranger(tag) or self._near_misses.find(tag)
        if miss and miss.guess and not miss.partial and self.is_plain(miss.guess):
            return miss._replace(doubtful=True)
        return len(tag.tokens) > 1

    def _stranger(self, tag: Tag) -> NearMiss | None:
        """If it would be a move with another name after its verb."""
        if len(tag.tokens) < 3 or not (name := tag.written(1, 2)).istitle():
            return None
        if any(self._lexicon.names["fighter"].at(tag.tokens, 1)):
            return None
        names = [word.name for word in self._lexicon.vocabulary["fighter"]]
        guess = read_move(tag.with_text(1, 2, nearest(name, names) or names[0]), self._lexicon)
        cause = say("nothing in this fight is called “{name}”", name=shorten(name))
        return NearMiss(cause, guess)

    def is_plain(self, move: Move) -> bool:
        """Whether it holds what speech doesn't: an amount, turns, or a condition's name."""
        if isinstance(move, Change):
            return bool(_AMOUNT.match(move.amount))
        assert isinstance(move, Give | Clear)
        label = _TURNS.sub("", move.condition)
        if self._conditions.intersection([key(label), key(move.condition)]):
            return True
        return label != move.condition and _could_be_a_label(label)

    def _may_be_meant(self, tag: Tag, move: Move) -> bool:
        """Speech starts with a capital."""
        if self.is_plain(move):
            return True
        if isinstance(move, Change):
            return tag.is_lower and " " not in move.amount
        return tag.is_lower and _could_be_a_label(_label(move))

    def is_only_the_masters(self, meaning: object) -> bool:
        """Whether it is speech from anyone else, as `<give Bo time>` is."""
        is_free_text = isinstance(meaning, MOVES) and not self.is_plain(meaning)
        return is_free_text and not _label(meaning)[:1].isupper()


def _label(move: object) -> str:
    return move.condition if isinstance(move, Give | Clear) else ""


def _could_be_a_label(text: str) -> bool:
    spoken = not text[:1].isupper() and not _SPOKEN_STARTS.isdisjoint(key(text)[:1])
    spoken = spoken or (text[:1].isdecimal() and " " in text)
    return not spoken and len(text.split()) <= _LONGEST_LABEL
