"""The events of a `wounds` fight in words."""

from collections.abc import Iterator

from tenzone import sdk
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds import moves
from tenzone.sdk import Line, Message, Move, detail, joined, owned, row, say, say_count, say_in

TERMS = {
    "life": say_in("wounds", "wound levels left"),
    "vitality": say_in("wounds", "vitality"),
    "chakra": say_in("wounds", "chakra"),
    "nindo": say_in("wounds", "nindo"),
    "strength": say_in("wounds", "strength"),
    "vigor": say_in("wounds", "vigor"),
    "fighting": say_in("wounds", "fighting"),
    "toughness": say_in("wounds", "toughness"),
    "parry": say_in("wounds", "parry"),
    "armour": row([sdk.headers.ARMOUR]),
    "weapon": say_in("wounds", "weapon"),
    "degrees": say_in("wounds", "degrees"),
    "accelerations": say_in("wounds", "accelerations"),
    "twice": say("strength is rolled twice"),
    "endure": say("twice the damage over toughness"),
    "stun": say("lost to the stun"),
    "replaced": say("a later post replaces it"),
    "action-lost": say("the action was lost"),
    "stunned": say("the ninja is stunned"),
    "incapacitated": say("the ninja is incapacitated"),
    "one-action": say("no action is left"),
    "no-vitality": say("too little vitality is left"),
    "no-chakra": say("too little chakra is left"),
    "no-nindo": say("no nindo is left"),
}

WOUND_LEVELS = (
    say_in("wounds", "unhurt"),
    say_in("wounds", "hurt"),
    say_in("wounds", "wounded"),
    say_in("wounds", "dying"),
)
FATIGUE_LEVELS = (
    say_in("wounds", "fresh"),
    say_in("wounds", "winded"),
    say_in("wounds", "exhausted"),
)
RESULTS = {
    **sdk.OUT,
    "incapacitated": say_in("wounds", "incapacitated"),
    "standing": say_in("wounds", "still standing"),
}


def tell(event: sdk.Event) -> Iterator[Line]:
    match event:
        case sdk.events.Changed():
            if change := _change(event):
                text = row([change, event.name], " · ") if event.name else change
                yield detail(text, _news(event))
        case ev.Played(who, move):
            yield sdk.deed(who, _heading(who, move))
        case ev.Tried(who, "attack", trial):
            blow = sdk.gists.Blow(who, trial.parried_by, "miss" if trial.degrees is None else "hit")
            yield detail(_trial(who, "attack", trial), blow)
        case ev.Tried(who, purpose, trial):
            yield detail(_trial(who, purpose, trial))
        case ev.Surcharged(who, name, added):
            terms = joined(sdk.figure(t.name, owned(f"{t.value:+}", who)) for t in added)
            yield sdk.routine(say("Cost of {what} · {changes}", what=name, changes=terms))
        case ev.ActionLost(who):
            yield detail(say("{who} loses the action.", who=who))
        case ev.HeldAlready(who):
            yield detail(say("{who} holds one already, and held actions don't add up.", who=who))
        case ev.DamageRolled(who, (), damage, str(target)):
            sum_ = sdk.worked(damage, TERMS, who)
            yield sdk.routine(say("Damage to {who} · {sum}", who=target, sum=sum_))
        case ev.DamageRolled(who, (), damage):
            yield sdk.routine(say("Fixed damage · {sum}", sum=sdk.worked(damage, TERMS, who)))
        case ev.DamageRolled(who, strength, damage):
            yield from (sdk.routine(row([owned(_roll(who, roll), who)])) for roll in strength)
            yield sdk.routine(say("Damage · {sum}", sum=sdk.worked(damage, TERMS, who)))
        case ev.Landed():
            named = event.victim if event.technique else None
            text = row([named, _landed(event)], " · ") if named else _landed(event)
            yield detail(text, _harm(event))
        case ev.TraitChanged(trait, before, ninja):
            changed = sdk.events.Changed(ninja.name, trait, str(before), str(ninja.trait(trait)))
            yield detail(sdk.changed(changed, TERMS[trait], None))
        case ev.Soaked(cancelled, left):
            text = say_count(
                "{count} wound is cancelled, which leaves {left}.",
                "{count} wounds are cancelled, which leaves {left}.",
                cancelled,
                left=left,
            )
            yield detail(text)
        case ev.Lapsed(victim):
            yield Line(say("The hit that was waiting for {who} is dropped.", who=victim))
        case ev.Felled(who, "doom"):
            yield Line(say("The last draw on fatigue kills {who}.", who=who))
        case ev.Felled(who, cause):
            yield detail(_felled(who, cause))
        case ev.Rested(who, periods, period, each):
            text = say_count(
                "{count} whole period of {time} × {each} = {total} vitality, up to the most",
                "{count} whole periods of {time} × {each} = {total} vitality, up to the most",
                periods,
                time=_duration(period),
                each=sdk.figure(TERMS["vigor"], owned(each, who)),
                total=owned(periods * each, who),
            )
            yield detail(text)
        case ev.TableRolled(who, roll, result):
            yield Line(say("{who} is past the third wound, and rolls on the table", who=who))
            yield detail(row([sdk.thrown(roll, None), RESULTS[result]], " · "))


