"""Using an action or a support: who may, on whom, and at what price. None of this rolls."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tenzone import sdk
from tenzone.rules.reaction import catalogue, moves, refusals
from tenzone.rules.reaction import events as ev
from tenzone.rules.reaction.state import Blow, Combatant, Figure, Guard, Manoeuvre, ReactionState
from tenzone.sdk import Context, Move, Use, effects, replace

D = TypeVar("D", Blow, Guard)


def row_of(state: ReactionState, move: moves.RowMove) -> Manoeuvre:
    if isinstance(move, moves.Support):
        return state.catalogue.supports[move.name]
    return state.catalogue.actions[move.action]


def is_blow(state: ReactionState, move: Move) -> bool:
    return isinstance(move, moves.Attack) and not state.catalogue.actions[move.action].is_aid


def is_plain(fighter: Combatant, row: Manoeuvre) -> bool:
    """Whether effort is all that there is to using it."""
    return not (row.features or row.formulas or fighter.conditions or fighter.stock)


def must_be_open(state: ReactionState, who: str, move: Move) -> None:
    """Raises Refusal for a row that the fighter doesn't know, or a move that is forbidden."""
    fighter = state.fighters[who]
    if not (fighter.conditions or fighter.knows) or isinstance(move, moves.Pass | moves.Take):
        return
    if isinstance(verb := move.form.head, sdk.Word):
        effects.must_be_free(state, who, verb, verb.name)
        return
    if isinstance(move, moves.Stance):
        use = Use(who, move.name, sdk.PLAIN, ("stance",))
    else:
        assert isinstance(move, moves.RowMove)
        use = _unaimed(state, who, move)
    if not catalogue.is_known(state.catalogue, fighter.knows, use.row):
        raise refusals.unknown_row(who, use.row)
    effects.must_be_allowed(state, use)


def _unaimed(state: ReactionState, who: str, move: moves.RowMove) -> Use:
    row = row_of(state, move)
    tags: tuple[str, ...] = ("support",)
    if isinstance(move, moves.Defence):
        tags = ("action", row.kind, "defence", sdk.DEFEND.name)
    elif isinstance(move, moves.Attack):
        tags = ("action",) if row.is_aid else ("action", "attack")
    return Use(who, row.name, row.features or sdk.PLAIN, tags, (), move.amount)


def use_of(state: ReactionState, who: str, move: moves.RowMove, measured: bool = True) -> Use:
    """Raises Refusal. A blow's targets are filled in already, unless it takes in an area.

    If it is `measured`, the targets of any other row must be within its `range`.
    """
    row, use, blow = row_of(state, move), _unaimed(state, who, move), is_blow(state, move)
    aimed = move.targets
    if row.is_area or not blow:
        aimed = effects.aim(state, who, row.name, use.features, aimed, blow)
    if measured and not blow and row.range is not None:
        aimed = reached(state, who, move, aimed, row.range)
    return replace(use, targets=aimed)


def reached(
    state: ReactionState, who: str, move: moves.RowMove, aimed: Sequence[str], reach: int
) -> tuple[str, ...]:
    """An area takes in whoever is near enough, and other rows must reach all. Raises Refusal."""
    far = []
    for name in aimed:
        if state.distance(who, sdk.targets.present(state, name)) > reach:
            far.append(name)
    if not far:
        return tuple(aimed)
    row = row_of(state, move)
    if row.is_area:
        if len(far) < len(aimed):
            return tuple([name for name in aimed if name not in far])
        far.sort(key=lambda name: state.distance(who, name))
    raise refusals.out_of_reach(move, row, far[0], state.distance(who, far[0]), reach)


def figures(
    state: ReactionState, row: Manoeuvre, use: Use, targets: Sequence[str]
) -> Iterator[Figure]:
    """Damage is worked out for each target, and a pool for the first. Raises Refusal."""
    for key, formula in row.formulas:
        for target in targets if key == "damage" else targets[:1]:
            try:
                bound = formula.bind(effects.formulas.values(state, use, target))
            except sdk.DiceError as error:
                raise sdk.refusals.bad_dice(error.message) from None
            if bound.dice and key != "damage":
                raise refusals.dice_in_a_pool(row.name)
            yield Figure(row.name, key, target, bound)


def with_use(state: ReactionState, declared: D, use: Use, targets: Sequence[str]) -> D:
    """A blow or a guard that keeps what one of its rows will need. Raises Refusal."""
    row: Manoeuvre = state.catalogue.actions.get(use.row) or state.catalogue.supports[use.row]
    if not (row.features or row.formulas):
        return declared
    found = (*declared.figures, *figures(state, row, use, targets))
    return replace(declared, uses=(*declared.uses, use), figures=found)


def pay_effort(context: Context[ReactionState], who: str, effort: int, name: str) -> None:
    if effort > (left := context.state.fighters[who].effort):
        raise refusals.no_effort(who, effort, left)
    context.change(who, "effort", left - effort, name=name)


def spend(context: Context[ReactionState], who: str, row: Manoeuvre, use: Use | None) -> None:
    """Pay for it, and keep what it leaves behind. Using it twice doesn't double that.

    A plain row needs no `use`. Raises Refusal.
    """
    prices = {} if use is None else effects.costs(context.state, use, "effort", row.effort)
    effort = row.effort if use is None else prices.pop("effort", 0)
    if use and (terms := effects.added(context.state[who], "cost")):
        context.emit(ev.Surcharged(who, row.name, tuple(terms)))
    pay_effort(context, who, effort, row.name)
    if use:
        effects.pay(context, use, prices)
    lingers = row.no_dodge or row.dodge_dice or row.next_attack
    if lingers and row.bare not in (fighter := context.state[who]).lingering:
        lingering = (*fighter.lingering, row.bare)
        context.emit(ev.Readied(who, fighter.stance, lingering, fighter.hampered))
