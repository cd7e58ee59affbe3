"""Why a post is refused."""

from types import TracebackType

from tenzone.core.move import Move
from tenzone.wording.message import Message, Mistake


class Refusal(Mistake):
    """A broken rule. `code` is stable, and `message` gives the rule with its numbers.

    `move` is the one at fault, if one is. `instead` are moves to try in its place, or at the end
    of the post if none is at fault; they are checked before anyone is told of them.
    """

    def __init__(self, code: str, message: Message, *instead: Move) -> None:
        super().__init__(message)
        self.code = code
        self.instead = instead
        self.move: Move | None = None

    def at(self, move: Move | None) -> "Refusal":
        self.move = self.move or move
        return self


class Unfinished(Refusal):
    """Nothing in the post is wrong, but it needs another move."""


class Question(Refusal):
    """Only the author can say what was meant, so nothing is suggested."""


class Blame:
    """`with Blame(move):` pins a refusal on that move, so that its line can be named."""

    __slots__ = ("_move",)

    def __init__(self, move: Move | None) -> None:
        self._move = move

    def __enter__(self) -> None:
        return None

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is not None and isinstance(error, Refusal):
            error.at(self._move)
