"""How to play `limit`."""

from tenzone import sdk
from tenzone.rules.limit import moves
from tenzone.rules.limit.messages import TERMS
from tenzone.rules.limit.state import DEFENCES, OVERWHELMING, TOP_LIMIT, LimitState, Technique
from tenzone.sdk import row, say
from tenzone.sdk.guide import Guide, Point, last_side_wins


def guide(state: LimitState, who: str | None) -> Guide:
    turn = say(
        "One post is your whole turn: answer every attack on you, then attack. "
        "The faster side goes first."
    )
    limit = say(
        "It rises by 1 each turn, up to {top}. Your attacks and supports must fit in it together. "
        "Each defence has all of it afresh. Techniques may also cost chakra.",
        top=TOP_LIMIT,
    )
    defence = say("Its power comes off the oldest attack's, and the rest is damage.")
    take = say("{take} accepts the whole blow.", take=moves.Take())
    several = say("One defence can meet several attacks, if its own Limit reaches their sum.")
    power = say("They share its power.")
    if state.options.defence_power == "each":
        power = say("Each meets its full power.")
    heavy = say("{least} or more in one hit must be played as a serious blow.", least=OVERWHELMING)
    guard, attack = _plainest(state, who, *DEFENCES), _plainest(state, who, "attack")
    points = [
        Point(say("Your turn to post"), turn),
        Point(TERMS["limit"], limit),
        Point(
            moves.Defend(guard) if guard else sdk.say_in("limit", "Defence"),
            row([defence, take], " "),
        ),
        Point("x2", row([several, power], " ")),
        Point(say("Heavy damage"), heavy),
    ]
    target = next((enemy.name for enemy in state.enemies(who)), None) if who else None
    goal = last_side_wins(say("At 0 {life}, you are out.", life=TERMS["life"]))
    if not attack:
        return Guide(goal, points, say("I hold my ground, and wait."), [moves.Pass()])
    return Guide(goal, points, say("I see my chance, and take it."), [moves.Attack(attack, target)])


def _plainest(state: LimitState, who: str | None, *kinds: str) -> tuple[sdk.Quote, ...]:
    """The fighter's technique of lowest Limit that needs no more than its name and a target."""

    def is_plain(technique: Technique) -> bool:
        features = technique.features or sdk.PLAIN
        return not features.amount and isinstance(features.targets or 1, int)

    rows = state.known_by(state[who]) if who else state.techniques.values()
    known = [own for own in rows if own.kind in kinds and is_plain(own)]
    known.sort(key=lambda own: (own.limit_in(TOP_LIMIT), own.has_effects, own.cost))
    return tuple(sdk.Quote(own.name) for own in known[:1])
