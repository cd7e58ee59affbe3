"""The keys that every header and every sheet has. Each system adds its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, ClassVar, TypedDict

from tenzone.core import parsers, sides
from tenzone.core.model import Key, Model, Read, repeated, too_many
from tenzone.core.state import LATER, Setup
from tenzone.core.tree import Fault, Text, place_of, placed
from tenzone.wording import formula_words, genders
from tenzone.wording.languages import LANGUAGES
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import Vocabulary, Word, key, retyped, shorten, unmarked, word

MOST_FIGHTERS = 200
SEED_SEPARATOR = " ;; "
"""Joins several seeds into one text, for a program that keeps a fight's seed as a string."""

RULES = word("rules", "regole", "règles")
FIGHTERS = word("fighters", "combattenti", "combattants")
OPTIONS = word("options", "opzioni", "options")
LANGUAGE = word("language", "lingua", "langue")
DICE = word("dice", "dadi", "dés")
SIDE = word("side", "gruppo|squadra", "camp|équipe")
ALSO = word("also", "alias", "alias")
NAME = word("name", "nome", "nom")
DAMAGE = formula_words.DAMAGE
LIFE = word("life", "vita|PV", "vie|PV")
ARMOUR = word("armour|armor", "armatura", "armure")
STRENGTH = word("strength", "forza", "force")
DEXTERITY = word("dexterity", "destrezza|DST", "dextérité")
WEAPON = word("weapon", "arma", "arme")
SHIELD = word("shield", "scudo", "bouclier")
KIND = word("kind", "tratto|tipo", "type")
PARRY = word("parry", "parata", "parade")
CHAKRA = word("chakra", "chakra", "chakra")

AI = word("ai", "IA", "IA")

_TABLE = word("table", "tavolo", "table")
_SEED = word("seed", "seme", "graine")
_EXPERIENCE = word("experience", "esperienza", "expérience")
_LATER = word("later", "dopo|più tardi", "plus tard")
_TITLE = word("title", "titolo", "titre")
_MASTER = word("master", "master", "maître|MJ")
_MASTERS_NAME = say("the name that the master posts under")
_WHO_ROLLS = say("Seed: Tenzone rolls. Table: players roll real dice and report them.")
_MASTER_ALSO = word("master_also", "alias_del_master", "alias_du_maître")
_MOST_POINTS = 10**12 - 1
"""Awards add up, so their total may pass the limit on other numbers."""

Name = Annotated[str, Read(parsers.name)]


def _seeds(raw: object) -> tuple[str, ...]:
    """The first deals the dice, and each ending passes on to the next."""
    texts = [retyped(parsers.text(item)) for item in (raw if isinstance(raw, list) else [raw])]
    if isinstance(raw, list) and not all(texts):
        raise Mistake(say("a seed in this list is empty"))
    return tuple(seed for text in texts if text for seed in text.split(SEED_SEPARATOR))


_any_gender = parsers.choice(*genders.GENDERS.words)


def _gender(raw: object) -> str | None:
    found = _any_gender(parsers.text(raw).rstrip(". "))
    return None if found == genders.NEITHER.name else found


_GENDER = Key(
    genders.GENDER,
    parsers.Described(_gender, genders.GENDERS.words),
    hint=say("Italian and French rulings agree with it"),
    everyday=True,
)


class Identity(TypedDict):
    name: str
    side: str
    also: tuple[str, ...]
    out: str | None
    experience: int
    gender: str | None


_OTHER_NAMES = say("other names, with commas")
Aliases = Annotated[tuple[str, ...], Key(ALSO, parsers.names, hint=_OTHER_NAMES)]


class Sheet(Model):
    adding: ClassVar = say("Add a fighter")
    adding_creature: ClassVar = say("Add a creature")
    side: Annotated[
        str | None,
        Key(
            SIDE,
            lambda raw: sides.read(raw).name,
            hint=say("the same side makes a team"),
            everyday=True,
        ),
    ] = None
    later: Annotated[
        bool, Key(_LATER, parsers.boolean, hint=say("stays out until the master calls them in"))
    ] = False
    also: Aliases = ()
    experience: Annotated[int, Key(_EXPERIENCE, parsers.whole(-_MOST_POINTS, _MOST_POINTS))] = 0
    gender: Annotated[str | None, _GENDER] = None


