"""What the bot says to one person, and the buttons that its messages carry."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tenzone.core.lines import Line
from tenzone.record.chain import digest_of
from tenzone.table.uploads import Upload
from tenzone.telling.formats import markdown_messages
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Message, row
from tenzone.wording.words import shorten

LONGEST_DRAFT = 4_000
"""What a form in Discord holds."""
MOST_BUTTONS = 25

Verb = Literal[
    "seat", "introduce", "turn", "pick", "sheet", "write", "send", "fix",
    "why", "mend", "play", "close", "solo",
]  # fmt: skip


class Button(NamedTuple):
    """It holds all that is needed to act on it, so it outlasts a restart."""

    label: str
    action: str
    """A verb, the fight's id, and any values, with colons between them."""
    strong: bool = False

    @staticmethod
    def of(label: str, verb: Verb, fight: str, *values: object, strong: bool = False) -> "Button":
        action = ":".join([verb, fight, *(str(value or "") for value in values)])
        return Button(shorten(harmless(label), 70), action, strong)


class Answer(NamedTuple):
    texts: Sequence[str]
    """In Markdown, each of one message's length."""
    buttons: Sequence[Button] = ()
    draft: str = ""
    """The asker's own post, which is shown as they wrote it. Buttons read it back from there."""
    file: Upload | None = None

    @staticmethod
    def saying(
        tell: Translator, said: Iterable[Line | Message], buttons: Sequence[Button] = ()
    ) -> "Answer":
        lines = (one if isinstance(one, Line) else Line(one) for one in said)
        return Answer(markdown_messages(lines, tell), buttons[:MOST_BUTTONS])


def line_of(*parts: object, strong: bool = False, detail: bool = False) -> Line:
    return Line(row(filter(None, parts), " · "), detail, strong)


def mark(*values: object) -> str:
    """A short stand-in for values that a button has no room for."""
    return digest_of(*values)[:16]
