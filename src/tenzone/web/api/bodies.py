"""What the API takes and gives. Its OpenAPI description is made from these."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, ValidationError, with_config

from tenzone.referee.results import Refusal, Ruling, Status
from tenzone.store.seats import Role
from tenzone.store.settings import LONGEST_DEADLINE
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


class NewFight(_Body):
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


class _Outline(msgspec.Struct):
    fight: msgspec.Raw


def new_fight(data: bytes) -> NewFight:
    """Only a file's text may be large, since lists and objects take many times their size."""
    text = b""
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        text = bytes(msgspec.json.decode(data, type=_Outline).fight)
    if len(data) - len(text) * text.startswith(b'"') > LARGEST_BODY:
        raise TooLarge(LARGEST_BODY)
    try:
        return NewFight.model_validate_json(data)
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


@_described
@dataclass
class Link:
    role: Role
    """An `invitation` is opened in a browser, where it turns into a player's link."""
    fighter: str | None
    token: str
    url: str


@dataclass
class Remark:
    line: int | None
    message: str


@_described
@dataclass
class Created:
    id: str
    """What the host's commands know the fight by. It lets nobody in."""
    token: str
    """The creator's. It is the first of `links` too."""
    links: list[Link]
    status: Status
    refusal: Refusal | None
    """The file's post at which reading stopped."""
    set_aside: list[Refusal]
    """The file's other refused posts."""
    warnings: list[Remark]


@_described
@dataclass
class Posted:
    accepted: bool
    """If so there is a `ruling`, and if not a `refusal`."""
    repeated: bool
    """Whether an earlier request with the same key played it."""
    ruling: Ruling | None
    refusal: Refusal | None


@_described
@dataclass
class Checked:
    accepted: bool
    """Whether the post would be. If not, there is a `refusal`."""
    preview: list[str]
    """What it would cost and roll, in plain lines."""
    refusal: Refusal | None


@_described
@dataclass
class View:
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


@_described
@dataclass
class Failure:
    code: str
    message: str
    """In the language of `Accept-Language`."""


@dataclass
class Health:
    status: Literal["ok"]
