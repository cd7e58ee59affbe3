"""The wording of the shared events, and of what the fight is waiting for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from tenzone.core import events as ev
from tenzone.core import tables
from tenzone.core.computers import UNATTENDED_POSTS
from tenzone.core.effects.events import EffectEvent
from tenzone.core.gists import News, Shift
from tenzone.core.lines import Line, aside, deed, detail, routine, thrown
from tenzone.core.moves import Change, Report, Resume
from tenzone.core.state import AnyState, Debt
from tenzone.core.system import AnySystem
from tenzone.core.value import replace
from tenzone.dice import Die, in_order
from tenzone.wording.message import Message, all_of, joined, owned, say, say_count

OUT = {
    "later": say("not yet in the fight"),
    "yielded": say("yielded"),
    "removed": say("removed"),
    "dead": say("dead"),
    "down": say("down"),
    "fainted": say("fainted"),
    "fled": say("fled"),
    "escaped": say("escaped"),
    "wounded": say("wounded"),
    "exhausted": say("exhausted"),
    "vanished": say("vanished"),
}

_VOID = {
    "out": say("its author is out of the fight"),
    "fight-over": say("the fight is over"),
    "bad-target": say("its target is gone"),
    "not-your-turn": say("it is someone else's turn"),
    "hindered": say("a condition now forbids it"),
    "no-resource": say("it can no longer be paid for"),
}


def tell(system: AnySystem, state: AnyState, event: ev.Event) -> Sequence[Line]:
    """An event's lines. A system words its own events, and any `Changed` that it cares to."""
    if type(event) is ev.Changed:
        return _tell_change(system, event)
    if _is_a_systems(type(event)):
        return system.lines(event)
    if isinstance(event, EffectEvent):
        return event.lines(state)
    if isinstance(event, ev.SeatEvent):
        return list(_tell_seat(state, event, system.terms))
    return list(_tell_public(system, state, event))


@cache
def _is_a_systems(kind: type[ev.Event]) -> bool:
    return kind.__module__ != ev.__name__ and not issubclass(kind, EffectEvent)


def _tell_change(system: AnySystem, event: ev.Changed) -> Sequence[Line]:
    lines, what = system.lines(event), system.terms.get(event.key)
    if what is None:
        return lines
    shift, cause = None, system.terms.get(event.cause) if event.cause else event.name
    if type(event.before) is int and type(event.after) is int:
        shift = Shift(event.who, event.key, what, event.before, event.after, cause)
    if not lines:
        return [detail(changed(event, what, cause), shift)]
    return [replace(lines[0], gist=lines[0].gist or shift), *lines[1:]]


def changed(event: ev.Changed, what: Message, cause: object) -> Message:
    change = say(
        "{who} {before} → {after} {what}",
        who=event.who,
        before=owned(event.before, event.who),
        after=owned(event.after, event.who),
        what=what,
    )
    return aside(change, cause) if cause else change


def _tell_seat(
    state: AnyState, event: ev.SeatEvent, terms: Mapping[str, Message]
) -> Iterator[Line]:
    match event:
        case ev.Skipped(who) if not state[who].is_person:
            yield Line(say("The referee rolls for {who}.", who=who))
        case ev.Skipped(who):
            yield Line(say("The master plays for {who}, who is away.", who=who))
        case ev.Voided(who, moves, cause):
            why = terms.get(cause) or _VOID.get(cause) or say("it is no longer possible")
            # A master's move, such as a `<set>`, can hold anyone's numbers.
            tags = owned(joined(moves, " "), *(() if who else state.fighters))
            yield Line(say("{moves} is void: {why}.", moves=tags, why=why))
        case ev.FacesReported(who, _, faces):
            reported = owned(joined(faces, " "), who)
            yield Line(say("Table dice for {who}: {faces}", who=who, faces=reported))
        case ev.FacesDropped(who, _, faces):
            unused = owned(joined(faces, " "), who)
            yield Line(say("Unused faces of {who} are dropped: {faces}", who=who, faces=unused))
        case ev.FacesSpoiled(who, _, face, sides):
            yield Line(
                say(
                    "A d{sides} has no face {face}, so the faces reported for {who} are dropped "
                    "and the whole roll is owed again.",
                    sides=owned(sides, who),
                    face=owned(face, who),
                    who=who,
                )
            )


