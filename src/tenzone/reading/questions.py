"""What a form or a spreadsheet asks for each key of a header, worked out from the models' marks."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from tenzone.core import parsers
from tenzone.core.model import Key, Model, ModelField, Read
from tenzone.wording.words import Word

_NOT_ASKED = ("rules", "seed", "language")


@dataclass(frozen=True)
class KeyQuestion:
    mark: Key
    shape: Literal["text", "names", "choice", "tick", "pairs", "group", "table", "list"]
    required: bool = False
    default: str = ""
    """What a blank stands for, as it would be typed."""
    offers: tuple[Word, ...] = ()
    models: tuple[type[Model], ...] = ()
    """A group's model, or those that a table's rows can be."""
    depth: int = 1
    """How many names come before the value, in a line of pairs."""
    listed: bool = False
    """Whether the value in a line of pairs is a list."""
    percent: bool = False
    """Whether it is a percentage."""

    @property
    def key(self) -> str:
        return self.mark.word.name

    @property
    def lone(self) -> bool:
        """Whether one value may stand in the place of its pairs."""
        return isinstance(self.mark.read, parsers.Described) and self.mark.read.lone

    @property
    def digits(self) -> bool:
        return isinstance(self.mark.read, parsers.Described) and self.mark.read.digits


@cache
def questions(model: type[Model]) -> tuple[KeyQuestion, ...]:
    return tuple(
        _question(mark, model.model_fields[field], model.partial)
        for field, mark in model.marks().items()
        if field not in _NOT_ASKED and model.model_fields[field].annotation is not type(None)
    )


def _question(mark: Key, info: ModelField, partial: bool) -> KeyQuestion:
    read, required = mark.read, info.is_required()
    kinds = _within(info.annotation)
    if read is None:
        models = tuple(k for k in kinds if isinstance(k, type) and issubclass(k, Model))
        origins = [get_origin(kind) for kind in kinds]
        if models:
            if list in origins:
                return KeyQuestion(mark, "list", models=models)
            return KeyQuestion(
                mark, "table" if dict in origins else "group", required, models=models
            )
        readers = [kind.read for kind in kinds if isinstance(kind, Read)]
        percent = any(isinstance(it, parsers.Described) and it.percent for it in readers)
        depth, listed = origins.count(dict), tuple in origins
        return KeyQuestion(mark, "pairs", depth=depth, listed=listed, percent=percent)
    if isinstance(read, parsers.Described) and read.pairs:
        return KeyQuestion(mark, "pairs")
    if read is parsers.names or (isinstance(read, parsers.Described) and read.names):
        return KeyQuestion(mark, "names", required)
    default = None if required or partial else info.default
    if offers := parsers.BOOLEANS.words if read is parsers.boolean else parsers.offers(read):
        usual = next((word.name for word in offers if read(word.name) == default), "")
        tick = read is parsers.boolean and usual
        return KeyQuestion(mark, "tick" if tick else "choice", required, usual, offers)
    default = default.full if isinstance(default, parsers.Gauge) else default
    return KeyQuestion(mark, "text", required, str(default) if isinstance(default, int) else "")


def _within(annotation: Any) -> list[Any]:
    """An annotation and all that it is made of. `Annotated[dict[…], …]` holds one dict."""
    return [annotation, *(kind for part in get_args(annotation) for kind in _within(part))]
