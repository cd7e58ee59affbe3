"""The techniques that a form offers for a phase, those that it can't and why, and their targets."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.limit import aiming, catalogue, moves, refusals, techniques
from tenzone.rules.limit.messages import technique
from tenzone.rules.limit.state import DEFENCES, LimitState, Technique
from tenzone.sdk import Message, Refusal, effects, forms, labels, say
from tenzone.sdk.forms import Field, Group, Option, Picks, dotted, select

MOST_CLOSED = 40
"""Of the closed techniques, so many are listed."""
_USE = "use:"
"""Starts a technique's value, since one could be called `take`."""


class Offer(NamedTuple):
    """`closed` says why the technique can't be picked."""

    technique: Technique
    option: Option
    closed: Message | None


class Usable(NamedTuple):
    """A ninja's techniques for a phase of this `limit`."""

    limit: int
    offers: list[Offer]

    def options(self, *kinds: str) -> list[Option]:
        return [o.option for o in self.offers if not o.closed and o.technique.kind in kinds]

    @property
    def widest(self) -> int:
        """The highest Limit among the open defences."""
        found = (o.technique for o in self.offers if not o.closed)
        return max([t.limit_in(self.limit) for t in found if t.kind in DEFENCES], default=0)

    def against(self, who: str, types: Sequence[str]) -> "Usable":
        """With those closed that fail against attacks of these types."""

        def judged(offer: Offer) -> Offer:
            try:
                aiming.must_cover(offer.technique, offer.technique.use(who, "", 0, (), None), types)
            except Refusal as refusal:
                return offer._replace(closed=offer.closed or refusal.message)
            return offer

        return self._replace(offers=list(map(judged, self.offers))) if types else self

    def closed(self) -> list[Group]:
        notes = [dotted(o.option.label, o.option.hint, o.closed) for o in self.offers if o.closed]
        notes[MOST_CLOSED:] = [sdk.row(["…"])] * (len(notes) > MOST_CLOSED)
        return [Group(say("Techniques that are closed"), notes=notes, folded=True)] * bool(notes)

    def picked(self, name: str, values: Mapping[str, str]) -> list[Offer]:
        """A row's main technique and its support, as far as they are picked."""
        wanted = values.get(name), values.get(f"{name}.support")
        return [offer for value in wanted for offer in self.offers if offer.option.value == value]


def usable(state: LimitState, who: str, limit: int, defending: bool) -> Usable:
    """Each technique is weighed alone: rehearsing a whole turn for each would be too slow."""
    known, regained = state.known_by(state[who]), _regained(state, who)
    offers = []
    for used in (t for t in known if (t.fits_defence if defending else t.fits_active)):
        power: object = None
        try:
            _must_be_open(state, who, used, limit, defending, regained)
            power, closed = _power(state, who, used, limit), None
        except Refusal as refusal:
            closed = refusal.message
        first, *figures = catalogue.figures(used, power)
        hint = dotted(
            first,
            used.is_support and labels.SUPPORT,
            *figures,
            *effects.describing.readiness(state[who], used.name, used.features),
            *effects.describing.of_row(used.features, used.kind == "attack"),
        )
        option = Option(_USE + used.name, technique(used.name), hint, used.limit or "all")
        offers.append(Offer(used, option, closed))
    return Usable(limit, offers)


def _regained(state: LimitState, who: str) -> set[str]:
    """The resources that a ninja may have more of by the time that they pay."""
    ninja = state[who]
    borne = (effects.conditions.definition(state, own.name) for own in ninja.conditions)
    rows = (t.features for t in state.known_by(ninja) if t.features)
    changes = [condition.turn_start for condition in borne]
    changes += [effect.change for row in rows for effect in row.effects if effect.when == "use"]
    return {name for change in changes for name in change if change[name].text[0] not in "-−–"}


def _must_be_open(
    state: LimitState, who: str, used: Technique, limit: int, defending: bool, regained: set[str]
) -> None:
    ninja, features = state[who], used.features or sdk.PLAIN
    verb = "defend" if defending else "attack" if used.kind == "attack" else "use"
    use = used.use(who, verb, limit, (who,), features.amount and features.amount[0])
    effects.must_be_allowed(state, use)
    effects.must_be_ready(state, use)
    techniques.within_limit([used], limit, "active")
    if not any(effects.formulas.readers(cost, who) for cost in features.costs.values()):
        prices = effects.costs(state, use, "chakra", used.cost)
        prices = {name: cost for name, cost in prices.items() if name not in regained}
        if prices.get("chakra", 0) > ninja.chakra:
            raise refusals.no_chakra(who, used.name, prices["chakra"], ninja.chakra)
        if used.features:
            effects.pay(sdk.Context(state), use, prices)


def _power(state: LimitState, who: str, used: Technique, limit: int) -> int | None:
    """Its total, if sure: a support could change any value but the Limit. Raises Refusal."""
    power, span = used.power, (used.features or sdk.PLAIN).amount
    if any(map(effects.formulas.of_target, power.names)):
        return None
    risen = state.put(sdk.replace(state[who], limit=limit)) if power.names else state
    formula = techniques.formula(risen, who, used, who, span and span[1])
    return None if formula.dice or set(power.names) - {"limit"} else formula.result(()).total


def aim(
    state: LimitState, who: str, name: str, picked: Sequence[Offer], opponents: Sequence[str]
) -> list[Field]:
    """The fields for the targets and the amount of a row's techniques."""
    used = [offer.technique for offer in picked]
    lead = next((t for t in used if t.kind == "attack" or t.reach != "self"), None)
    reach, fields = lead.reach if lead else "self", []
    if reach == "ally" and (allies := [ally.name for ally in state.allies(who)]):
        fields += select(f"{name}.target", labels.TARGET, forms.options_of([who, *allies]))
    elif reach == 1 and len(opponents) > 1:
        fields += select(f"{name}.target", labels.TARGET, forms.options_of(opponents))
    elif isinstance(reach, int) and len(opponents) > 1:
        fields += [Field("tick", f"{name}.at.{n}", dotted(labels.TARGET, n)) for n in opponents]
    if spans := [t.features.amount for t in used if t.features and t.features.amount]:
        span = max([least for least, _ in spans]), min([most for _, most in spans])
        hint = f"{span[0]}–{span[1]}"
        fields.append(Field("number", f"{name}.amount", say("Amount"), hint=hint, span=span))
    return fields


def read_techniques(state: LimitState, picks: Picks, name: str) -> list[tuple[sdk.Quote, ...]]:
    """A row's main technique and its support. Each is empty if none was picked."""
    found = [picks.prefixed(field, _USE, state.techniques) for field in (name, f"{name}.support")]
    return [(sdk.Quote(technique),) if technique else () for technique in found]


def read_aim(state: LimitState, picks: Picks, name: str, move: moves.M) -> moves.M:
    ticked: list[str] = [n for n in state.fighters if picks.ticked(f"{name}.at.{n}")]
    first = picks.among(f"{name}.target", state.fighters)
    named = [first, *ticked] if first else ticked
    return moves.aimed(move, list(dict.fromkeys(named)), picks.number(f"{name}.amount"))
