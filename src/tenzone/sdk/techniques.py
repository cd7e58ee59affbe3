"""Techniques for a system that has no rows of its own: a name, perhaps damage, and features."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from tenzone.core import feature_keys as keys
from tenzone.core import header, parsers, refusals, to_header
from tenzone.core.effects import Linker, aim, formulas
from tenzone.core.features import PLAIN, Features, Row, Use
from tenzone.core.lines import figure
from tenzone.core.model import Key, repeated, too_many
from tenzone.core.move import AT, Number, Pick, form
from tenzone.core.moves import USE
from tenzone.core.state import AnyState
from tenzone.core.tree import Accepted, Fault
from tenzone.core.value import Value, core_tag
from tenzone.dice import DiceError, Expression
from tenzone.wording.message import Formula, say
from tenzone.wording.words import Vocabulary, Word

MOST_TECHNIQUES = 2_000
USE_FORM = form(
    USE,
    Pick("technique", "technique", required=True),
    Number("amount"),
    Pick("targets", "fighter", lead=AT, show_lead=True, many=", "),
)
"""For a move with the fields `technique`, `targets` and `amount`."""


class Technique(Value, tag=core_tag):
    """With `damage` it is an attack."""

    name: str
    damage: Expression | None = None
    features: Features | None = None
    also: tuple[str, ...] = ()

    @property
    def word(self) -> Word:
        return Word.named(self.name, *self.also)

    @property
    def row(self) -> Row:
        figures = (figure(header.DAMAGE, Formula(self.damage.text)),) if self.damage else ()
        return Row(self.word, self.features, figures, bool(self.damage))

    def use(self, who: str, targets: tuple[str, ...], amount: int | None) -> Use:
        tags = (USE.name, "attack") if self.damage else (USE.name,)
        return Use(who, self.name, self.features or PLAIN, tags, targets, amount)

    def aimed(self, state: AnyState, who: str, named: Sequence[str], amount: int | None) -> Use:
        """Its use by a tag that names these targets. Raises Refusal."""
        found = aim(state, who, self.name, self.features or PLAIN, named, bool(self.damage))
        return self.use(who, found, amount)


def damage_of(state: AnyState, technique: Technique, use: Use, target: str) -> Expression | None:
    """With a value for each of its names. Raises Refusal."""
    try:
        return technique.damage and technique.damage.bind(formulas.values(state, use, target))
    except DiceError as error:
        raise refusals.bad_dice(error.message) from None


class TechniqueKeys(keys.RowKeys):
    adding: ClassVar = say("Add a technique")
    damage: Annotated[
        keys.Placed[Expression] | None,
        Key(
            header.DAMAGE,
            keys.placed(parsers.formula),
            hint=say("such as 12 or 2d6+3"),
            everyday=True,
        ),
    ] = None
    also: header.Aliases = ()


class TechniqueHeader(keys.EffectHeader):
    techniques: Annotated[dict[header.Name, TechniqueKeys], Key(keys.TECHNIQUES)] = {}  # noqa: RUF012

    @classmethod
    def names(cls, raw: object) -> Vocabulary:
        return {**super().names(raw), "technique": header.listed(cls.peek(raw).get("techniques"))}

    @classmethod
    def cross_check(cls, raw: object) -> Iterator[Fault]:
        yield from super().cross_check(raw)
        if isinstance(table := cls.peek(raw).get("techniques"), dict):
            yield from too_many(table, MOST_TECHNIQUES)
            spellings = list(table)
            for name, row in table.items():
                spellings += header.aliases(name, TechniqueKeys.peek(row).get("also", ""))
            yield from repeated(spellings)

    def linked(self, linker: Linker, main: str | None) -> dict[str, Technique]:
        """`main` is the resource of a cost that names none."""
        return {
            name: Technique(
                name,
                row.damage and linker.formula(row.damage, row),
                linker.features(row, "attack" if row.damage else "other", main),
                row.also,
            )
            for name, row in self.techniques.items()
        }


def written(techniques: Mapping[str, Technique]) -> to_header.Plain:
    """As a header's `techniques`."""
    return {
        name: to_header.given(damage=own.damage and Accepted(own.damage.text), also=own.also)
        | to_header.features(own.features)
        for name, own in techniques.items()
    }
