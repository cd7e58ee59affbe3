"""What the API takes and gives. Its OpenAPI description is made from these."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError, with_config

from tenzone.reading.post import LONGEST_POST
from tenzone.record.paste_history import Question
from tenzone.record.pasting import Outcome
from tenzone.record.settings import LONGEST_DEADLINE
from tenzone.referee.results import Refusal, Ruling, Status
from tenzone.table.links import Role
from tenzone.web.errors import TooLarge
from tenzone.web.guard import LARGEST_BODY

Language = Literal["en", "it", "fr"]
Markup = Literal["text", "bbcode", "markdown"]
Text = Annotated[str, Field(min_length=0)]
"""With a constraint, pydantic refuses text that is not valid Unicode."""

_SHEET = {"strength": 3, "dexterity": 4, "stamina": 3}
_HEADER = {"rules": "reaction", "fighters": {"Aldo": _SHEET, "Bruna": _SHEET}}
_described = with_config(ConfigDict(use_attribute_docstrings=True))


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class CreateRequest(_Body):
    fight: Text | dict[str, Any] = Field(examples=[_HEADER])
    """A fight file's text, with or without posts, or a header as an object."""
    player: Text | None = None
    """For a fight with no master: the fighter that the creator plays."""
    lang: Language = "en"
    """The fight's language, unless its header gives one."""
    hidden: list[Text] = Field(default=[], max_length=200)
    """The fighters whose numbers only they and the master are shown. It needs a master."""
    deadline: Annotated[int, Field(ge=1, le=LONGEST_DEADLINE)] | None = None
    """Minutes for each post."""
    keep_going: bool = False
    """Set every refused post of the file aside, instead of stopping at one."""


Body = TypeVar("Body", bound=_Body)
_FEW = 100


def large(data: bytes, model: type[Body], *texts: str) -> Body:
    """Only the fields called `texts` may be large, and only as one text or a few, since long lists
    and objects take many times their size."""
    outline = msgspec.defstruct("Outline", [(name, msgspec.Raw, msgspec.Raw()) for name in texts])
    values: tuple[msgspec.Raw, ...] = ()
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        values = msgspec.structs.astuple(msgspec.json.decode(data, type=outline))
    few = (v for v in map(bytes, values) if v.startswith(b'"') or v.count(b",") < _FEW)
    if len(data) - sum(map(len, few)) > LARGEST_BODY:
        raise TooLarge(LARGEST_BODY)
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        found = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(found) from None


class Draft(_Body):
    text: Text = Field(examples=["He lunges. <strike torso>"])
    """The post as its player wrote it: prose, with moves as tags."""
    author: Text | None = None
    """The seat's own, unless given. The master may post for any fighter."""
    lang: Language | None = None
    """Of the answer. The fight's own, unless given."""
    format: Markup = "text"
    """Of each `text` in the answer."""


class NewPost(Draft):
    request: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """Any key of yours, such as the chat message's id. The same request again plays once."""
    question: Text | None = None
    """From a view. A post with moves gets 409 if its author is no longer being asked that."""


class PasteAnswer(_Body):
    key: Annotated[str, Field(max_length=100)]
    """A post's, from an earlier answer to a paste."""
    action: Literal["play", "drop"] | None = None
    """`play` settles a question, and has even a known or a skipped post judged as a new one."""
    author: Text | None = None
    """The fighter, or the master, whose post it is."""
    remember: bool | None = None
    """Whether the name on the post becomes that author's for good: by default, if nobody's."""
    moves: Annotated[str, Field(max_length=LONGEST_POST)] | None = None
    """Tags to play in place of the post's own. With none, it is story."""


class Paste(_Body):
    text: Text = Field(default="", examples=["Aldo: He lunges. <strike torso>\nBruna: <parry>"])
    """A thread or a page of it: copied text, a saved page, or an exported chat."""
    html: Text = ""
    """The same copy as HTML, if the clipboard has it. The better of the two is read."""
    answers: list[PasteAnswer] = []
    preview: bool = False
    """Change nothing, and say what would happen as far as that is known without dice."""
    keep_going: bool = False
    """Set every refused post aside, instead of stopping at one."""
    request: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """Any key of yours. The last paste's again does nothing, and gives the same `text`."""
    lang: Language | None = None
    """Of the answer. The fight's own, unless given."""
    format: Markup = "text"
    """Of each `text` in the answer."""


@_described
@dataclass
class SeatLink:
    role: Role
    """An `invitation` is opened in a browser, where it turns into a player's link."""
    fighter: str | None
    token: str
    url: str


@dataclass
class WarningLine:
    line: int | None
    message: str


@_described
@dataclass
class Created:
    id: str
    """What the host's commands know the fight by. It lets nobody in."""
    token: str
    """The creator's. It is the first of `links` too."""
    links: list[SeatLink]
    status: Status
    refusal: Refusal | None
    """The file's post at which reading stopped."""
    set_aside: list[Refusal]
    """The file's other refused posts."""
    warnings: list[WarningLine]


@_described
@dataclass
class PostResult:
    accepted: bool
    """If so there is a `ruling`, and if not a `refusal`."""
    repeated: bool
    """Whether an earlier request with the same key played it."""
    ruling: Ruling | None
    refusal: Refusal | None


@_described
@dataclass
class CheckResult:
    accepted: bool
    """Whether the post would be. If not, there is a `refusal`."""
    preview: list[str]
    """What it would cost and roll, in plain lines."""
    refusal: Refusal | None


@_described
@dataclass
class PastedPostResult:
    key: str
    """For `answers`. A post that waits keeps its key; another's lasts until posts are played."""
    outcome: Outcome
    """Only a preview has `new`. A post waits if it is `refused`, a `question` or `waiting`."""
    question: Question | None
    author: str | None
    """Null if it is not known."""
    label: str
    """The name on the post, as it was written."""
    prose: str
    moves: list[str]
    """As tags."""
    notes: list[str]
    """The question, why it is skipped, and anything else that the master should know."""
    post: int | None
    """Its number in the fight, once it is played."""
    ruling: Ruling | None
    """If this paste played it. It is the master's view."""
    refusal: Refusal | None


@_described
@dataclass
class PasteResult:
    posts: list[PastedPostResult]
    """Those that wait from earlier pastes, then the page's, oldest first."""
    warnings: list[WarningLine]
    """Those that concern no one post."""
    repeated: bool
    """Whether the last paste had the same `request`."""
    text: str
    """The rulings, the refusals and the status as a spectator may read them. Empty in a preview."""
    status: Status


@_described
@dataclass
class FightView:
    role: Role
    fighter: str | None
    status: Status
    rulings: list[Ruling]
    """All that the seat may see, or those that are new `since` an earlier view."""
    position: str
    """To send as `since`. Its form may change."""
    questions: dict[str, str]
    """To send as `question`, by each awaited fighter that the seat may post for."""
    due: dict[str, int]
    """By fighter, when their post is due, in seconds since 1970. Empty without a deadline."""


# A model keeps its schema. A dataclass's would be made again for each status of each route.
class Failure(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    code: str
    message: str
    """In the language of `Accept-Language`."""


@dataclass
class Health:
    status: Literal["ok"]
