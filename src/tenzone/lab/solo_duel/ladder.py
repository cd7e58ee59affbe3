"""The five enemies in order of strength, and the hero who meets them.

A rung is only a header, with sheets and `brains` of its own, so tuning one changes no stored fight.
The numbers are small so that a duel is short, and quickly solved.
"""

from functools import cache
from typing import NamedTuple

from tenzone.core import parsers
from tenzone.core.state import AnyState
from tenzone.core.value import replace
from tenzone.core.vocabulary import MASTER
from tenzone.reading import yaml_tree
from tenzone.referee import opening
from tenzone.rules.duel.brains import PROFILES, Weights
from tenzone.rules.duel.offers import MANNERS
from tenzone.rules.duel.state import DuelState
from tenzone.wording.message import Message, Mistake, joined, say
from tenzone.wording.words import Glossary, Word, retyped, word

LONGEST_NAME = 24
_MARKUP = "<>[]{}:"
"""These would start a tag, or end the name at the head of a post."""
_USUAL_HERO = word("Ada", "Ginevra", "Margot")


class Sheet(NamedTuple):
    """Dice are given by their number of sides."""

    weapon: int
    armour: int
    shield: int | None
    skill: int
    life: int
    breath: int

    def written(self) -> dict[str, object]:
        dice = {"weapon": self.weapon, "armour": self.armour, "shield": self.shield}
        given = {key: f"d{sides}" for key, sides in dice.items() if sides}
        return {**given, "skill": f"d{self.skill}!", "life": self.life, "breath": self.breath}


HERO, HERO_FATE = Sheet(8, 6, 4, 6, life=16, breath=8), 2
_SHEETS = {
    "brute": Sheet(8, 4, None, 6, life=16, breath=12),
    "defender": Sheet(12, 10, 6, 6, life=24, breath=14),
    "coward": Sheet(10, 6, None, 8, life=23, breath=14),
    "tactician": Sheet(12, 8, 6, 8, life=22, breath=16),
    "desperate": Sheet(12, 4, None, 6, life=21, breath=16),
}

# Past the first, each spares its breath, or a hero could win by guarding until it faints.
_BRAINS: dict[str, dict[str, Weights]] = {
    "brute": {"any any any": (20, 0, 0, 0)},
    "defender": {
        "any any fresh": (9, 11, 0, 0),
        "any any tired": (0, 12, 8, 0),
        "any any gasping": (0, 2, 18, 0),
    },
    "coward": {
        "any any fresh": (14, 6, 0, 0),
        "any any tired": (0, 10, 10, 0),
        "any any gasping": (0, 0, 20, 0),
        "wounded any tired": (0, 9, 9, 2),
        "dying any any": (0, 8, 4, 8),
        "any dying fresh": (18, 2, 0, 0),
    },
    "tactician": {
        "any any fresh": (12, 8, 0, 0),
        "any any tired": (0, 8, 12, 0),
        "any any gasping": (0, 2, 18, 0),
        "any dying fresh": (17, 3, 0, 0),
    },
    "desperate": {
        "any any fresh": (20, 0, 0, 0),
        "any any tired": (8, 0, 12, 0),
        "any any gasping": (0, 0, 20, 0),
        "dying any fresh": (17, 0, 0, 3),
    },
}


class Rung(NamedTuple):
    number: int
    """From 1."""
    profile: Word

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def sheet(self) -> Sheet:
        return _SHEETS[self.name]

    @property
    def manner(self) -> Message:
        return MANNERS[self.name]

    @property
    def above(self) -> "Rung | None":
        return RUNGS[self.number] if self.number < len(RUNGS) else None

    def enemy(self, language: str) -> str:
        return self.profile.spelt(language).capitalize()

    def duel(self, language: str, hero: str = "") -> opening.Opening:
        """Raises Mistake for a name that `hero_name` refuses."""
        fighters = {
            hero_name(hero) or usual_hero(language): {**HERO.written(), "fate": HERO_FATE},
            self.enemy(language): {**self.sheet.written(), "ai": self.name},
        }
        rows = {row: list(weights) for row, weights in _BRAINS[self.name].items()}
        header = {"rules": "duel", "fighters": fighters, "brains": {self.name: rows}}
        return opening.from_tree(yaml_tree.from_python(header))


RUNGS = tuple(Rung(number, profile) for number, profile in enumerate(PROFILES, 1))


def rung_named(profile: str) -> Rung:
    """By its number, or by its profile in any of our languages. Raises Mistake."""
    if numbered := [rung for rung in RUNGS if profile == str(rung.number)]:
        return numbered[0]
    name = parsers.choice(*PROFILES)(profile)
    return next(rung for rung in RUNGS if rung.name == name)


def first_unbeaten(beaten: frozenset[str]) -> Rung | None:
    return next((rung for rung in RUNGS if rung.name not in beaten), None)


def rung_of(start: AnyState) -> Rung | None:
    """The rung that a fight with this opening state is, whatever its fighters are called."""
    if not isinstance(start, DuelState) or start.setup.table_dice:
        return None
    profiles = [fighter.ai for fighter in start.fighters.values()]
    rung = next((rung for rung in RUNGS if profiles == [None, rung.name]), None)
    return rung if rung and _terms(start) == _terms(first_state(rung)) else None


@cache
def first_state(rung: Rung) -> DuelState:
    state = rung.duel("en").state
    assert isinstance(state, DuelState)
    return state


def _terms(state: DuelState) -> object:
    sheets = [replace(f, name="", side="", also=()) for f in state.fighters.values()]
    return sheets, state.brains, state.exploded_cost


def usual_hero(language: str) -> str:
    return _USUAL_HERO.spelt(language)


def hero_name(typed: str) -> str:
    """Tidied, and empty if nothing was typed. Raises Mistake."""
    if not (name := retyped(typed)):
        return ""
    plain = name.isprintable() and set(name).isdisjoint(_MARKUP + "\ufffd")
    if len(name) > LONGEST_NAME or not (plain and name[0].isalpha()):
        rule = say(
            "A hero's name starts with a letter, has at most {most} characters, "
            "and has none of these: {signs}",
            most=LONGEST_NAME,
            signs=joined(_MARKUP, " "),
        )
        raise Mistake(rule)
    if Glossary(*PROFILES, MASTER).find(name):
        taken = say("“{name}” is the name of an enemy or of the master. Choose another.", name=name)
        raise Mistake(taken)
    return name
