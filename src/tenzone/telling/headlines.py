"""The outcome that a ruling leads with, worked out from the gists of its lines.

A hidden fighter's numbers are left out of it, and decide neither its words nor its tone.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tenzone.core.gists import Blow, Deed, Gist, Harm, News, Shift, Tone
from tenzone.core.lines import Line, aside
from tenzone.core.state import AnyState
from tenzone.core.value import Value
from tenzone.core.view import View
from tenzone.wording.message import Message, joined, say, say_count

MOST = 6
HEAVY_SHARE = 1 / 4
"""Of a fighter's full life."""
_BY_WEIGHT: tuple[Tone, ...] = ("miss", "deed", "heal", "hit", "heavy", "fall", "end")


class Headline(Value):
    message: Message
    tone: Tone
    who: str | None = None
    """Whom it befalls."""
    change: int = 0
    """In their life."""


class _Exchange(Struct):
    """All that one fighter does to another in a ruling. With no `by`, it is no blow."""

    by: str | None
    target: str | None
    cause: object = None
    results: set[str] = set()
    harms: list[Harm] = []
    change: int | None = None


def headlines(
    view: View, before: AnyState, state: AnyState, lines: Sequence[Line]
) -> list[Headline]:
    """At most `MOST`, in order: what came of the moves or, until something has, the moves."""
    gists = [line.gist for line in lines if line.gist]
    gathered = _gathered(gists, view.log.system.life_field)
    found = [headline for item in gathered if (headline := _headline(view, state, item))]
    if state.over and not before.over:
        found.append(_ending(state))
    if not found:
        found = [Headline(g.message, "deed", g.who) for g in gists if type(g) is Deed]
    if len(found) <= MOST:
        return found
    weightiest = sorted(range(len(found)), key=lambda at: _BY_WEIGHT.index(found[at].tone))
    return [found[at] for at in sorted(weightiest[-MOST:])]


def _gathered(gists: Iterable[Gist], life: str) -> list[_Exchange | News]:
    found: list[_Exchange | News] = []
    pairs: dict[tuple[str | None, str | None], _Exchange] = {}
    landing: dict[str | None, str] = {}  # By target, whose blow has hit and done nothing yet.

    def between(by: str | None, target: str | None) -> _Exchange:
        if (by, target) not in pairs:
            found.append(pairs.setdefault((by, target), _Exchange(by, target)))
        return pairs[by, target]

    for gist in gists:
        if type(gist) is Shift:
            if gist.key != life:
                continue
            if gist.cause is None and gist.after < gist.before and gist.who in landing:
                exchange = between(landing.pop(gist.who), gist.who)
            else:
                found.append(exchange := _Exchange(None, gist.who, gist.cause))
            exchange.change = (exchange.change or 0) + gist.after - gist.before
        elif type(gist) is Blow:
            between(gist.by, gist.target).results.add(gist.result)
            if gist.result != "miss":
                landing[gist.target] = gist.by
        elif type(gist) is Harm:
            attacker = landing.pop(gist.who, None) or landing.get(None)
            between(attacker, gist.who).harms.append(gist)
            if unaimed := pairs.get((attacker, None)):
                unaimed.results.discard("hit")
        else:
            if type(gist) is News:
                found.append(gist)
            landing.clear()
    return found


def _headline(view: View, state: AnyState, item: _Exchange | News) -> Headline | None:
    if isinstance(item, News):
        secret = item.numeric and item.who in view.hidden
        return None if secret else Headline(item.message, item.tone, item.who)
    by, who = item.by, item.target
    if item.harms:
        what = joined(harm.what for harm in item.harms)
        tone = max((harm.tone for harm in item.harms), key=_BY_WEIGHT.index)
        if by is None:
            return Headline(say("A blow lands on {who}: {what}", who=who, what=what), tone, who)
        return Headline(_hits(by, who, what), tone, who)
    if item.change and who in state.fighters and who not in view.hidden:
        return _of_life(item, view.log.system.full_life(state[who]), view.log.system.terms["life"])
    return _without_numbers(item) if by and item.results else None


def _of_life(item: _Exchange, most: int | None, life: Message) -> Headline:
    who, change = item.target, item.change or 0
    tone: Tone = "heavy" if most and -change >= most * HEAVY_SHARE else "hit"
    if item.by:
        damage = say_count("{count} damage", "{count} damage", -change)
        return Headline(_hits(item.by, who, damage), tone, who, change)
    if change > 0:
        text, tone = say("{who} regains {amount} {life}", who=who, amount=change, life=life), "heal"
    else:
        text = say("{who} loses {amount} {life}", who=who, amount=-change, life=life)
    return Headline(aside(text, item.cause) if item.cause else text, tone, who, change)


def _without_numbers(item: _Exchange) -> Headline:
    by, who = item.by, item.target
    if item.results == {"miss"}:
        text = say("{who} misses {target}", who=by, target=who)
        return Headline(text if who else say("{who} misses", who=by), "miss", who)
    if "damage" in item.results and item.change is None:
        return Headline(say("{who} takes no damage from {by}", who=who, by=by), "miss", who)
    text = say("{who} hits {target}", who=by, target=who)
    return Headline(text if who else say("{who} hits", who=by), "hit", who)


def _hits(by: str, target: str | None, what: object) -> Message:
    return say("{who} hits {target}: {what}", who=by, target=target, what=what)


def _ending(state: AnyState) -> Headline:
    if state.winner is None:
        return Headline(say("It is a draw"), "end")
    winners = (f.name for f in state.present() if f.side == state.winner)
    return Headline(say("Victory for {side}!", side=state.winner), "end", next(winners, None))
