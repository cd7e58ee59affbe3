"""What happens in a `limit` fight. Changes to a fighter's own numbers are the core's `Changed`."""

from tenzone import sdk
from tenzone.rules.limit.state import Block, Effect, LimitState, Technique, Threat
from tenzone.sdk import replace


class Standing(sdk.Value):
    """A side as the round starts. Its means are these totals over its members."""

    side: str
    members: Block
    speed: int
    dexterity: int


class Ordered(sdk.Event):
    places: tuple[tuple[Standing, ...], ...]

    def record(self, state: LimitState) -> LimitState:
        order = tuple([tuple([side.members for side in place]) for place in self.places])
        return replace(state, order=order, played=())


class TurnBegan(sdk.Event):
    audience = "nobody"

    who: str

    def record(self, state: LimitState) -> LimitState:
        return replace(state, played=(*state.played, self.who))


class UpkeepBegan(sdk.Event):
    who: str
    at_top: bool
    """Whether the Limit can rise no further."""


class Passed(sdk.Event):
    who: str


class Used(sdk.Event):
    """The heading of a phase's move in a ruling. `phase` is `residual`, `defence` or `active`.

    `techniques` is empty for an attack that is taken undefended.
    """

    who: str
    phase: str
    techniques: tuple[str, ...]
    limit: int
    phase_limit: int
    target: str | None = None
    """An attack's first."""
    others: tuple[str, ...] = ()
    """An attack's other targets, or those of anything else that is not just for its user."""
    amount: int | None = None


class Powered(sdk.Event):
    who: str
    power: sdk.Sum
    hits: int = 1
    against: str | None = None
    """For a power that differs from one target to the next."""


class Altered(sdk.Event):
    """A `cost`, or a value that a power names, with what conditions add to it."""

    who: str
    what: str
    total: sdk.Sum


class PowerUnused(sdk.Event):
    """A support that has a power was joined to nothing."""

    technique: str


class Hit(sdk.Event):
    threat: Threat
    damage: sdk.Sum


class Threatened(sdk.Event):
    """One use of a technique makes `hits` equal attacks."""

    audience = "nobody"

    threat: Threat
    hits: int

    def record(self, state: LimitState) -> LimitState:
        threats = (*state.threats, *[self.threat] * self.hits)
        return replace(state, threats=threats, uses=self.threat.use)


class Answered(sdk.Event):
    """The `count` oldest attacks on `who` wait no longer."""

    audience = "nobody"

    who: str
    count: int

    def record(self, state: LimitState) -> LimitState:
        threats, left, at = list(state.threats), self.count, 0
        while left and at < len(threats):
            if threats[at].target == self.who:
                del threats[at]
                left -= 1
            else:
                at += 1
        return replace(state, threats=tuple(threats))


class ThreatsChanged(sdk.Event):
    """All that waits, once attacks have lapsed or changed target."""

    audience = "nobody"

    threats: tuple[Threat, ...]

    def record(self, state: LimitState) -> LimitState:
        return replace(state, threats=self.threats)


class Intercepted(sdk.Event):
    """`threat` is as it waits now. If `back`, its interceptor has fallen."""

    threat: Threat
    back: bool = False


class EffectsChanged(sdk.Event):
    """`cause` is `began`, `turn`, `unpaid` or `dropped`."""

    who: str
    effect: Effect
    cause: str
    effects: tuple[Effect, ...]
    speed: int
    dexterity: int

    def record(self, state: LimitState) -> LimitState:
        return state.put(replace(state[self.who], effects=self.effects))


class OffersChanged(sdk.Event):
    who: str
    offers: tuple[str, ...]
    to: str | None = None
    to_computer: bool = False

    def record(self, state: LimitState) -> LimitState:
        return state.put(replace(state[self.who], offers=self.offers))


class Betrayed(sdk.Event):
    who: str
    allies: tuple[str, ...]


class Taught(sdk.events.Amendment):
    """The master adds a technique to the fight's list. Only format 1 has it."""

    technique: Technique

    def record(self, state: LimitState) -> LimitState:
        return replace(state, techniques={**state.techniques, self.technique.name: self.technique})
