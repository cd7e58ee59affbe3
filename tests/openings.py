"""The start of every example, starter and random fight, and of some with unusual headers."""

from functools import partial
from pathlib import Path

from random_play import NINJA, OPTIONS, ROSTERS
from sheets import ALDO, BRUNA, DUELLIST

from tenzone.reading.fight_file import split
from tenzone.reading.yaml_tree import from_python
from tenzone.referee import opening
from tenzone.referee.starter import starter

UNUSUAL = {
    "duel": {
        "fighters": {"Ada": {**DUELLIST, "weapon": "d7", "life": "3/30"}, "<b>Bo": DUELLIST},
        "brains": {"bruto": {"dying any any": [10, 0, 0, 10]}},
        "dice": "table",
        "master": "Zoe",
    },
    "limit": {
        "fighters": {
            "Ada": {"speed": 9, "dexterity": 5, "knows": [], "stats": {"a: b": -2, "luck": 1}},
            "Bo, Jr": {"speed": 9, "dexterity": 5, "knows": ["Fire, big"], "also": ["B", "Bob"]},
        },
        "techniques": {"Fire, big": {"kind": "attack", "limit": "all"}},
        "order": ["Bo, Jr", "Ada"],
        "options": {"intercept": False},
    },
    "reaction": {
        "fighters": {
            "Aldo": {**ALDO, "effort": "3/20", "gear": {"mail": 12}, "off": {"class": "shield"}},
            "Bruna": {**BRUNA, "effort": 9, "life": "2/12", "position": -4},
        },
        "stances": {"reckless": {"attack": 5, "also": "wild"}},
        "supports": {"carica": {"no_dodge": False, "dice": 0}, "wary": {"kind": "attack"}},
        "actions": {"strike": {"effort": 0}, "duck": {"kind": "dodge"}},
        "load_classes": {"light": {"from": 4}, "huge": {"from": 30, "effort": -9}},
    },
    "wounds": {
        "fighters": {"Sae": {**NINJA, "wounds": "stunned", "parry": 0}, "Kaz": NINJA},
        "damage_table": {"dice": "d6", "1": "morto", "2-6": "down"},
        "options": {"reserve_counts_armour": False, "max_accelerations": 0},
    },
}


def _of_file(path):
    return opening.from_file(split(path.read_text(encoding="utf-8")), opening.files_in(path.parent))


def _of_starter(rules, language):
    return opening.from_file(split(starter(rules, language)))


def _of_header(**header):
    return opening.from_tree(from_python(header))


OPENINGS = {
    **{
        path.name: partial(_of_file, path)
        for path in sorted((Path(__file__).parent.parent / "examples").glob("*.fight"))
    },
    **{
        f"starter-{rules}-{language}": partial(_of_starter, rules, language)
        for rules in ROSTERS
        for language in ("en", "it", "fr")
    },
    **{
        f"roster-{rules}-{n}": partial(_of_header, rules=rules, fighters=it, options=OPTIONS[rules])
        for rules, rosters in ROSTERS.items()
        for n, it in enumerate(rosters)
    },
    **{f"unusual-{rules}": partial(_of_header, rules=rules, **it) for rules, it in UNUSUAL.items()},
}
