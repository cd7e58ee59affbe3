"""Why the best move is best, in words.

The solver picks the move. The reason is the first fact of the position that speaks for that move,
and each figure in it is exact.
"""

from typing import TYPE_CHECKING

from tenzone import sdk
from tenzone.rules.duel import offers
from tenzone.rules.duel.arithmetic import FAINT_AT, FIGHTS_FROM
from tenzone.rules.duel.coach.verdicts import TOO_SMALL, Hint
from tenzone.rules.duel.state import Choice, Duellist, DuelState
from tenzone.sdk import Line, Message, say

if TYPE_CHECKING:
    from tenzone.rules.duel.solver.outlook import Outlook

_AS_GOOD = 0.005
_WORTH_SAYING = 0.1
_LIKELY = 0.5


def advice(state: DuelState, options: Hint) -> list[Line]:
    """The best of a hint's moves, and its reason. Empty if there are none."""
    if not options:
        return []
    from tenzone.rules.duel.solver.outlook import outlook

    (best, chance), *others = options
    if chance < TOO_SMALL:
        return [Line(say("No move leaves a real chance of winning."), strong=True)]
    me = next(fighter for fighter in state.fighters.values() if fighter.is_person)
    enemy, odds, move = state.opponent(me.name), outlook(state, me.name), offers.name_of(best)
    if choice := state.choices.get(me.name):
        reason = (_keep if move == "keep" else _reroll)(
            choice, state.breath_cost(choice), me, enemy, odds
        )
    else:
        reason = _ACTIONS[move](me, enemy, odds)
    lines = [Line(say("Best move: {move}.", move=offers.label(best)), strong=True), Line(reason)]
    if others and chance - others[0][1] < _AS_GOOD:
        lines.append(Line(say("Almost as good: {move}.", move=offers.label(others[0][0]))))
    return lines


def _share(chance: float) -> sdk.Percent:
    """With enough decimals that what is only likely doesn't read as certain."""
    doubt = min(chance, 1 - chance)
    return sdk.Percent(chance, 2 if TOO_SMALL < doubt < 0.01 else 0)


def _attack(me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if odds.kills >= _LIKELY / 2:
        return _kills(enemy, odds)
    if enemy.breath < FIGHTS_FROM:
        return say("{who} has no breath and must rest, so nothing stops your blow.", who=enemy.name)
    if not odds.attacks:
        return say(
            "{who} won't attack this round, so you can strike without being hit.", who=enemy.name
        )
    if not odds.guards:
        return say("{who} won't guard this round, so trading blows pays.", who=enemy.name)
    if odds.guards < _LIKELY:
        return say(
            "{who} has only a {chance} chance of guarding now, so trading blows pays.",
            who=enemy.name,
            chance=_share(odds.guards),
        )
    return say(
        "{who} may well guard, but waiting would gain you no more than a blow does.", who=enemy.name
    )


def _kills(enemy: Duellist, odds: "Outlook") -> Message:
    return say(
        "{who} has {life} life left: this blow has a {chance} chance of taking it all.",
        who=enemy.name,
        life=enemy.life,
        chance=_share(odds.kills),
    )


def _defend(me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if not odds.attacks:
        return say(
            "{who} won't attack this round. A guard bides your time for little breath.",
            who=enemy.name,
        )
    return say(
        "{who} has a {chance} chance of attacking now. A guard softens the blow, and costs you "
        "only your lowest die in breath, while an attack costs the highest.",
        who=enemy.name,
        chance=_share(odds.attacks),
    )


def _rest(me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if me.breath < FIGHTS_FROM:
        return say("You have no breath to attack or defend with, and resting brings it back.")
    if me.breath >= me.max_breath:
        return say("Resting lets this round go by, and keeps all your breath for a better one.")
    if not odds.attacks:
        return say(
            "{who} won't attack this round, so it is a safe time to get your breath back.",
            who=enemy.name,
        )
    if odds.faints >= _WORTH_SAYING:
        return say(
            "With {breath} breath, an attack has a {chance} chance of making you faint.",
            breath=me.breath,
            chance=_share(odds.faints),
        )
    return say(
        "{who} has a {chance} chance of attacking now, but breath for later is worth that risk.",
        who=enemy.name,
        chance=_share(odds.attacks),
    )


def _heal(me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if not odds.attacks:
        return say("{who} won't attack this round, so it is a safe time to heal.", who=enemy.name)
    return say("With {life} life left, healing is the best use of a fate point.", life=me.life)


def _flee(me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    return say("Your best hope is that you both run, and that only you survive it.")


_ACTIONS = {"attack": _attack, "defend": _defend, "rest": _rest, "heal": _heal, "flee": _flee}


def _keep(choice: Choice, cost: int, me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if choice.action == "attack" and odds.kills >= _LIKELY:
        return _kills(enemy, odds)
    if choice.action == "defend" and not odds.attacks:
        return say(
            "{who} won't attack this round, so a higher guard would stop nothing.", who=enemy.name
        )
    if odds.higher < _LIKELY:
        return say(
            "A new roll has only a {chance} chance of beating your {total}.",
            chance=_share(odds.higher),
            total=choice.throws[-1].total,
        )
    return say(
        "A new roll may well be higher, but it would not gain enough to be worth a fate point."
    )


def _reroll(choice: Choice, cost: int, me: Duellist, enemy: Duellist, odds: "Outlook") -> Message:
    if me.breath - cost <= FAINT_AT:
        return say("This roll costs {cost} breath, which would make you faint.", cost=cost)
    if odds.cheaper > odds.higher or (choice.action == "defend" and not odds.attacks):
        return say(
            "This roll costs {cost} breath, and a new one has a {chance} chance of costing less.",
            cost=cost,
            chance=_share(odds.cheaper),
        )
    return say(
        "A new roll has a {chance} chance of beating your {total}. Here that is worth it.",
        chance=_share(odds.higher),
        total=choice.throws[-1].total,
    )
