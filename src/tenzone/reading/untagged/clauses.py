"""Reading what follows a label as a list of moves.

Each move is a clause, which starts at its verb or its technique. The clause is written out as a
tag, and read like any other. Any word that could change the meaning leaves the list in doubt.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from tenzone.core import move as slots
from tenzone.core.move import Move
from tenzone.core.moves import Yield
from tenzone.reading.tags.grammar import Tag, read_move
from tenzone.reading.tags.lexicon import Lexicon, phrases_of
from tenzone.reading.untagged.filler import is_everyday, meaningful
from tenzone.reading.untagged.pieces import BREAKS, FAINT, HEADS, NOTHING, Kind, Piece, beside
from tenzone.wording.summary_words import ALL_OF
from tenzone.wording.words import Word, key, unmarked

MOST_TIMES = 200
_PHASE_VERBS = {"upkeep": "maintain", "defence": "defend"}


class ListedMove(NamedTuple):
    """A move of a list. It is `general` if its verb fits any move of its kind, as `attack` does.
    `answers` are the attacks that it says it defends against."""

    move: Move
    general: bool = False
    answers: tuple[str, ...] = ()


class MoveList(NamedTuple):
    """The moves of one line. They are played if it is `sure`, and else suggested unless `doubtful`.

    `heads` are the poster's own verbs and techniques, and `spare` the values that no move took.
    """

    moves: list[ListedMove]
    sure: bool
    doubtful: bool
    heads: list[Piece]
    spare: list[str]


@dataclass
class Clause:
    """The pieces of one move. `figures` has the Limit that is quoted for each technique."""

    verb: Piece | None = None
    techniques: list[Piece] = field(default_factory=list)
    figures: dict[str, str] = field(default_factory=dict)
    parts: list[Piece] = field(default_factory=list)
    answers: list[Piece] = field(default_factory=list)

    @property
    def roles(self) -> set[str]:
        return {piece.role for piece in self.techniques or filter(None, [self.verb])}

    @property
    def defends(self) -> bool:
        return "defence" in self.roles or bool(self.verb and self.verb.role == "defence")

    def goes_with(self, technique: Piece) -> bool:
        """Whether the technique can join this clause, as a support or as the one supported."""
        return technique.role == "support" or self.roles == {"support"}

    def add(self, technique: Piece) -> None:
        """The main technique comes before its supports."""
        self.techniques.insert(len(self.techniques) * (technique.role == "support"), technique)


class ListReader:
    def __init__(
        self, text: str, pieces: list[Piece], phase: str, author: str | None, lexicon: Lexicon
    ) -> None:
        self._text, self._lexicon = text, lexicon
        self._pieces = meaningful(text, pieces, lexicon)
        self._phase, self._author = phase, author
        self._clauses: list[Clause] = []
        self._open: Clause | None = None
        """The last clause, if no break has come since."""
        self._waiting: list[Piece] = []
        """Parts after a break. They are the next verb's, or failing one the last clause's."""
        self._retold: list[Piece] = []
        """Attacks that are named before the defence that meets them."""
        self._retelling = False
        self._sure, self._doubtful = True, False

    def listing(self) -> MoveList:
        at = 0
        while at < len(self._pieces):
            at = self._read(at, self._pieces[at]) or at + 1
        self._break()
        self._sure &= len(self._clauses) <= MOST_TIMES
        # One too many stays, so that the post is refused for its length.
        del self._clauses[MOST_TIMES + 1 :]
        self._join_supports()
        moves: list[ListedMove] = []
        answered = 0
        for clause in self._clauses:
            moves += (more := self._moves(clause, answered))
            answered += sum(getattr(meant.move, "times", 1) for meant in more)
        heads = [p for c in self._clauses for p in c.techniques or filter(None, [c.verb])]
        names = [self._text[p.start : p.end] for p in heads if p.kind == "technique"]
        # In `Kunai con furia`, the last word is unlikely to be the technique.
        mixed = any(n.islower() and n.isalpha() for n in names) and not all(map(str.islower, names))
        doubtful = self._doubtful or mixed
        sure = self._sure and not doubtful and not self._retold
        return MoveList(moves, sure, doubtful, heads, [piece.value for piece in self._waiting])

    def _read(self, at: int, piece: Piece) -> int | None:
        """Returns the place to go on from, if that is not the next."""
        match piece.kind:
            case "stop" if self._beside(at, 1, ()).kind == "quoted":
                pass
            case "stop" if piece.tokens == (",",) and self._is_a_support_next(at):
                pass
            case "stop" | "and":
                self._break()
            case "technique" | "verb":
                self._head(at, piece)
            case "fighter":
                self._fighter(at, piece)
            case "detail" if self._retelling and self._beside(at, -1).kind != "with":
                pass
            case "detail" | "flag" | "number" | "ordinal" | "times" | "count":
                if piece.kind == "times" and self._open and "attack" in self._open.roles:
                    # `Kunai + Focus x2` may double either.
                    self._sure &= self._beside(at, -1, ("small", "x")).role != "support"
                own = self._open and piece.kind != "count"
                (self._open.parts if self._open and own else self._waiting).append(piece)
            case "quoted" if self._open and self._open.techniques and not self._retelling:
                before = self._beside(at, -1, ("small", "heading", "arrow", "stop"))
                if before.kind == "technique":
                    self._open.figures[before.value] = piece.value
            case "amount" | "figure" if self._beside(at, -1).kind == "verb" and not piece.enclosed:
                self._amount(at, piece)
            case "with" | "purpose" if self._open:
                return self._past_a_phrase(at)
            case "doubt" | "later" | "no" | "without":
                self._doubtful = True
            case "theirs" | "by" if not self._defending:
                self._doubtful = True
            case "again" | "doing" if self._open and self._open.roles == {"support"}:
                # `Rapidità ancora attiva` may only say that it lasts.
                self._doubtful |= self._phase != "upkeep" and self._beside(at, 1).kind not in HEADS
            case "reflexive":
                verb = self._beside(at, 1, ())
                self._sure &= verb.kind in ("verb", "doing") and verb.role != "attack"
            case "unknown" | "counted" | "purpose":
                self._sure = False
        return None

    def _is_a_support_next(self, at: int) -> bool:
        """As in `Fireball, boosted by Focus`."""
        link = self._beside(at, 1, ())
        return link.kind in ("plus", "with") and self._beside(at + 1, 1).role == "support"

    def _beside(self, at: int, step: int, passing: tuple[Kind, ...] = FAINT) -> Piece:
        return beside(self._pieces, at, step, passing)

    @property
    def _defending(self) -> bool:
        return self._open.defends if self._open else self._phase == "defence"

    def _break(self) -> None:
        if self._waiting and self._clauses:
            self._clauses[-1].parts += self._waiting
            self._waiting = []
        self._open, self._retelling = None, False

    def _amount(self, at: int, piece: Piece) -> None:
        """Read a number after a verb: `malaxe 3 chakra` is the move's own, `recupera 3 PV` is
        not."""
        verb = self._beside(at, -1)
        if verb.move is None or self._open is None or verb.role == "attack":
            return
        unit = tuple(token for p in self._pieces[at + 1 : at + 5] for token in p.tokens)
        for slot in verb.move.form.slots:
            if isinstance(slot, slots.Number) and slot.unit and piece.kind == "amount":
                self._sure &= any(phrases_of(slot.unit).at(unit, 0))
                self._open.parts.append(piece.turned("number", piece.value))
                return
        if verb.value == "take" and self._clauses[:-1] and self._clauses[-2].defends:
            # What got through the defence is no second attack.
            self._clauses.pop()
            self._open = None
        else:
            self._sure &= verb.role == "defence"

    def _past_a_phrase(self, at: int) -> int | None:
        """Skip mere description, such as `con una rotazione`, unless it could name a hand."""
        end = at + 1
        passing = ("the", "small", "of", "colour", "unknown")
        while end < min(len(self._pieces), at + 7) and self._pieces[end].kind in passing:
            end += 1
        unknown = [p for p in self._pieces[at:end] if p.kind == "unknown"]
        following = self._beside(end - 1, 1, ())
        if self._pieces[at].kind == "purpose" and following.kind == "fighter" and not unknown:
            self._sure = False
        if not unknown or len(unknown) > 3 or "hand" in self._lexicon.names:
            return None
        plain = all(is_everyday(self._text, piece, self._lexicon) for piece in unknown)
        return end if plain and following.kind not in HEADS else None

    def _fighter(self, at: int, piece: Piece) -> None:
        before, after = self._beside(at, -1), self._beside(at, 1, ())
        if piece.value == self._author and not (self._open and "attack" in self._open.roles):
            return
        if self._retelling or (self._defending and before.kind in ("against", "of", "by")):
            return
        if before.kind == "of" and (owned := self._beside(at - 1, -1, ())).kind in HEADS:
            self._doubtful |= piece.value != self._author and owned.role != ""
            if piece.value == self._author:
                return
        if after.tokens == ("s",) and self._beside(at, 1).kind in HEADS:
            self._doubtful |= not self._defending
        elif self._open:
            self._open.parts.append(piece)
        else:
            led = before.kind in ("at", "against", "of") or after.kind in (*BREAKS, "arrow")
            self._doubtful |= not led and self._beside(at, 1).kind not in ("detail", *BREAKS)
            self._waiting.append(piece)

    def _is_retold(self, at: int, piece: Piece) -> bool:
        """Whether it is the attack that a defence meets."""
        if piece.role != "attack":
            return False
        before = self._beside(at, -1, ("the", "small", "count", "ordinal", "theirs"))
        if self._open:
            linked = before.kind in ("against", "by", "at", "of", "verb", "fighter")
            return self._open.defends and (linked or self._phase == "defence")
        if self._phase != "defence":
            return before.kind == "against"
        if before.kind == "and" and self._clauses and self._clauses[-1].answers:
            self._open = self._clauses[-1]
            return True
        for later in self._pieces[at + 1 : at + 20]:
            if later.kind in BREAKS or later.role == "defence":
                return later.role == "defence"
        return False

    def _head(self, at: int, piece: Piece) -> None:
        if piece.kind == "technique" and not self._lexicon.catalogues:
            # In `encaisse le Katon`, it is the other's technique.
            own = self._open is None or self._beside(at, -1).kind in ("doing", "plus")
            self._doubtful |= self._phase == "defence"
            self._sure &= own or (self._open is not None and "attack" in self._open.roles)
        elif self._is_retold(at, piece):
            counts = [int(p.value) for p in self._waiting if p.kind == "count"]
            self._waiting = [p for p in self._waiting if p.kind != "count"]
            answers = self._open.answers if self._open else self._retold
            if self._open or piece.kind == "technique":
                answers += [piece] * min(max(counts, default=1), MOST_TIMES)
            self._retelling = True
            return
        self._retelling = False
        if not (self._open and self._joins(at, piece, self._open)):
            last = self._clauses[-1] if self._clauses else Clause()
            self._open = Clause(piece) if piece.kind == "verb" else Clause(techniques=[piece])
            # `mantengo Rapidità e Furia`
            if piece.role == "support" and last.techniques and last.verb and not last.verb.role:
                self._open.verb = self._open.verb or last.verb
            self._clauses.append(self._open)
        self._open.parts += self._waiting
        self._open.answers += self._retold
        self._waiting, self._retold = [], []

    def _joins(self, at: int, piece: Piece, clause: Clause) -> bool:
        """Adds a second verb or technique to a clause, if the two are one move."""
        verb = clause.verb
        if piece.kind == "technique":
            if not clause.techniques:
                assert verb
                joins = _takes_a_technique(verb, self._lexicon)
            else:
                link = self._beside(at, -1, ("the", "small", "colour", "arrow"))
                joins = link.kind in ("plus", "with") and clause.goes_with(piece)
            if joins:
                clause.add(piece)
            return joins
        if clause.techniques:
            # As in `Muro per parare` and `Kunai (attacco)`.
            said_again = piece.role in clause.roles and _takes_a_technique(piece, self._lexicon)
            return said_again and self._beside(at, -1).kind != "plus"
        assert verb
        same = verb.move is piece.move and self._beside(at, -1).kind != "plus"
        named = piece.move and isinstance(piece.move.form.head, slots.Pick)
        if same and verb.general:
            clause.verb = piece
        return same and (verb.general or piece.general or not named)

    def _join_supports(self) -> None:
        """A defence phase is one defence with its supports, however they are listed."""
        supports = [c for c in self._clauses if c.techniques and c.roles == {"support"}]
        defences = [c for c in self._clauses if c.techniques and "defence" in c.roles]
        if self._phase == "defence" and supports and defences:
            self._sure &= len(defences) == 1 and not any(c.verb or c.parts for c in supports)
            defences[0].techniques += [piece for c in supports for piece in c.techniques]
            self._clauses = [c for c in self._clauses if all(c is not s for s in supports)]

    def _moves(self, clause: Clause, answered: int) -> list[ListedMove]:
        moves = moves_of(clause, self._phase, self._lexicon, answered)
        verb = clause.verb
        if verb and not clause.techniques and verb.role != "attack" and not clause.defends:
            self._sure &= self._stands_alone(verb)
        self._sure &= bool(moves)
        return moves

    def _stands_alone(self, verb: Piece) -> bool:
        """Whether a verb means its move. `tiene la spada` is no `<keep>`, and a yield must be
        alone."""
        if verb.move is Yield:
            return all(p is verb or p.kind in ("small", "reflexive", "stop") for p in self._pieces)
        at = self._pieces.index(verb)
        following = self._beside(at, 1, ("the", "small", "of"))
        return bool(verb.role) or following is NOTHING or following.kind not in ("colour", "doing")


def _takes_a_technique(verb: Piece, lexicon: Lexicon) -> bool:
    if not lexicon.catalogues:
        return verb.role == "attack"
    kinds = {slot.kind for slot in lexicon.catalogues}
    every = verb.move.form.slots if verb.move else ()
    return any(getattr(slot, "kind", None) in kinds for slot in every)


def moves_of(clause: Clause, phase: str, lexicon: Lexicon, answered: int = 0) -> list[ListedMove]:
    """The clause as its move's form reads it, once for each time that it is made. Empty if it
    doesn't read. `answered` is how many attacks the clauses before it have met."""
    counts = {int(p.value) for p in clause.parts if p.kind in ("times", "count")}
    answers = tuple([piece.value for piece in clause.answers if piece.kind == "technique"])
    times = max(counts, default=max(1, len(answers)))
    if not clause.defends and any(p.tokens in ALL_OF for p in clause.parts):
        return []
    kind = clause.verb.move if clause.verb else None
    flagged = kind and any(isinstance(slot, slots.Flag) for slot in kind.form.slots)
    starts = clause.verb.start if clause.verb else 0
    parts = [
        unmarked(p.value)
        for p in clause.parts
        if p.kind not in ("times", "count")
        # In `encaisse (1 nindo)` and `1 nindo pour encaisser`, that is what it costs.
        and not (p.kind == "flag" and not flagged and (p.enclosed or p.start < starts))
        # Where attacks are met in order, `the second` may only say so again.
        and not (p.kind == "ordinal" and lexicon.catalogues and int(p.value) == answered + 1)
    ]
    text = " ".join([_head_of(clause, phase, lexicon), *dict.fromkeys(parts)])
    move = read_move(Tag.of(text), lexicon)
    if move is None or len(counts) > 1 or not 1 <= times <= MOST_TIMES:
        return []
    meant = ListedMove(move, bool(clause.verb and clause.verb.general), answers)
    if times > 1 and clause.defends and (once := read_move(Tag.of(f"{text} x{times}"), lexicon)):
        return [meant._replace(move=once)]
    return [meant] * times


def _head_of(clause: Clause, phase: str, lexicon: Lexicon) -> str:
    verb = clause.verb.value if clause.verb else ""
    if not clause.techniques:
        return unmarked(verb)
    if not lexicon.catalogues:
        return f"use {unmarked(clause.techniques[0].value)}"
    active = "attack" if "attack" in clause.roles else "use"
    verb = verb or _PHASE_VERBS.get(phase, active if phase == "active" else "")
    label: Word = lexicon.catalogues[0].label
    # After the last of several techniques, a lone figure may be their total.
    quoted = len(clause.figures) == len(clause.techniques) and verb not in ("maintain", "drop")
    names = [
        unmarked(p.value) + (f" ({label.name}: {clause.figures[p.value]})" if quoted else "")
        for p in clause.techniques
    ]
    known = key(verb) in lexicon.verbs.meanings
    return f"{verb * known} {' + '.join(names)}"
