"""A commented fight file to start from."""

from functools import lru_cache

from tenzone.core.move import existing
from tenzone.core.moves import shared_moves
from tenzone.core.system import AnySystem
from tenzone.core.vocabulary import vocabulary
from tenzone.reading.fight_file import split
from tenzone.referee import opening, systems
from tenzone.referee.seeds import new_seed
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say


def example(rules: str, language: str) -> opening.Opening:
    """The starter's fight, with no seed yet. Raises Mistake for unknown rules."""
    return _example(systems.find(rules), language)


@lru_cache(maxsize=32)
def _example(system: AnySystem, language: str) -> opening.Opening:
    return opening.from_file(split(system.starter(language)))._replace(seeds=())


def starter(rules: str, language: str = "en") -> str:
    """The system's own starter text, with a fresh seed and the list of its moves."""
    text = systems.find(rules).starter(language).replace("$SEED", new_seed())
    start = opening.from_file(split(text))
    words = vocabulary(start.system, start.state)
    tell = Translator(language, lambda: words)
    moves = existing((*start.system.moves, *shared_moves(start.system.fighter.has_effects)), words)
    lines = [
        tell(say("The players' moves. What is in round brackets may be left out.")),
        *(f"  {tell(move.form)}" for move in moves if not move.master_only),
        tell(say("The master's moves.")),
        *(f"  {tell(move.form)}" for move in moves if move.master_only),
    ]
    return text.replace("# $MOVES", "\n".join(f"# {line}" for line in lines))
