"""Judging one post: a Refusal, or the entry to append. The log itself is never touched here."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from tenzone.core import common_rules, computers, refusals, targets
from tenzone.core import events as ev
from tenzone.core.dice_record import Cast, faces_of
from tenzone.core.live_context import LiveContext
from tenzone.core.log import Entry, Log, Post, without_proposal
from tenzone.core.move import Move, Pick
from tenzone.core.moves import SHARED, Decline, End, FreeRoll, Report, Resume, Skip, Undo, Yield
from tenzone.core.queue import run
from tenzone.core.refusal import Blame, Refusal
from tenzone.core.slips import must_be_meant
from tenzone.core.state import LATER, AnyState, Proposal
from tenzone.core.step import Plan
from tenzone.core.system import AnySystem
from tenzone.dice import DiceError, Expression, Seeded, Values, parse

MOST_FACES = 2_000
"""In one fighter's queue, and in one post."""
MOST_FREE_DICE = 1_000
"""In all of one post's free rolls. A die counts once, however often it explodes."""

Groups = Sequence[tuple[Move, ...]]
Dealer = Callable[[str, str], Seeded]
"""Gives the faces of a seed's stream. A replay has its own, since the seed may be secret."""


def open_fight(system: AnySystem, state: AnyState, seed: str, deal: Dealer = Seeded) -> Entry:
    """The first entry. If no person has to move first, the fight gets going in it."""
    context = LiveContext(system, state, deal(seed, "opening"))
    context.emit(ev.Opened(state))
    get_going(context)
    return Entry(0, Post(None), tuple(context.events), casts=tuple(context.casts))


def get_going(context: LiveContext[AnyState]) -> None:
    """From a header's state to the first thing that has to be waited for."""
    for fighter in context.state.present():
        context.system.review(context, fighter.name, None)
    run(context, Plan())
    computers.play(context)


def is_sealed(log: Log[AnyState], post: Post) -> bool:
    """Whether a post tells something of a blind choice, or of a failed try at one."""
    if not log.sealing:
        return False
    tried = post.author is not None and any(note.may_be_a_choice for note in post.notes)
    return tried or any(
        isinstance(move, Report | Skip) or not isinstance(move, SHARED) for move in post.moves
    )


def judge(
    log: Log[AnyState],
    post: Post,
    number: int,
    seed: str,
    deal: Dealer = Seeded,
    replies: bool = True,
    recorded: bool = False,
) -> Entry:
    """Raises Refusal, which depends on the seed in no way. `replies` are the computer's posts.

    A `recorded` post was accepted once, so it is too late to ask whether it was meant.
    """
    sealed = is_sealed(log, post)
    if not post.moves:
        return Entry(number, post, (), sealed)
    context = LiveContext(log.system, log.state, deal(seed, log.stream(post.author, sealed)))
    for move in post.moves:
        _must_be_allowed(post.author, move)
    if not recorded:
        must_be_meant(log.state, post.moves)
        _must_hold_few_dice(log, post)
    _roll_freely(context, log, post, sealed, seed, deal)
    before = play(context, log, post) if post.has_moves else log.state
    if replies and post.has_moves and not _stays_paused(context, before, post):
        computers.play(context)
    undoable = without_proposal(context.state) != without_proposal(before)
    return Entry(number, post, tuple(context.events), sealed, undoable, tuple(context.casts))


def _stays_paused(context: LiveContext[AnyState], before: AnyState, post: Post) -> bool:
    """So that the master can look, change or undo without setting off thousands of posts."""
    paused = targets.is_paused(context.system, before)
    return paused and not context.attended and Resume() not in post.moves


def _must_be_allowed(author: str | None, move: Move) -> None:
    with Blame(move):
        if author is not None and move.master_only:
            raise refusals.master_only(move)
        if author is not None and isinstance(move, End) and move.winner is not None:
            raise refusals.only_master_names_winner()
        own = isinstance(move, Yield) or not (move.master_only or isinstance(move, SHARED))
        if author is None and own:
            raise refusals.fighters_only(move)


def _must_hold_few_dice(log: Log[AnyState], post: Post) -> None:
    """Every die and face is shown, each time that anyone looks at the fight."""
    dice = faces = 0
    for move in post.moves:
        if isinstance(move, FreeRoll):
            if (dice := dice + len(_bound(log, post.author, move).dice)) > MOST_FREE_DICE:
                raise refusals.too_many_dice(MOST_FREE_DICE).at(move)
        elif isinstance(move, Report) and (faces := faces + len(move.faces)) > MOST_FACES:
            raise refusals.too_many_reported(MOST_FACES).at(move)