def _heading(who: str, move: Move) -> Message:
    match move:
        case moves.Attack(target):
            return say("{who} attacks {target}", who=who, target=target)
        case moves.UseTechnique(name, targets, amount):
            what = name if amount is None else sdk.aside(name, amount)
            if targets == (who,):
                return say("{who} uses {what}", who=who, what=what)
            return say(
                "{who} uses {what} on {names}", who=who, what=what, names=sdk.all_of(targets)
            )
        case moves.Hit(_, target):
            return say("{who} hits {target}", who=who, target=target)
        case moves.Damage(_, amount):
            return say("{who} takes {amount} damage", who=who, amount=amount)
        case moves.Push(points):
            return say_count(
                "{who} pushes through {count} point of wound penalty",
                "{who} pushes through {count} points of wound penalty",
                points or 0,
                who=who,
            )
        case moves.Recover(pay=True):
            return say("{who} pays to shake off the stun", who=who)
        case moves.Rest(_, minutes, light):
            if light:
                return say("{who} takes it easy for {time}", who=who, time=_duration(minutes))
            return say("{who} rests for {time}", who=who, time=_duration(minutes))
    return {
        moves.Gather: say("{who} gathers chakra", who=who),
        moves.Hold: say("{who} holds an action", who=who),
        moves.Pass: say("{who} passes", who=who),
        moves.Recover: say("{who} tries to recover", who=who),
        moves.Draw: say("{who} draws on fatigue", who=who),
        moves.Breathe: say("{who} takes a breath", who=who),
        moves.Accept: say("{who} accepts the hit", who=who),
        moves.Soak: say("{who} soaks the hit", who=who),
        moves.Endure: say("{who} endures the hit, and avoids the stun", who=who),
        moves.Heal: say("{who} is treated", who=who),
    }[type(move)]


def _felled(who: str, cause: str) -> Message:
    return {
        "extra": say("{who} is not a ninja, and can't fight on once stunned.", who=who),
        "wounded extra": say("{who} is not a ninja, and can't fight on once wounded.", who=who),
        "helpless": say("{who} takes a wound while incapacitated.", who=who),
        "alone": say("{who} is still incapacitated, and has no ally left standing.", who=who),
    }[cause]


def _duration(minutes: int) -> object:
    days, hours, minutes = minutes // 1440, minutes // 60 % 24, minutes % 60
    parts = [
        say_count("{count} day", "{count} days", days),
        say_count("{count} hour", "{count} hours", hours),
        say_count("{count} minute", "{count} minutes", minutes),
    ]
    return joined([part for part in parts if part.values["count"]] or parts[-1:])


def _roll(who: str, roll: ev.TraitRoll) -> sdk.Dice:
    best = max(roll.dice, key=lambda die: die.value)
    faces = [sdk.Face(die, "kept" if die is best else "dropped") for die in roll.dice]
    drawn = tuple(faces) if len(faces) > 1 else (sdk.Face(best),)
    return sdk.Dice(_roll_in_words(roll), who, drawn, TERMS[roll.trait], roll.total)


def _roll_in_words(roll: ev.TraitRoll) -> Message:
    own, *bonus = roll.dice
    dice: object = sdk.figure(sdk.aside(TERMS[roll.trait], str(own.die)), str(own))
    if bonus:
        dice = say("{trait} or bonus die {bonus}", trait=dice, bonus=str(bonus[0]))
    for term in roll.added:
        amount = sdk.figure(term.name, abs(term.value)) if term.name else abs(term.value)
        dice = row([dice, sdk.figure("−" if term.value < 0 else "+", amount)], ", ")
    if penalty := roll.penalty:
        return say(
            "{dice}, − {penalty} for wounds = {total}", dice=dice, penalty=penalty, total=roll.total
        )
    return row([dice, roll.total], " = ") if bonus or roll.added else row([dice])


