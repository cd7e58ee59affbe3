"""Techniques as a header gives them, and the starter list for a header that gives none."""

from typing import Annotated, ClassVar

from tenzone import sdk
from tenzone.rules.limit.messages import TERMS
from tenzone.rules.limit.moves import ALL, LIMIT
from tenzone.rules.limit.state import DEFENCES, SPEED, TOP_LIMIT, LimitState, Technique
from tenzone.sdk import Key, parsers, say, word
from tenzone.sdk import feature_keys as keys

MOST_HITS = 100
_OWN_KEYS = ("kind", "limit", "upkeep", "in_defence", "speed", "dexterity", "lasts", "hits", "also")
_ROLES: dict[str, sdk.effects.linking.Role] = {"attack": "attack", "support": "support"}

KINDS = (
    word("attack", "attacco|offensiva", "attaque"),
    word("parry", "parata|Difensiva (Parata)", "parade"),
    word("dodge", "elusione|Difensiva (Elusione)", "esquive"),
    word("barrier", "barriera|Difensiva (Barriera)", "barrière"),
    word("support", "supporto", "soutien"),
    word("defensive-support", "Supporto (Difensiva)|supporto difensivo", "soutien défensif"),
)
_KINDS = sdk.Glossary(*KINDS)
_lasts = parsers.choice(
    word("turn", "turno", "tour"),
    word("fight", "combattimento|scontro|permanente", "combat|permanent"),
)
_POWER = word("power", "potenza", "puissance")
_POWER_HINT = say("such as 12 or 2d6+3")
_UPKEEP = word("upkeep", "mantenimento", "entretien")
_UPKEEP_HINT = say("chakra for each turn that it lasts")
_IN_DEFENCE = word("in_defence|in_defense", "in_difesa", "en_défense")
_IN_DEFENCE_HINT = say("a support that also works while defending")


def _limit(raw: object) -> int | None:
    if sdk.Glossary(ALL).find(parsers.text(raw)):
        return None
    try:
        return parsers.whole(1, TOP_LIMIT)(raw)
    except sdk.Mistake:
        message = say("a Limit is from 1 to {top}, or {all}", top=TOP_LIMIT, all=ALL)
        raise sdk.Mistake(message) from None


class _FirstKeys(sdk.Model):
    """Apart, so that they come before the shared keys in forms and spreadsheets."""

    kind: Annotated[str, Key(sdk.headers.KIND, parsers.choice(*KINDS))]
    limit: Annotated[int | None, Key(LIMIT, _limit, hint=say("1 to 10, or “all”"))]
    power: Annotated[
        keys.Placed[sdk.Expression] | None,
        Key(_POWER, keys.placed(parsers.formula), hint=_POWER_HINT, everyday=True),
    ] = None


class Entry(keys.RowKeys, _FirstKeys):
    adding: ClassVar = say("Add a technique")
    upkeep: Annotated[int, Key(_UPKEEP, parsers.count, hint=_UPKEEP_HINT)] = 0
    in_defence: Annotated[bool, Key(_IN_DEFENCE, parsers.boolean, hint=_IN_DEFENCE_HINT)] = False
    speed: Annotated[int, Key(SPEED, parsers.signed)] = 0
    dexterity: Annotated[int, Key(sdk.headers.DEXTERITY, parsers.signed)] = 0
    lasts: Annotated[str, Key(word("lasts", "durata", "durée"), _lasts)] = "turn"
    hits: Annotated[int, Key(word("hits", "colpi", "coups"), parsers.whole(1, MOST_HITS))] = 1
    also: sdk.headers.Aliases = ()

    def technique(self, name: str, linker: sdk.effects.Linker) -> Technique:
        role = _ROLES.get(self.kind, "defence")
        features = linker.features(self, role, "chakra", bool(self.upkeep)) or sdk.PLAIN
        costs, cost = dict(features.costs), 0
        if "chakra" in costs and not (costs["chakra"].names or costs["chakra"].dice):
            cost = costs.pop("chakra").result(()).total
        features = sdk.replace(features, costs=costs)
        technique = Technique(
            name,
            power=self.power.value if self.power else _usual_power(self.kind),
            cost=cost,
            features=None if features == sdk.PLAIN else features,
            **{key: getattr(self, key) for key in _OWN_KEYS},
        )
        linker.idle(self, *self._idle_keys())
        return technique

    def _idle_keys(self) -> list[str]:
        attack = self.kind == "attack"
        idle = {
            "hits": not attack,
            "in_defence": self.kind != "support",
            "lasts": bool(self.upkeep) or not (self.speed or self.dexterity),
            "targets": not (attack or self.effects),
        }
        return [key for key in idle if idle[key]]


def _usual_power(kind: str) -> sdk.Expression:
    return sdk.parse("4*limit" if kind == "attack" else "3*limit" if kind in DEFENCES else "0")


