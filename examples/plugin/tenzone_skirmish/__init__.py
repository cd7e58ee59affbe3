"""The classic d20 skirmish: initiative, an attack roll against armour, damage and healing."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tenzone import sdk
from tenzone.sdk import Line, Stat, owned, parsers, translated, word

LIFE = word("life|hit points|HP", "vita|punti ferita|PF", "vie|points de vie|PV")
ARMOUR = word("armour|armor|AC", "armatura|CA", "armure|CA")
POTIONS = word("potions", "pozioni", "potions")
POTION = sdk.parse("2d4+2")
_bonus = parsers.whole(-20, 20)


class Warrior(sdk.Fighter):
    life: Annotated[int, Stat(LIFE, parsers.gauge, vital=True)] = 20
    max_life: int = 20
    armour: Annotated[int, Stat(ARMOUR, parsers.whole(0, 40))] = 12
    attack: Annotated[int, Stat(word("attack", "attacco", "attaque"), _bonus)] = 3
    weapon: Annotated[int, Stat(word("weapon", "arma", "arme"), parsers.die(explodes=False))] = 8
    strength: Annotated[int, Stat(word("strength", "forza", "force"), _bonus)] = 1
    initiative: Annotated[int, Stat(word("initiative", "iniziativa", "initiative"), _bonus)] = 0
    potions: Annotated[int, Stat(POTIONS, parsers.whole(0, 99))] = 1
    ai: sdk.ByComputer = False


State = sdk.Turns[Warrior]
Context = sdk.Context[State]


class Swung(sdk.Event):
    who: str
    target: str
    roll: sdk.Sum
    armour: sdk.Sum
    result: str


class Drunk(sdk.Event):
    who: str
    roll: sdk.Roll


class Attack(sdk.Action):
    title = translated("Attack", "Attacca", "Attaquer")
    form = sdk.form(sdk.ATTACK, sdk.target())
    target: str | None = None

    def check(self, state: State, who: str) -> None:
        sdk.targets.enemy(state, who, self.target)

    def play(self, context: Context, who: str) -> None:
        target = sdk.targets.enemy(context.state, who, self.target)
        result = swing(context, who, [target])[target]
        context.then(RollDamage(who, target, dice={"miss": 0, "hit": 1, "critical": 2}[result]))


class RollDamage(sdk.Own):
    target: str
    dice: int

    def resolve(self, context: Context) -> None:
        if self.dice and context.state[self.target].out is None:
            weapon = sdk.parse(f"{self.dice}d{context.state[self.who].weapon}+strength")
            roll = context.evaluate(self.who, weapon.bind(context.state[self.who].in_formula))
            sdk.hurt(context, self.who, self.target, sdk.rolled_term(None, roll))
        sdk.effects.end_on(context, self.who, "attack")


def swing(context: Context, who: str, targets: Sequence[str]) -> dict[str, str]:
    """One d20 against each target's armour. A 20 is always a critical hit, and a 1 a miss."""
    me, results = context.state[who], {}
    face = context.roll(who, [sdk.Die(20)])[0].value
    roll = sdk.add_up(
        sdk.Term(face, name="d20"), sdk.Term(me.attack, "attack"), *sdk.effects.added(me, "attack")
    )
    for enemy in (context.state[name] for name in targets):
        own = sdk.effects.with_parts(enemy, "armour", sdk.Term(enemy.armour, "armour"))
        armour = sdk.add_up(*own, *sdk.effects.added(enemy, "defence"))
        hits = face > 1 and roll.total >= armour.total
        results[enemy.name] = "critical" if face == 20 else "hit" if hits else "miss"
        context.emit(Swung(who, enemy.name, roll, armour, results[enemy.name]))
    return results


class Heal(sdk.Action):
    title = translated("Give a potion", "Dai una pozione", "Donner une potion")
    form = sdk.form(word("heal|potion", "cura|pozione", "soigne|potion"), sdk.target())
    target: str | None = None

    def check(self, state: State, who: str) -> None:
        sdk.targets.ally(state, who, self.target)
        if not state[who].potions:
            texts = "{who} has no potion.", "{who} non ha pozioni.", "{who} n'a pas de potion."
            raise sdk.Refusal("no-potion", translated(*texts, who=who))

    def play(self, context: Context, who: str) -> None:
        roll = context.evaluate(who, POTION)
        context.emit(Drunk(who, roll))
        context.add(who, "potions", -1)
        context.add(self.target or who, "life", roll.total)


RESULTS = {
    "miss": translated("a miss", "mancato", "raté"),
    "hit": translated("a hit", "colpito", "touché"),
    "critical": translated("a critical hit", "colpo critico", "coup critique"),
}


class Skirmish(sdk.TurnOrder[Warrior]):
    name = word("skirmish", "schermaglia", "escarmouche")
    about = translated(
        "Roll a d20 against armour, in order of initiative.",
        "Un d20 contro l'armatura, in ordine d'iniziativa.",
        "Un d20 contre l'armure, dans l'ordre d'initiative.",
    )
    fighter, moves, stored = Warrior, (Attack, Heal), (Swung, Drunk, RollDamage)
    initiative = "d20+initiative"

    def tell(self, event: sdk.Event) -> Iterator[Line]:
        """A sum, or a number that is `owned`, shows as ? while the master hides its owner's."""
        match event:
            case Swung(who, target, roll, armour, result):
                d20 = sdk.Face(sdk.Rolled(sdk.Die(20), (roll.terms[0].value,)))
                text = translated(
                    "{who} attacks {target}: {roll} against {armour}, {result}",
                    "{who} attacca {target}: {roll} contro {armour}, {result}",
                    "{who} attaque {target} : {roll} contre {armour}, {result}",
                    who=who,
                    target=target,
                    roll=sdk.Dice(sdk.worked(roll, self.terms, who), who, (d20,), total=roll.total),
                    armour=sdk.worked(armour, self.terms, target),
                    result=RESULTS[result],
                )
                blow = sdk.gists.Blow(who, target, "miss" if result == "miss" else "hit")
                yield Line(text, gist=blow)
            case Drunk(who, roll):
                texts = "Potion: {roll}", "Pozione: {roll}", "Potion : {roll}"
                yield Line(translated(*texts, roll=owned(sdk.thrown(roll, who), who)))

    def hits(self, context: Context, who: str, targets: Sequence[str]) -> list[str]:
        """A community's techniques roll to hit as a weapon does."""
        return [name for name, result in swing(context, who, targets).items() if result != "miss"]

    def worth(self, state: State, who: str, move: sdk.Move) -> float:
        """Heal whoever is down to a third of their life. Otherwise, attack the weakest."""
        match move:
            case Heal(str(target)):
                return 7 if 3 * state[target].life <= state[target].max_life else -1
            case Attack(str(target)):
                me = state[who]
                return 0.6 * (me.weapon / 2 + me.strength) + 1 / max(1, state[target].life)
        return super().worth(state, who, move)
