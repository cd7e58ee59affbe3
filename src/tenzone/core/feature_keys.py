"""The keys of rows, effects, conditions and sheets that every system with effects shares.

A name is read with its place. `core.effects.linking` then looks it up, once the sheets are known.
"""

import re
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from tenzone.core import header, parsers
from tenzone.core.model import Key, Model, Read, repeated, too_many
from tenzone.core.parsers import Gauge, Reader
from tenzone.core.tree import Accepted, Fault, Place, place_of
from tenzone.dice import Expression
from tenzone.wording import formula_words
from tenzone.wording.message import Mistake, one_of, say
from tenzone.wording.words import Glossary, retyped, shorten, word

T = TypeVar("T")
MOST_EFFECTS = 20
"""In one row."""
MOST_CONDITIONS = MOST_CREATURES = 200
MOST_RESOURCES = 20
"""On one sheet."""
MOST_TURNS = 1_000
LONGEST_DESCRIPTION = 32_767
"""As much as a cell of a spreadsheet holds."""

USE, HIT = word("use", "uso", "usage|utilisation"), word("hit", "colpo|colpito", "touche|touché")
STOPPED = word("stopped", "fermato|parato", "bloqué|paré")
TARGET, AMOUNT = formula_words.TARGET, formula_words.AMOUNT
SELF = word("self", "sé|se stesso", "soi|soi-même")
ATTACKER = word("attacker", "attaccante", "attaquant")
GROUPS = (
    SELF,
    word("ally", "alleato", "allié"),
    word("allies", "alleati", "alliés"),
    word("enemies", "nemici", "ennemis"),
    word("everyone", "tutti", "tous"),
)
KEPT = word("kept", "mantenuto|mantenuta", "maintenu|maintenue")
ATTACK, DEFENCE = word("attack", "attacco", "attaque"), word("defence|defense", "difesa", "défense")
COST = word("cost", "costo", "coût")
SUMS = (ATTACK, DEFENCE, header.DAMAGE, COST)
"""What a condition can add to, beside a sheet's numbers."""
CONDITIONS = word("conditions", "condizioni|stati", "états|conditions")
CREATURES = word("creatures", "creature", "créatures")
TECHNIQUES = word("techniques", "tecniche", "techniques")


class Placed(NamedTuple, Generic[T]):
    """A value, and where it was written. One that is `accepted` is in a fight already."""

    value: T
    place: Place
    accepted: bool = False


def placed(read: Reader[T]) -> Reader[Placed[T]]:
    return lambda raw: Placed(read(raw), place_of(raw), isinstance(raw, Accepted))


_name, _formula = placed(parsers.name), placed(parsers.formula)
Name = Annotated[Placed[str], Read(_name)]
Table = dict[Name, Annotated[Placed[Expression], Read(_formula)]]


def _description(raw: object) -> str:
    if len(text := retyped(parsers.text(raw))) > LONGEST_DESCRIPTION:
        raise Mistake(say("this holds at most {most} characters", most=LONGEST_DESCRIPTION))
    return text


def _number_or(least: int, most: int, *words: Any) -> Reader[int | str]:
    def read(raw: object) -> int | str:
        if found := Glossary(*words).find(parsers.text(raw)):
            return found.name
        try:
            return parsers.whole(least, most)(raw)
        except Mistake:
            raise Mistake(
                say(
                    "“{value}” is not a number from {least} to {most}, or {words}",
                    value=shorten(parsers.text(raw)),
                    least=least,
                    most=most,
                    words=one_of(words),
                )
            ) from None

    return read


def _costs(raw: object) -> dict[Placed[str] | None, Placed[Expression]]:
    """A cost with no resource's name is filed under None."""
    table = {_name(k): v for k, v in raw.items()} if isinstance(raw, dict) else {None: raw}
    costs = {name: _formula(cost) for name, cost in table.items()}
    for cost in (cost.value for cost in costs.values()):
        if cost.dice:
            raise Mistake(say("a cost has no dice"))
        if not cost.names:
            parsers.count(str(cost.result(()).total))
    return costs


def _span(raw: object) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d+)\s*(?:\.\.\.?|…|-|–)\s*(\d+)\s*", parsers.text(raw))
    if not found or parsers.count(found[1]) > parsers.count(found[2]):
        raise Mistake(say("“{value}” is not a range such as 1..5", value=shorten(str(raw))))
    return int(found[1]), int(found[2])


def _percent(raw: object) -> int:
    """The sign is needed, or 2 could be twice the damage or a fiftieth of it."""
    if not (found := re.fullmatch(r"\s*(\d{1,4})(?:[.,]0+)?\s*%\s*", parsers.text(raw))):
        raise Mistake(say("“{value}” is not a percentage such as 50%", value=shorten(str(raw))))
    return int(found[1])


def _endings(raw: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(parsers.choice(HIT, ATTACK), parsers.names(raw))))


Description = Annotated[
    str | None, Key(word("description", "descrizione", "description"), _description)
]


