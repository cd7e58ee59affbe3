"""The two kinds of sheet in `reaction`, read and written back."""

from typing import Annotated, ClassVar

from tenzone import sdk
from tenzone.rules.reaction import catalogue, moves, numbers
from tenzone.rules.reaction import state as st
from tenzone.rules.reaction.numbers import GEAR, MAIN, OFF, POSITION, STAMINA, TO_HIT, TO_STOP
from tenzone.sdk import Key, parsers, replace, say, word

_LIFE = Key(numbers.LIFE, parsers.gauge, hint=sdk.STARTS_HURT, everyday=True)
_KNOWS = Key(
    word("knows", "conosce", "connaît"),
    parsers.names,
    among="row",
    hint=say("Actions, supports and stances, with commas. Leave it empty for all of them."),
)
_class = parsers.choice(
    word("one-handed", "a una mano|una mano", "à une main|une main"),
    word("light", "leggera", "légère"),
    sdk.headers.SHIELD,
    word("polearm", "asta|ad asta", "hast|arme d'hast"),
    word("heavy", "pesante", "lourde"),
)
_pool = parsers.whole(0, numbers.MOST_POOL)
_Loads = dict[sdk.headers.Name, Annotated[int, sdk.Read(parsers.count)]]
_LEFT_HANDED = word("left_handed", "mancino|mancina", "gaucher|gauchère")
_LEFT_HANDED_HINT = say("the left arm is the main one")
_GEAR_HINT = say("One item and its load on each line, such as “cloak: 1”.")
_MAIN_HINT = say("the weapon in the main hand")
_TO_STOP_HINT = say("successes needed to stop its attack")
_TARGET = word("target", "bersaglio", "cible")


class Weapon(sdk.Model):
    name: Annotated[str | None, Key(sdk.headers.NAME, parsers.name, everyday=True)] = None
    damage: Annotated[
        sdk.Expression | None, Key(sdk.headers.DAMAGE, parsers.dice, everyday=True)
    ] = None
    load: Annotated[int, Key(numbers.LOAD, parsers.count)] = 0
    kind: Annotated[str, Key(word("class", "classe", "classe"), _class)] = "one-handed"
    range: Annotated[int | None, catalogue.RANGE_KEY] = None

    def check_together(self) -> None:
        if self.damage is None and self.kind != "shield":
            raise sdk.Mistake(say("“{key}” is missing", key=sdk.headers.DAMAGE))

    def weapon(self) -> st.Weapon:
        return st.Weapon(self.name, self.damage or sdk.parse("0"), self.load, self.kind, self.range)


class _Placed(sdk.feature_keys.EffectSheet):
    armour: Annotated[int, Key(sdk.headers.ARMOUR, parsers.count)] = 0
    position: Annotated[int, Key(POSITION, parsers.signed, hint=say("metres along a line"))] = 0
    left_handed: Annotated[bool, Key(_LEFT_HANDED, parsers.boolean, hint=_LEFT_HANDED_HINT)] = False


class Sheet(_Placed):
    ai: sdk.ByComputer = False
    strength: Annotated[int, Key(sdk.headers.STRENGTH, parsers.count)]
    dexterity: Annotated[int, Key(sdk.headers.DEXTERITY, _pool)]
    stamina: Annotated[int, Key(STAMINA, parsers.count)]
    mastery: Annotated[int, Key(numbers.MASTERY, _pool)] = 4
    main: Annotated[Weapon | None, Key(MAIN, hint=_MAIN_HINT, everyday=True)] = None
    off: Annotated[Weapon | None, Key(OFF, hint=say("a weapon or shield in the other hand"))] = None
    gear: Annotated[_Loads, Key(GEAR, hint=_GEAR_HINT)] = {}  # noqa: RUF012
    life: Annotated[sdk.Gauge | None, _LIFE] = None
    effort: Annotated[sdk.Gauge | None, Key(numbers.EFFORT, parsers.reserve)] = None
    knows: Annotated[tuple[str, ...] | None, _KNOWS] = None


class FateSheet(_Placed):
    adding: ClassVar = say("Add an opponent run by Fate")
    adding_creature: ClassVar = say("Add a creature run by Fate")
    life: Annotated[sdk.Gauge, _LIFE]
    to_hit: Annotated[int, Key(TO_HIT, parsers.whole(1), hint=say("successes needed to hit it"))]
    to_stop: Annotated[int, Key(TO_STOP, parsers.whole(1), hint=_TO_STOP_HINT)]
    damage: Annotated[sdk.Expression, Key(sdk.headers.DAMAGE, parsers.dice)]
    dexterity: Annotated[int | None, Key(sdk.headers.DEXTERITY, _pool)] = None
    stamina: Annotated[int | None, Key(STAMINA, parsers.count)] = None
    target: Annotated[str | None, Key(_TARGET, parsers.optional(parsers.name), "fighter")] = None
    zone: Annotated[str, Key(moves.ZONE, parsers.choice(*moves.ZONES))] = "torso"


