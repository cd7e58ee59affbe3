"""What the API takes and gives. Its OpenAPI description is made from these."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tenzone.referee.results import Refusal, Ruling, Status
from tenzone.store.seats import Role
from tenzone.store.visit import LONGEST_DEADLINE

Language = Literal["en", "it", "fr"]
Markup = Literal["text", "bbcode", "markdown"]
Text = Annotated[str, Field(min_length=0)]
"""With a constraint, pydantic refuses text that is not valid Unicode."""


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class NewFight(_Body):
    fight: Text | dict[str, Any]
    """A fight file's text, with or without posts, or a header as an object."""
    player: Text | None = None
    """For a fight with no master: the fighter that the creator plays."""
    lang: Language = "en"
    """The fight's language, unless its header gives one."""
    hidden: list[Text] = Field(default=[], max_length=200)
    """The fighters whose numbers only they and the master are shown."""
    deadline: Annotated[int, Field(ge=1, le=LONGEST_DEADLINE)] | None = None
    """Minutes for each post."""
    keep_going: bool = False
    """Set every refused post of the file aside, instead of stopping at one."""


class Draft(_Body):
    text: Text
    """The post as its player wrote it: prose, with moves as tags."""
    author: Text | None = None
    """The master may post for any fighter."""
    lang: Language | None = None
    format: Markup = "text"


class NewPost(Draft):
    request: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """Any key of yours, such as the chat message's id. The same request again plays once."""
    question: Text | None = None
    """From a view. A post with moves is refused if its author is no longer being asked that."""


@dataclass
class Link:
    role: Role
    fighter: str | None
    token: str
    url: str


@dataclass
class Created:
    token: str
    """The creator's. It is the first of `links` too."""
    links: list[Link]
    status: Status
    refusal: Refusal | None
    """The file's post at which reading stopped."""
    set_aside: list[Refusal]
    warnings: list[str]


@dataclass
class Answer:
    accepted: bool
    repeated: bool
    ruling: Ruling | None
    refusal: Refusal | None


@dataclass
class Checked:
    legal: bool
    preview: list[str]
    refusal: Refusal | None


@dataclass
class FightView:
    role: Role
    fighter: str | None
    status: Status
    rulings: list[Ruling]
    position: str
    questions: dict[str, str]
    due: dict[str, int]


@dataclass
class Failure:
    code: str
    message: str


@dataclass
class Health:
    status: Literal["ok"]