def _trial(who: str, purpose: str, trial: ev.Trial) -> Message:
    result = say("a miss") if purpose == "attack" else say("a failure")
    if trial.degrees is not None:
        result = say("a hit") if purpose == "attack" else say("a success")
    if trial.degrees:
        result = say_count(
            "{result} with {count} degree",
            "{result} with {count} degrees",
            trial.degrees,
            result=result,
        )
    target: object = trial.target
    if trial.parried_by and trial.parry:
        target = sdk.worked(trial.parry, TERMS, trial.parried_by)
    elif trial.parried_by:
        target = sdk.figure(TERMS["parry"], owned(target, trial.parried_by))
    roll = owned(_roll(who, trial.roll), who)
    text = say("{roll} against {target}: {result}", roll=roll, target=target, result=result)
    return say("Exhausted · {roll}", roll=text) if purpose == "stir" else text


def _landed(hit: ev.Landed) -> Message:
    over = owned(hit.damage - hit.toughness, hit.victim)
    wounds = say_count("{count} wound", "{count} wounds", hit.wounds)
    if hit.damage < hit.toughness:
        effect = say("no effect")
    elif hit.was_stunned:
        effect = say("{over} over, and stunned already: {wounds}", over=over, wounds=wounds)
    elif hit.wounds:
        effect = say("{over} over: a stun and {wounds}", over=over, wounds=wounds)
    else:
        effect = say("{over} over: a stun", over=over)
    damage: object = owned(hit.damage, *hit.reads) if hit.reads else hit.damage
    if hit.scaled:
        damage = sdk.worked(hit.scaled, TERMS, hit.victim)
    if hit.resisting:
        toughness = sdk.worked(hit.resisting, TERMS, hit.victim)
        return say(
            "{damage} against {toughness} · {effect}",
            damage=damage,
            toughness=toughness,
            effect=effect,
        )
    return say(
        "{damage} against toughness {toughness} · {effect}",
        damage=damage,
        toughness=owned(hit.toughness, hit.victim),
        effect=effect,
    )


def _harm(hit: ev.Landed) -> sdk.gists.Harm:
    wounds = say_count("{count} wound", "{count} wounds", hit.wounds)
    if hit.damage < hit.toughness or (hit.was_stunned and not hit.wounds):
        return sdk.gists.Harm(hit.victim, say("no effect"), "miss")
    if not hit.wounds:
        return sdk.gists.Harm(hit.victim, say("a stun"), "hit")
    both = say("a stun and {wounds}", wounds=wounds)
    return sdk.gists.Harm(hit.victim, wounds if hit.was_stunned else both, "heavy")


def _news(change: sdk.events.Changed) -> sdk.gists.News | None:
    who = change.who
    match change.key, change.before, change.after:
        case "wounds", int(before), int(after):
            count = abs(after - before)
            hurt = say_count(
                "{who} takes {count} wound", "{who} takes {count} wounds", count, who=who
            )
            healed = say_count(
                "{who} heals {count} wound", "{who} heals {count} wounds", count, who=who
            )
            if after > before:
                return sdk.gists.News(who, hurt, "heavy", numeric=True)
            return sdk.gists.News(who, healed, "heal", numeric=True)
        case "incapacitated", _, True:
            return sdk.gists.News(who, say("{who} is incapacitated.", who=who), "fall")
    return None


def _change(change: sdk.events.Changed) -> Message | None:
    who = change.who
    figures = {"before": owned(change.before, who), "after": owned(change.after, who)}
    match change.key, change.after:
        case "wounds", int(count):
            level = owned(WOUND_LEVELS[count], who)
            return say("{who} {before} → {after} wounds ({level})", who=who, level=level, **figures)
        case "fatigue", int(count):
            level = owned(FATIGUE_LEVELS[count], who)
            return say(
                "{who} {before} → {after} fatigue ({level})", who=who, level=level, **figures
            )
        case "stunned", True:
            return say("{who} is stunned.", who=who)
        case "stunned", False:
            return say("{who} is no longer stunned.", who=who)
        case "incapacitated", True:
            return say("{who} is incapacitated.", who=who)
        case "incapacitated", False:
            return say("{who} is no longer incapacitated.", who=who)
        case "dies_after", None:
            return say("{who} is no longer doomed.", who=who)
        case "dies_after", last:
            return say("{who} is doomed, and will die as round {last} ends.", who=who, last=last)
        case "held_since", None if change.cause == "stun":
            return say("{who} loses the held action.", who=who)
        case "held_since", _ if change.cause == "used":
            return say("{who} uses the action held earlier.", who=who)
    return None