def _roll_freely(
    context: LiveContext[AnyState],
    log: Log[AnyState],
    post: Post,
    sealed: bool,
    seed: str,
    deal: Dealer,
) -> None:
    made: Counter[str] = Counter()
    for move in post.moves:
        if isinstance(move, FreeRoll):
            dice = _bound(log, post.author, move)
            kind = log.free_stream(post.author, sealed, dice, 0)
            stream = log.free_stream(post.author, sealed, dice, made[kind])
            made[kind] += 1
            roll = dice.roll(deal(seed, stream))
            context.emit(ev.RolledFreely(post.author, roll))
            context.casts.append(Cast(post.author, faces_of(roll.dice), stream))


def _bound(log: Log[AnyState], author: str | None, move: FreeRoll) -> Expression:
    values: Values = log.state[author].in_formula if author else lambda name: None
    try:
        return parse(move.dice).bind(values)
    except DiceError as error:
        raise refusals.bad_dice(error.message).at(move) from None


def play(context: LiveContext[AnyState], log: Log[AnyState], post: Post) -> AnyState:
    """Play a post's moves. Returns the state that an undo of this post would go back to."""
    author = post.author
    moves = [move for move in post.moves if not isinstance(move, FreeRoll)]
    if declines := [move for move in moves if isinstance(move, Decline)]:
        moves = [move for move in moves if not isinstance(move, Decline)]
        # In a blind fight, this refusal would tell that a secret choice has ended the proposal.
        if context.state.proposal is None and not log.sealing:
            raise refusals.nothing_proposed().at(declines[0])
        context.emit(ev.Declined())
        if not moves:
            return context.state
    if author is not None and (asked := [m for m in moves if isinstance(m, Undo | End)]):
        if len(moves) > 1:
            raise refusals.proposal_stands_alone(asked[0]).at(asked[0])
        if not _agreed(context, log, author, asked[0]):
            return context.state
        author = None
    if context.state.proposal is not None:
        context.emit(ev.ProposalClosed())
    moves = _undo(context, log, moves)
    before = context.state
    reports = [move for move in moves if isinstance(move, Report)]
    for report in reports:
        with Blame(report):
            _report(context, author, report)
    groups = _grouped(author, [move for move in moves if not isinstance(move, Report)])
    try:
        if not _overtaken(context, author, groups, bool(reports)):
            _play_groups(context, author, groups)
    except refusals.ImpossibleFace as refusal:
        raise refusal.at(reports[0]) from None
    return before


def _agreed(context: LiveContext[AnyState], log: Log[AnyState], who: str, move: Move) -> bool:
    """Add a fighter to a proposal. True once every person who has been in the fight is on it."""
    state = context.state
    people = [
        f.name for f in state.fighters.values() if f.is_person and f.out != LATER and not f.summoned
    ]
    with Blame(move):
        if state.over and not move.after_end:
            raise refusals.fight_over()
        # In a blind fight, this refusal would tell that the opponent has not moved.
        if isinstance(move, Undo) and not log.history and not log.system.blind:
            raise refusals.nothing_to_undo()
        if who not in people:
            raise (refusals.not_in_fight if state[who].out else refusals.played_by_nobody)(who)
    standing = state.proposal.backers if state.proposal and state.proposal.move == move else ()
    backers = standing if who in standing else (*standing, who)
    missing = tuple(name for name in people if name not in backers)
    context.emit(ev.Proposed(Proposal(move, backers), missing))
    return not missing


def _undo(context: LiveContext[AnyState], log: Log[AnyState], moves: list[Move]) -> list[Move]:
    """Carry out a post's leading undos, and return its other moves."""
    done = 0
    for index, move in enumerate(moves):
        if isinstance(move, Undo):
            if index != done:
                raise refusals.undo_comes_first().at(move)
            if done == len(log.history):
                raise refusals.nothing_to_undo().at(move)
            done += 1
            number, context.state = log.history[-done]
            context.emit(ev.Undone(number))
    for move in moves[done:] if done else ():
        _must_name_nobody_undone(context.state, move)
    return moves[done:]