def _kind_of_sheet(raw: object) -> type[sdk.Model]:
    keys = FateSheet.peek(raw).keys() & {"to_hit", "to_stop", "damage"}
    return FateSheet if keys - {"damage"} or (keys and "strength" not in Sheet.peek(raw)) else Sheet


AnySheet = Annotated[Sheet | FateSheet, sdk.OneOf(_kind_of_sheet)]


def new_combatant(who: sdk.headers.Identity, sheet: Sheet | FateSheet) -> st.Combatant:
    """Before their load is counted. Most keys of a sheet are fields of the same name."""
    elsewhere = ("later", "dexterity", "resources", "takes", "stock")
    values = {field: value for field, value in sheet if field not in elsewhere}
    values |= {**who, "own_dexterity": sheet.dexterity}
    life = sheet.life or sdk.Gauge(catalogue.BASE_LIFE + (sheet.stamina or 0))
    if isinstance(sheet, Sheet):
        effort = (sheet.effort or sdk.Gauge(catalogue.BASE_EFFORT + sheet.stamina)).full
        main, off = (weapon and weapon.weapon() for weapon in (sheet.main, sheet.off))
        values.update(
            effort=effort, max_effort=effort, main=main, off=off, knows=sheet.knows or None
        )
    values.update(life=life.now, max_life=life.full)
    return st.Combatant(**values)


def equipped(fighter: st.Combatant, sheet: Sheet | FateSheet, tables: st.Catalogue) -> st.Combatant:
    """A new fighter under their load. Effort that the sheet gives as spent stays spent."""
    if isinstance(sheet, FateSheet):
        return fighter
    fighter = laden(fighter, tables)
    if sheet.effort is None or sheet.effort.most is None:
        return fighter
    return replace(fighter, effort=min(sheet.effort.now, fighter.effort))


def laden(fighter: st.Combatant, tables: st.Catalogue) -> st.Combatant:
    """The fighter in the load class that their weapons and gear add up to."""
    burden = next((row for row in reversed(tables.loads) if row.least <= fighter.load), None)
    change = (burden.effort if burden else 0) - (fighter.burden.effort if fighter.burden else 0)
    return with_more_effort(replace(fighter, burden=burden), change)


def with_more_effort(fighter: st.Combatant, change: int) -> st.Combatant:
    effort, most = max(0, fighter.effort + change), max(0, fighter.max_effort + change)
    return replace(fighter, effort=effort, max_effort=most)


def written(fighter: st.Combatant) -> sdk.Plain:
    life = sdk.to_header.resource(fighter.life, fighter.max_life)
    shared = _same_keys(fighter, "stamina", "armour", "position")
    shared = {**sdk.to_header.given(dexterity=fighter.own_dexterity), **shared}
    shared |= sdk.to_header.given(left_handed=fighter.left_handed or None)
    if fighter.is_fates:
        own = _same_keys(fighter, "to_hit", "to_stop", "damage", "target", "zone")
        return {**shared, "life": life, **own}
    stamina = fighter.stamina or 0
    effort = max(0, fighter.max_effort - (fighter.burden.effort if fighter.burden else 0))
    usual = None if effort == catalogue.BASE_EFFORT + stamina else effort
    spent = fighter.effort < fighter.max_effort
    return shared | sdk.to_header.given(
        ai=fighter.ai or None,
        strength=fighter.strength,
        mastery=fighter.mastery,
        main=_weapon(fighter.main),
        off=_weapon(fighter.off),
        gear=fighter.gear,
        knows=fighter.knows,
        life=None if life == str(catalogue.BASE_LIFE + stamina) else life,
        effort=f"{min(max(0, fighter.effort), effort)}/{effort}" if spent else usual,
    )


def _same_keys(fighter: st.Combatant, *fields: str) -> sdk.Plain:
    return sdk.to_header.given(**{field: getattr(fighter, field) for field in fields})


def _weapon(weapon: st.Weapon | None) -> sdk.Plain | None:
    if weapon is None:
        return None
    return {**sdk.to_header.fields(weapon, skip=["kind"]), "class": weapon.kind}
