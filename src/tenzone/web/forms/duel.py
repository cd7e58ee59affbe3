"""The duel's form: a button for each action, then keep or reroll.

Nothing here may depend on the opponent's choice.
"""

from collections.abc import Mapping

from tenzone.core.choices import choices
from tenzone.core.messages import figure
from tenzone.core.move import Move
from tenzone.core.scene import Scene
from tenzone.core.value import replace
from tenzone.dice import in_order
from tenzone.rules.duel import SYSTEM, exchange, moves
from tenzone.rules.duel.arithmetic import FAINT_AT, FLIGHT_TOLL
from tenzone.rules.duel.choosing import dice_for
from tenzone.rules.duel.messages import TERMS
from tenzone.rules.duel.state import Choice, DuelState, Throw
from tenzone.web.forms import labels
from tenzone.web.forms.fields import Field, Group, Option, dotted
from tenzone.web.forms.picks import Picks
from tenzone.wording.message import joined, say, say_in

_MOVE = "m.move"
_MOVES: dict[str, Move] = {
    "attack": moves.Attack(),
    "defend": moves.Defend(),
    "rest": moves.Rest(),
    "heal": moves.Heal(),
    "flee": moves.Flee(),
    "keep": moves.Keep(),
    "reroll": moves.Reroll(),
}
_ACTIONS = {
    "attack": (say_in("button", "Attack"), say("the highest die costs breath")),
    "defend": (say_in("button", "Defend"), say("the lowest die costs breath")),
    "rest": (say_in("button", "Rest"), say("restores breath")),
    "heal": (say_in("button", "Heal"), say("restores life")),
    "flee": (
        say_in("button", "Flee"),
        say("ends the duel, and costs {toll} life less the roll", toll=FLIGHT_TOLL),
    ),
}


def offer(state: DuelState, who: str, values: Mapping[str, str]) -> list[Group]:
    if (choice := state.choices.get(who)) is not None:
        return [_rolled(state, who, choice)]
    legal = choices(SYSTEM, state, who)
    options = [_action(state, who, move) for move in legal if isinstance(move, moves.Action)]
    return [Group(parts=[Field("buttons", _MOVE, labels.ACTION, options, wide=True)])]


def read(state: DuelState, who: str, picks: Picks) -> list[Move]:
    move = picks.meaning(_MOVE, _MOVES)
    return [] if move is None else [move]


def _action(state: DuelState, who: str, move: moves.Action) -> Option:
    label, effect = _ACTIONS[move.name]
    dice = joined(in_order([die for _, die in dice_for(state[who], move.name)]), " + ")
    return Option(move.name, label, dotted(dice, effect, _fate(state, who, move)))


def _fate(state: DuelState, who: str, move: Move) -> object:
    points = SYSTEM.price(state, who, [move])["fate"]
    return points and figure(-points, TERMS["fate"])


def _rolled(state: DuelState, who: str, choice: Choice) -> Group:
    throw, after = choice.throws[-1], _breath_after(state, who, choice)
    cost = figure(TERMS["breath"], joined([state[who].breath, after], " → "))
    options = [
        Option("keep", say_in("button", "Keep"), cost),
        Option("reroll", say_in("button", "Reroll"), _fate(state, who, moves.Reroll())),
    ]
    faints = say("Keep this roll and you faint: your breath falls to {breath}.", breath=after)
    return Group(
        dotted(_ACTIONS[choice.action][0], say("total {total}", total=throw.total)),
        [Field("buttons", _MOVE, say("Keep this roll?"), options, wide=True)],
        dice=[(TERMS[key], die) for key, die in zip(throw.keys, throw.dice, strict=True)],
        warning=faints if after <= FAINT_AT else None,
    )


def _breath_after(state: DuelState, who: str, choice: Choice) -> int:
    """Found by playing the roll against an opponent who does nothing."""
    idle = Choice("rest", throws=(Throw((), (), 0),))
    both = {who: replace(choice, kept=True), state.opponent(who).name: idle}
    scene = Scene.scratch(replace(state, choices=both))
    exchange.advance(scene)
    return scene.state[who].breath