def _starter(
    names: sdk.Word, kind: str, limit: int | None, power: str | None = None, **rest: int | str
) -> tuple[sdk.Word, Technique]:
    """Ours cost twice their Limit in chakra, unless they say otherwise."""
    given = {"cost": 2 * (limit or TOP_LIMIT), **rest}
    dice = sdk.parse(power) if power else _usual_power(kind)
    return names, Technique(names.name, kind, limit, dice, **given)  # type: ignore[arg-type]


_STARTER = (
    _starter(word("Kunai", "Kunai", "Kunaï"), "attack", 1, cost=0),
    _starter(word("Twin Stars", "Stelle Gemelle", "Étoiles Jumelles"), "attack", 2, "4", hits=2),
    _starter(word("Wind Blade", "Lama di Vento", "Lame de Vent"), "attack", 3),
    _starter(word("Fireball", "Palla di Fuoco", "Boule de Feu"), "attack", 4),
    _starter(word("Lightning", "Fulmine", "Foudre"), "attack", 6, "4d6+10"),
    _starter(word("Water Dragon", "Drago d'Acqua", "Dragon d'Eau"), "attack", 8),
    _starter(word("Meteor", "Meteora", "Météore"), "attack", None, "5*limit", cost=30),
    _starter(word("Block", "Blocco", "Blocage"), "parry", 1, cost=0),
    _starter(word("Crossed Blades", "Lame Incrociate", "Lames Croisées"), "parry", 4),
    _starter(word("Iron Body", "Corpo di Ferro", "Corps de Fer"), "parry", 7),
    _starter(word("Sidestep", "Scarto", "Pas de Côté"), "dodge", 2),
    _starter(word("Decoy", "Esca", "Leurre"), "dodge", 5),
    _starter(word("Shadow Step", "Passo d'Ombra", "Pas de l'Ombre"), "dodge", 9),
    _starter(word("Fence", "Palizzata", "Palissade"), "barrier", 3),
    _starter(word("Wall", "Muro", "Mur"), "barrier", 5),
    _starter(word("Tower", "Torre", "Tour de Pierre"), "barrier", 8),
    _starter(word("Focus", "Concentrazione", "Concentration"), "support", 1, "3", in_defence=True),
    _starter(word("Haste", "Rapidità", "Célérité"), "support", 2, speed=10, upkeep=3),
    _starter(word("Rage", "Furia", "Fureur"), "support", 4, "18", cost=12),
    _starter(
        word("Awakening", "Risveglio", "Éveil"), "support", 8, speed=15, dexterity=10, lasts="fight"
    ),
    _starter(word("Brace", "Radicamento", "Ancrage"), "defensive-support", 1, "4", cost=3),
    _starter(word("Stone Skin", "Pelle di Pietra", "Peau de Pierre"), "defensive-support", 4, "14"),
    _starter(word("Aegis", "Egida", "Égide"), "defensive-support", 7, "25"),
)

STARTER = {technique.name: technique for _, technique in _STARTER}
STARTER_WORDS = sdk.Glossary(*(names for names, _ in _STARTER))


def words_of(techniques: dict[str, Technique]) -> list[sdk.Word]:
    """The starter list has names in each language; a community's own has those that it gave."""
    ours = STARTER if STARTER.items() <= techniques.items() else {}
    return [
        STARTER_WORDS[name] if name in ours else _word(name, technique.also)
        for name, technique in techniques.items()
    ]


def _word(name: str, also: tuple[str, ...]) -> sdk.Word:
    """Once the master has changed the starter list, its rows hold their translations in `also`."""
    if also and name in STARTER:
        ours = STARTER_WORDS[name]
        usual = set(map(sdk.key, ours.spellings))
        if usual <= set(map(sdk.key, (name, *also))):
            more = [other for other in also if sdk.key(other) not in usual]
            return sdk.Word((*ours.en, *more), ours.it, ours.fr)
    return sdk.Word.named(name, *also)


def figures(technique: Technique, power: object = None) -> list[object]:
    """Its own numbers in words. `power` replaces its formula."""
    t, power = technique, technique.power.text if power is None else power
    shown = sdk.Formula(power) if isinstance(power, str) else power
    parts = [
        sdk.figure(TERMS["limit"], ALL if t.limit is None else t.limit),
        power not in (0, "0") and say("power {power}", power=shown),
        t.hits > 1 and t.kind == "attack" and f"×{t.hits}",
        t.cost and sdk.figure(t.cost, TERMS["chakra"]),
        t.upkeep and say("upkeep {cost}", cost=t.upkeep),
        t.speed and sdk.figure(TERMS["speed"], f"{t.speed:+}".replace("-", "−")),
        t.dexterity and sdk.figure(TERMS["dexterity"], f"{t.dexterity:+}".replace("-", "−")),
    ]
    return [part for part in parts if part]


def rows(state: LimitState) -> list[sdk.Row]:
    named = zip(words_of(state.techniques), state.techniques.values(), strict=True)
    return [
        sdk.Row(name, t.features, (_KINDS[t.kind], *figures(t)), t.kind == "attack")
        for name, t in named
    ]