def _must_name_nobody_undone(state: AnyState, move: Move) -> None:
    """The post was read before its undo, which may have taken a summon back."""
    for slot in move.form.slots:
        if isinstance(slot, Pick) and slot.kind == "fighter":
            named = getattr(move, slot.field)
            for name in named if slot.many else filter(None, [named]):
                if name not in state.fighters:
                    raise refusals.is_out(name).at(move)


def _report(context: LiveContext[AnyState], author: str | None, report: Report) -> None:
    state = context.state
    if state.over:
        raise refusals.fight_over()
    if not state.setup.table_dice:
        raise refusals.no_table_dice()
    who = report.who or author
    if who is None:
        unplayed = [f.name for f in state.present() if not f.is_person]
        everyone = [f.name for f in state.present()]
        who = targets.only_one(None, [debt.who for debt in state.debts] or unplayed or everyone)
    if author and state.player(author) != state.player(who) and state[who].is_person:
        raise refusals.not_your_dice(state.player(who))
    queue = state.faces.get(who, ()) + report.faces
    if len(queue) > MOST_FACES:
        raise refusals.too_many_faces(MOST_FACES)
    context.fresh_faces[who] = context.fresh_faces.get(who, 0) + len(report.faces)
    context.emit(ev.FacesReported(who, queue, report.faces))


def _grouped(author: str | None, moves: Sequence[Move]) -> Groups:
    """What is judged together: all of a fighter's own moves, and each other move alone."""
    if author is None:
        return [(move,) for move in moves]
    for move, following in pairwise(moves):
        if isinstance(move, Yield):
            raise refusals.yield_comes_last().at(following)
    own = tuple(move for move in moves if not isinstance(move, SHARED))
    return [own] * bool(own) + [(move,) for move in moves if isinstance(move, SHARED)]


def _overtaken(
    context: LiveContext[AnyState], author: str | None, groups: Groups, paid: bool
) -> bool:
    """Use a post's table dice before judging its other moves. True if the roll voids them.

    A blind system judges first, or a refusal would be a look at the opponent's choice.
    """
    if not (paid and groups and context.state.debts) or context.system.blind:
        return False
    if any(isinstance(group[0], Skip) for group in groups):
        return False
    was_in = author is not None and context.state[author].out is None
    context.still_to_move = author
    run(context, Plan())
    context.still_to_move = None
    fell = was_in and author is not None and context.state[author].out is not None
    if fell or context.state.over:
        _perform(context, author, groups, refuse=0)
    return fell or context.state.over


def _play_groups(context: LiveContext[AnyState], author: str | None, groups: Groups) -> None:
    """The first group is judged before any dice. The others are judged in a rehearsal that has
    none; if the real dice then make one impossible, it is void."""
    if len(groups) > 1:
        _perform(
            LiveContext(context.system, context.state, None), author, groups, refuse=len(groups)
        )
    _perform(context, author, groups, refuse=1)


def _perform(
    context: LiveContext[AnyState], author: str | None, groups: Groups, refuse: int
) -> None:
    """Play the groups in order. Only the first `refuse` of them can be refused."""
    held_up = False
    unsettled = not groups
    for index, group in enumerate(groups):
        bookkeeping = isinstance(group[0], common_rules.BOOKKEEPING)
        if unsettled and not bookkeeping:
            run(context, Plan())
            unsettled = False
        # Behind a wait, the rest of a post waits too. A skip is how to end the wait, and a system
        # says for itself which of its master's moves wait.
        if held_up and (bookkeeping or isinstance(group[0], Yield)):
            if index < refuse:
                _begin(LiveContext(context.system, context.state, None), author, group, unsure=True)
            plan = Plan(later=(common_rules.Later(author, group),))
        elif index < refuse:
            plan = _begin(context, author, group, unsure=index > 0 and _lacks_dice(context))
        else:
            plan = common_rules.begin_or_void(context, author, group)
        if bookkeeping and not held_up and not plan.now:
            unsettled = True
            continue
        run(context, plan)
        held_up = bool(context.state.queue) and not context.system.blind
    if unsettled:
        run(context, Plan())


def _lacks_dice(context: LiveContext[AnyState]) -> bool:
    return context.source is None and bool(context.state.debts)


def _begin(
    context: LiveContext[AnyState], author: str | None, group: Sequence[Move], unsure: bool
) -> Plan:
    """If `unsure`, dice are still to come, so a move that they could make legal is not refused."""
    try:
        return common_rules.begin(context, author, group)
    except Refusal as refusal:
        if unsure and refusal.code in ("not-your-turn", "wrong-move"):
            return Plan()
        raise