class Header(Model):
    rules: Annotated[str, Key(RULES, parsers.text)]
    fighters: Annotated[dict[Name, Any], Key(FIGHTERS)]
    seed: Annotated[tuple[str, ...], Key(_SEED, _seeds)] = ()
    dice: Annotated[
        str, Key(DICE, parsers.choice(_TABLE, _SEED), hint=_WHO_ROLLS, everyday=True)
    ] = "seed"
    title: Annotated[str | None, Key(_TITLE, parsers.text, everyday=True)] = None
    language: Annotated[str | None, Key(LANGUAGE, parsers.choice(*LANGUAGES))] = None
    master: Annotated[str | None, Key(_MASTER, parsers.name, hint=_MASTERS_NAME, everyday=True)] = (
        None
    )
    master_also: Annotated[
        tuple[str, ...], Key(_MASTER_ALSO, parsers.names, hint=_OTHER_NAMES)
    ] = ()

    def setup(self, rules: str) -> Setup:
        title = self.title and shorten(" ".join(self.title.split()), 200)
        return Setup(rules, title, self.master, self.dice == "table", self.master_also)

    def identities(self) -> Iterator[tuple[Identity, Any]]:
        """Each fighter's shared fields, with their sheet. `red` and `Red` are one side."""
        spelt = {key(unmarked(name)): name for name in self.fighters}
        for name, sheet in self.fighters.items():
            side = spelt.setdefault(key(unmarked(sheet.side or name)), sheet.side or name)
            out = LATER if sheet.later else None
            who = Identity(
                name=name,
                side=side,
                also=sheet.also,
                out=out,
                experience=sheet.experience,
                gender=sheet.gender,
            )
            yield who, sheet

    @classmethod
    def names(cls, raw: object) -> Vocabulary:
        return {"fighter": listed(cls.peek(raw).get("fighters"))}

    @classmethod
    def cross_check(cls, raw: object) -> Iterator[Fault]:
        """Mistakes between keys. It reads the raw header, so other mistakes can't hide them."""
        found = cls.peek(raw)
        if not isinstance(roster := found.get("fighters"), dict):
            return
        yield from too_many(roster, MOST_FIGHTERS)
        sheets = {name: Sheet.peek(sheet) for name, sheet in roster.items()}
        posters = list(roster)
        for name, sheet in sheets.items():
            posters += aliases(name, sheet.get("also", ""))
        master = found.get("master")
        if isinstance(master, str):
            posters.append(master)
        posters += aliases(master if isinstance(master, str) else "", found.get("master_also", ""))
        yield from repeated(posters)
        with suppress(Mistake):
            starting = [
                n for n, s in sheets.items() if not parsers.boolean(s.get("later", "false"))
            ]
            typed = {
                name: sides.read(sheet["side"]) if "side" in sheet else sides.TypedSide(name)
                for name, sheet in sheets.items()
            }
            if len({key(unmarked(typed[name].name)) for name in starting}) < 2:
                yield Fault(place_of(roster), say("a fight needs two sides at its start"))
            for name, other in sides.slips(typed):
                yield Fault(place_of(sheets[name]["side"]), sides.question(typed[name].name, other))


def aliases(name: str, raw: object) -> list[Text]:
    """The distinct other names in a raw list, unless it is ill-formed."""
    try:
        found = {key(alias): alias for alias in parsers.names(raw)}
    except Mistake:
        return []
    found.pop(key(name), None)
    return [placed(Text(alias), place_of(raw)) for alias in found.values()]


def listed(table: object) -> list[Word]:
    """The well-formed names of a raw table."""
    found = []
    for typed in table if isinstance(table, dict) else ():
        with suppress(Mistake):
            found.append(Word.named(parsers.name(typed)))
    return found


def named_sides(sheets: Iterable[object]) -> list[Word]:
    """The well-formed sides of raw sheets."""
    found = []
    for sheet in sheets:
        with suppress(Mistake):
            found.append(Word.named(sides.read(Sheet.peek(sheet).get("side")).name))
    return found