def _tell_public(system: AnySystem, state: AnyState, event: ev.Event) -> Iterator[Line]:
    match event:
        case ev.RoundBegan(number):
            text = say("Start of {round} {number}.", round=system.round_name, number=number)
            yield routine(text, detail=False)
        case ev.Edited(fighter, key, value):
            word = system.settings_by_name(state)[key].key.word
            text = say(
                "The master sets {key} to {value} for {who}.",
                key=word,
                value=owned(value, fighter.name),
                who=fighter.name,
            )
            yield Line(text)
            if value.lstrip().startswith(("-", "−")) and fighter.number(key) is not None:
                instead = owned(Change(fighter.name, key, value), fighter.name)
                yield detail(say("That is the new value. To subtract, post {move}.", move=instead))
        case ev.Dismissed(who):
            yield _left(who, "vanished")
        case ev.Enlisted(fighter):
            yield Line(say("The master adds a sheet for {who}.", who=fighter.name))
        case ev.Revised():
            yield from tables.told(system, event)
        case ev.ComputerPlayed(who, moves):
            tags = owned(joined(moves, " "), who)
            text = say("The computer plays {who}: {moves}", who=who, moves=tags)
            yield Line(text, strong=True, routine=True)
        case ev.Called(who):
            yield Line(say("{who} will join as the next round starts.", who=who))
        case ev.Joined(who):
            yield deed(who, say("{who} joins the fight.", who=who))
        case ev.Left(who, how):
            yield _left(who, how)
        case ev.Awarded(who, points, total):
            yield Line(
                say_count(
                    "{who} earns {count} experience point, {total} in all.",
                    "{who} earns {count} experience points, {total} in all.",
                    points,
                    who=who,
                    total=total,
                )
            )
        case ev.Ended(_, "stalemate"):
            yield Line(say("Nobody has won in {rounds} rounds.", rounds=state.round))
        case ev.Ended(_, "called"):
            yield Line(say("The fight is called to an end."))
        case ev.Undone() if system.blind:
            # A post's number would tell how many sealed posts came before it.
            yield Line(say("The last post that changed the fight is taken back."))
        case ev.Undone(post):
            yield Line(say("Post {post} is taken back.", post=post))
        case ev.Proposed(proposal, missing) if missing:
            yield Line(
                say(
                    "{move} is proposed by {backers}. It still needs {missing}, "
                    "before any other move.",
                    move=proposal.move,
                    backers=all_of(proposal.backers),
                    missing=all_of(missing),
                )
            )
        case ev.Proposed(proposal):
            yield Line(say("Everyone agrees to {move}.", move=proposal.move))
        case ev.Declined():
            yield Line(say("The proposal is refused."))
        case ev.RolledFreely(who, roll):
            dice = thrown(roll, None)
            shown = owned(dice, who) if who and roll.expression.bindings else dice
            yield deed(who, say("Free roll · {roll}", roll=shown))


def _left(who: str, how: str) -> Line:
    text = say("{who} is out of the fight ({how}).", who=who, how=OUT[how])
    headline = {
        "yielded": say("{who} yields", who=who),
        "dead": say("{who} dies", who=who),
        "down": say("{who} goes down", who=who),
        "wounded": say("{who} falls, too hurt to fight on", who=who),
        "fainted": say("{who} faints", who=who),
        "exhausted": say("{who} has no strength left", who=who),
        "fled": say("{who} gets away", who=who),
        "escaped": say("{who} gets away", who=who),
        "vanished": say("{who} vanishes", who=who),
    }.get(how, text)
    return Line(text, gist=News(who, headline, "fall"))


def outcome(state: AnyState) -> Message:
    if state.winner is None:
        return say("The fight is over: it is a draw.")
    return say("The fight is over: victory goes to {side}.", side=state.winner)


def paused() -> Message:
    return say(
        "The fight is paused: the computer plays at most {most} posts at a time. "
        "To go on, anyone may post {move}.",
        most=UNATTENDED_POSTS,
        move=Resume(),
    )


def owed(debt: Debt) -> Message:
    dice = owned(joined(in_order(debt.dice)), debt.who)
    if debt.faces:
        faces = owned(joined(debt.faces, " "), debt.who)
        return say("{who} still owes {dice}, after {faces}", who=debt.who, dice=dice, faces=faces)
    return say("{who} owes {dice}", who=debt.who, dice=dice)


def how_to_report(example: Report, dice: Sequence[Die] = ()) -> Message:
    if any(die.explodes for die in dice):
        return say(
            "Report your own faces like this: {example}. "
            "A die marked ! is rolled again whenever it shows its top face.",
            example=example,
        )
    return say("Report your own faces like this: {example}.", example=example)
