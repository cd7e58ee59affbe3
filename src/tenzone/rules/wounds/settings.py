"""What a post can name: the values that it may set or roll, and the words of its moves."""

from typing import Any

from tenzone.core import header as common
from tenzone.core.settings import Setting, assign, named_values, part_settings, sheet_settings
from tenzone.core.value import replace
from tenzone.dice import Die, Values
from tenzone.rules.wounds import moves
from tenzone.rules.wounds import state as st
from tenzone.rules.wounds.sheet import Injury, Sheet, Weapon
from tenzone.wording.words import Vocabulary


def _set_weapon(ninja: st.Ninja, field: str, value: Any) -> st.Ninja:
    changes: dict[str, Any] = {"bonus": None, "fixed": None} if field in ("bonus", "fixed") else {}
    return replace(ninja, weapon=replace(ninja.weapon, **changes | {field: value}))


def _set_stunned(ninja: st.Ninja, stunned: bool) -> st.Ninja:
    return replace(ninja, stunned=stunned, incapacitated=ninja.incapacitated and stunned)


def _set_wounds(ninja: st.Ninja, injury: Injury) -> st.Ninja:
    if injury.stunned:
        ninja = replace(ninja, stunned=True, chakra=0, held_since=None)
    return replace(ninja, wounds=injury.wounds)


def settings(state: st.WoundsState) -> list[Setting]:
    return [
        *sheet_settings(Sheet, parry=assign("own_parry"), stunned=_set_stunned, wounds=_set_wounds),
        *part_settings(common.WEAPON, Weapon, _set_weapon),
    ]


def values(ninja: st.Ninja) -> Values:
    traits = {key: Die(getattr(ninja, key), True) for key in ("strength", "vigor", "fighting")}
    numbers = ("armour", "parry", "vitality", "nindo", "chakra", "wounds", "fatigue")
    return named_values(Sheet.glossary(), traits | {key: getattr(ninja, key) for key in numbers})


def vocabulary(state: st.WoundsState) -> Vocabulary:
    return {"ailment": moves.AILMENTS}
