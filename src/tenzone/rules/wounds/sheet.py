"""How a sheet's traits, its levels of wounds and fatigue, and its weapon, are read."""

import re
from typing import Annotated

from tenzone import sdk
from tenzone.sdk import Key, parsers, say, word

INCAPACITATED = word("incapacitated", "incapacitato|incapacitata", "incapacité|incapacitée")
STUNNED = word("stunned", "stordito|stordita", "sonné|sonnée")
_BONUS = word("bonus", "bonus", "bonus")
_BONUS_HINT = say("added to strength")
_FIXED = word("fixed", "fisso", "fixe|dégâts fixes")
_FIXED_HINT = say("damage without strength")
_RANGED = word("ranged", "a distanza", "à distance")
MOST_PLUS = 100
"""Added to a trait's die, or subtracted from it."""
_PLUS = re.compile(r"(?P<die>[^-−–+]+)(?P<sign>[-−–+])\s*(?P<plus>[0-9]{1,9})\s*")
_die = parsers.die(explodes=True)


def _level(*names: sdk.Word) -> parsers.Reader[int]:
    """A level by its name, or by its number from 0."""
    glossary, number = sdk.Glossary(*names), parsers.whole(0, len(names) - 1)

    def read(raw: object) -> int:
        typed = parsers.text(raw)
        if found := glossary.find(typed):
            return names.index(found)
        try:
            return number(raw)
        except sdk.Mistake:
            message = say(
                "“{value}” is not a level: write a number from 0 to {most}, or {names}",
                value=sdk.shorten(typed),
                most=len(names) - 1,
                names=sdk.one_of(names),
            )
            raise sdk.Mistake(message) from None

    return parsers.Described(read, names)


_wounds = _level(
    word("unhurt", "illeso|illesa", "indemne"),
    word("hurt", "colpito|colpita", "touché|touchée"),
    word("wounded", "ferito|ferita", "blessé|blessée"),
    word("dying", "agonizzante", "agonisant|agonisante"),
)
fatigue = _level(
    word("fresh", "riposato|riposata", "reposé|reposée"),
    word("winded", "affannato|affannata", "essoufflé|essoufflée"),
    word("exhausted", "esausto|esausta", "épuisé|épuisée"),
)


class Trait(sdk.Value):
    """A die, and what is added to its rolls."""

    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.plus:+}" if self.plus else f"d{self.sides}"


def _trait(raw: object) -> Trait:
    found = _PLUS.fullmatch(typed := parsers.text(raw))
    if not found:
        return Trait(_die(raw))
    if (plus := int(found["plus"])) > MOST_PLUS:
        message = say(
            "“{value}” adds or subtracts more than {most}", value=sdk.shorten(typed), most=MOST_PLUS
        )
        raise sdk.Mistake(message)
    return Trait(_die(found["die"]), plus if found["sign"] == "+" else -plus)


_PAST_D12 = [sdk.Word.named(f"d12+{plus}") for plus in range(1, 5)]
trait = parsers.Described(_trait, (*parsers.offers(_die), *_PAST_D12), explodes=True)


class Injury(sdk.Value):
    wounds: int
    stunned: bool = False


def _injury(raw: object) -> Injury:
    """The community counts being stunned as the first level of wounds, with no penalty."""
    if sdk.Glossary(STUNNED).find(parsers.text(raw)):
        return Injury(0, stunned=True)
    return Injury(_wounds(raw))


injury = parsers.Described(_injury, parsers.offers(_wounds))


class WeaponSheet(sdk.Model):
    name: Annotated[str | None, Key(sdk.headers.NAME, parsers.name, everyday=True)] = None
    bonus: Annotated[
        sdk.Expression | None, Key(_BONUS, parsers.dice, hint=_BONUS_HINT, everyday=True)
    ] = None
    fixed: Annotated[sdk.Expression | None, Key(_FIXED, parsers.dice, hint=_FIXED_HINT)] = None
    ranged: Annotated[bool, Key(_RANGED, parsers.boolean)] = False

    def check_together(self) -> None:
        if self.bonus and self.fixed:
            raise sdk.Mistake(say("a weapon has a bonus or fixed damage, not both"))
