"""What effects and conditions do to a fight, and how each is told."""

from tenzone.core import events as ev
from tenzone.core.gists import Shift
from tenzone.core.lines import Line, aside, deed, detail, thrown
from tenzone.core.state import AnyState, Fighter
from tenzone.core.value import core_tag
from tenzone.dice import Roll
from tenzone.wording.message import Message, Named, joined, owned, row, say, say_count
from tenzone.wording.words import nearest


class EffectEvent(ev.Event, tag=core_tag):
    def lines(self, state: AnyState) -> list[Line]:
        return []


class Updated(EffectEvent):
    """A fighter as they now are. The events beside it tell what changed."""

    audience = "nobody"
    fighter: Fighter

    def record(self, state: AnyState) -> AnyState:
        return state.put(self.fighter)


class Worked(EffectEvent):
    """A formula that was rolled or worked out for `source`. It tells of its `owners`' numbers."""

    source: str | None
    roll: Roll
    owners: tuple[str, ...]
    passed: bool | None = None
    """For an `if`."""

    def lines(self, state: AnyState) -> list[Line]:
        dice = thrown(self.roll, None, _source(self.source))
        parts: list[object] = [_source(self.source), owned(dice, *self.owners)]
        if self.passed is not None:
            parts.append(say("it works") if self.passed else say("nothing happens"))
        return [Line(row(filter(None, parts), " · "), detail=True, routine=self.passed is None)]


class Unworkable(EffectEvent):
    """An effect names a value that this fighter lacks, or would divide by zero."""

    source: str | None
    who: str

    def lines(self, state: AnyState) -> list[Line]:
        text = say("An effect can't be worked out for {who}, so it does nothing.", who=self.who)
        return [detail(_by(text, self.source))]


class Adjusted(EffectEvent):
    who: str
    key: str
    before: int
    after: int
    source: str | None = None

    def lines(self, state: AnyState) -> list[Line]:
        what, source = Named("setting", self.key), _source(self.source) or ""
        number = state[self.who].numbers().get(self.key) if self.who in state.fighters else None
        field = (number and number.field) or self.key
        shift = Shift(self.who, field, what, self.before, self.after, source)
        change = say(
            "{who} {before} → {after} {what}",
            who=self.who,
            before=owned(self.before, self.who),
            after=owned(self.after, self.who),
            what=what,
        )
        return [Line(_by(change, self.source), detail=self.source is not None, gist=shift)]


class Scaled(EffectEvent):
    """Damage after a sheet's `takes`."""

    who: str
    types: tuple[str, ...]
    before: int
    after: int

    def lines(self, state: AnyState) -> list[Line]:
        text = say(
            "Against {types}, {who} takes {after} instead of {before}",
            types=joined(self.types),
            who=self.who,
            before=owned(self.before, self.who),
            after=owned(self.after, self.who),
        )
        return [detail(text)]


class Given(EffectEvent):
    who: str
    name: str
    turns: int | None
    kept: bool = False
    copies: int = 1

    def lines(self, state: AnyState) -> list[Line]:
        name = self.name if self.copies == 1 else f"{self.name} ×{self.copies}"
        what: object = name
        if self.name not in state.conditions:
            close = nearest(self.name, state.conditions)
            label = say("a label only. Did you mean “{close}”?", close=close)
            what = aside(name, label if close else say("a label only"))
        return [
            detail(
                say(
                    "{who} has {what} {time}",
                    who=self.who,
                    what=what,
                    time=lasting(self.turns, self.kept),
                )
            )
        ]


class Lifted(EffectEvent):
    who: str
    name: str

    def lines(self, state: AnyState) -> list[Line]:
        return [detail(say("{what} ends for {who}", who=self.who, what=self.name))]


class Summoned(EffectEvent):
    """`fighter` is None if the fight has no room for another."""

    by: str
    creature: str
    fighter: Fighter | None

    def record(self, state: AnyState) -> AnyState:
        return state.put(self.fighter) if self.fighter else state

    def lines(self, state: AnyState) -> list[Line]:
        if self.fighter is None:
            return [detail(say("The fight has no room for another {what}.", what=self.creature))]
        text = say(
            "{who} summons {what}, who joins as the next round starts.",
            who=self.by,
            what=self.fighter.name,
        )
        return [deed(self.by, text)]


STORED = (Updated, Worked, Unworkable, Adjusted, Scaled, Given, Lifted, Summoned)


def lasting(turns: int | None, kept: bool = False) -> Message:
    if kept:
        return say("while it is kept up")
    if turns is None:
        return say("for the rest of the fight")
    return say_count("for {count} turn", "for {count} turns", turns)


def _source(name: str | None) -> Named | None:
    return None if name is None else Named("row", name)


def _by(text: Message, source: str | None) -> Message:
    return text if source is None else aside(text, _source(source))