class EffectKeys(Model):
    adding: ClassVar = say("Add an effect")
    when: Annotated[
        str | None, Key(word("when", "quando", "quand"), parsers.choice(USE, HIT, STOPPED))
    ] = None
    on: Annotated[str, Key(word("on", "su", "sur"), parsers.choice(TARGET, SELF, ATTACKER))] = (
        "target"
    )
    test: Annotated[Placed[Expression] | None, Key(word("if", "se", "si"), _formula)] = None
    change: Annotated[Table, Key(word("change", "modifica|cambia", "modifie|change"))] = {}  # noqa: RUF012
    give: Annotated[
        Placed[str] | None, Key(word("give", "applica|dà|dai", "applique|donne"), _name)
    ] = None
    clear: Annotated[
        Placed[str] | None, Key(word("clear", "revoca|togli", "dissipe|enlève"), _name)
    ] = None
    summon: Annotated[Placed[str] | None, Key(word("summon", "evoca", "invoque"), _name)] = None
    turns: Annotated[
        int | str | None, Key(word("turns", "turni", "tours"), _number_or(1, MOST_TURNS, KEPT))
    ] = None


class RowKeys(Model):
    """The base of a system's model for a row."""

    description: Description = None
    targets: Annotated[
        int | str | None,
        Key(
            word("targets", "bersagli", "cibles"),
            _number_or(1, header.MOST_FIGHTERS, *GROUPS),
            hint=say("a number of enemies, or: enemies, self, ally, allies, everyone"),
        ),
    ] = None
    cost: Annotated[
        Any,
        Key(
            COST,
            parsers.Described(_costs, pairs=True, lone=True),
            hint=say("such as 3, or “life: 2”"),
            everyday=True,
        ),
    ] = {}  # noqa: RUF012
    uses: Annotated[
        int | None,
        Key(
            word("uses", "usi|utilizzi", "utilisations"),
            parsers.count,
            hint=say("for each fighter, in a fight"),
        ),
    ] = None
    cooldown: Annotated[
        int | None,
        Key(
            word("cooldown", "ricarica", "recharge"),
            parsers.whole(0, MOST_TURNS),
            hint=say("turns to wait before the next use"),
        ),
    ] = None
    types: Annotated[
        tuple[str, ...],
        Key(
            word("types", "elementi|tipi", "éléments|types"),
            parsers.names,
            hint=say("words of your own, such as fire"),
        ),
    ] = ()
    fails_against: Annotated[
        tuple[str, ...],
        Key(
            word("fails_against", "inefficace_contro", "inefficace_contre"),
            parsers.names,
            hint=say("the types that a defence can't meet"),
        ),
    ] = ()
    amount: Annotated[
        tuple[int, int] | None,
        Key(AMOUNT, _span, hint=say("a range such as 1..5, from which the player picks")),
    ] = None
    effects: Annotated[
        list[EffectKeys], Key(word("effects|effect", "effetti|effetto", "effets|effet"))
    ] = []  # noqa: RUF012


class ConditionKeys(Model):
    adding: ClassVar = say("Add a condition")
    description: Description = None
    adds: Annotated[Table, Key(word("adds", "aggiunge", "ajoute"), everyday=True)] = {}  # noqa: RUF012
    turn_start: Annotated[Table, Key(word("turn_start", "inizio_turno", "début_du_tour"))] = {}  # noqa: RUF012
    turn_end: Annotated[
        Table, Key(word("turn_end", "fine_turno", "fin_du_tour"), everyday=True)
    ] = {}  # noqa: RUF012
    forbids: Annotated[
        tuple[str, ...],
        Key(word("forbids", "vieta|impedisce", "interdit|empêche"), parsers.names, everyday=True),
    ] = ()
    ends_on: Annotated[
        tuple[str, ...],
        Key(
            word("ends_on", "finisce_con", "prend_fin_sur"), parsers.Described(_endings, names=True)
        ),
    ] = ()
    stacks: Annotated[
        int,
        Key(
            word("stacks", "cumuli", "cumuls"),
            parsers.whole(1, 100),
            hint=say("how many copies may add up"),
        ),
    ] = 1


class EffectSheet(header.Sheet):
    resources: Annotated[
        dict[Name, Annotated[Gauge, Read(parsers.reserve)]],
        Key(
            word("resources", "risorse", "ressources"),
            hint=say("One on each line, such as “energy: 10”."),
        ),
    ] = {}  # noqa: RUF012
    takes: Annotated[
        dict[Name, Annotated[int, Read(parsers.Described(_percent, percent=True))]],
        Key(word("takes", "subisce", "subit"), hint=say("One on each line, such as “fire: 50%”.")),
    ] = {}  # noqa: RUF012
    stock: Annotated[
        dict[Name, Annotated[int, Read(parsers.count)]],
        Key(
            word("stock", "scorta|scorte", "stock"),
            hint=say("One on each line, such as “Kunai: 3”."),
        ),
    ] = {}  # noqa: RUF012


class EffectHeader(header.Header):
    conditions: Annotated[
        dict[header.Name, ConditionKeys],
        Key(CONDITIONS, hint=say("Such as Poisoned. An effect gives one for some turns.")),
    ] = {}  # noqa: RUF012
    creatures: Annotated[dict[header.Name, Any], Key(CREATURES)] = {}  # noqa: RUF012

    most_rows: ClassVar = {"conditions": MOST_CONDITIONS, "creatures": MOST_CREATURES}

    @classmethod
    def cross_check(cls, raw: object) -> Iterator[Fault]:
        yield from super().cross_check(raw)
        for field, most in EffectHeader.most_rows.items():
            if isinstance(table := cls.peek(raw).get(field), dict):
                yield from too_many(table, most)
                yield from repeated(list(table))
