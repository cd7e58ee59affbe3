"""A rule system: what it must supply, and the defaults that follow from its fighter and moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Annotated, Any, Generic, Protocol

from tenzone.core import events as ev
from tenzone.core import parsers, sheets, sides, stats, to_header
from tenzone.core.context import Context
from tenzone.core.feature_keys import CREATURES
from tenzone.core.features import Row
from tenzone.core.guide import Guide, Point, last_side_wins
from tenzone.core.header import FIGHTERS, Header, Identity, Name
from tenzone.core.lines import Line, Meter, figure
from tenzone.core.model import Key, extended
from tenzone.core.move import Around, Move, existing
from tenzone.core.outcome import Tally
from tenzone.core.parsers import Gauge
from tenzone.core.refusal import Refusal
from tenzone.core.settings import Setting, sheet_settings
from tenzone.core.state import LATER, Fighter, S, Setup
from tenzone.core.step import Plan
from tenzone.core.to_header import Plain, given
from tenzone.core.value import replace
from tenzone.forms.fields import Group
from tenzone.forms.picks import Picks
from tenzone.wording.message import Message, all_of, owned, row, say
from tenzone.wording.words import Vocabulary, Word


class TurnForm(Protocol):
    """A system's own form for a turn. A module with these two functions will do."""

    def offer(self, state: Any, who: str, values: Mapping[str, str]) -> list[Group]: ...
    def read(self, state: Any, who: str, picks: Picks) -> list[Move]: ...


class System(ABC, Generic[S]):
    """Its methods are pure: no clock, file, global randomness or translation."""

    name: Word
    """What a header's `rules` says."""
    fighter: type[Fighter]
    moves: Sequence[type[Move]]
    stored: Sequence[type] = ()
    """Its state, events and steps. Only what is listed can be read back from a stored fight."""
    about: Message | None = None
    """One line for the front page."""
    house_header: type[Header] = Header
    """The header's model, with any keys of the system's own."""
    package: str | None = None
    """For a plug-in, the name and version of what was installed. The registry sets it."""
    blind = False
    """Whether choices stay sealed until the system emits `Unsealed`."""
    round_name: Message = say("round")
    per_fight: tuple[str, ...] = ()
    """The keys of a sheet that don't carry over to the next fight."""
    catalogues: Mapping[str, Callable[[], Plain]] = {}
    """Its own tables that the master may change in mid-fight, each with its ready-made rows."""
    evident: tuple[str, ...] = ()
    """The numbers in `status` that show even when a fighter's numbers are hidden."""
    kinds: Sequence[Word] = ()
    """Of its rows, for a condition's `forbids`."""
    has_odds = False
    """Whether `odds` can answer."""

    # The rules

    @abstractmethod
    def opening(self, header: Any, setup: Setup, fighters: dict[str, Any]) -> S:
        """The state before the first round."""

    @abstractmethod
    def check(self, state: S, who: str, post: Sequence[Move]) -> Plan:
        """Judges a fighter's own moves in one post, without dice. Raises Refusal."""

    @abstractmethod
    def waiting_for(self, state: S) -> Sequence[str]:
        """The people whose move it is, table dice aside."""

    @abstractmethod
    def open_round(self, context: Context[S]) -> None: ...

    @abstractmethod
    def candidates(self, state: S, who: str | None, draft: Sequence[Move]) -> Iterable[Move]:
        """Moves worth trying after a draft. They need not be legal. The master is None."""

    @abstractmethod
    def idle_moves(self, state: S, who: str) -> Sequence[Move]:
        """The do-nothing post of someone who is waited for."""

    @abstractmethod
    def computer(self, state: S, who: str) -> Sequence[Move]:
        """A sensible, legal post for someone who is waited for. It rolls nothing, and never looks
        at a sealed choice."""

    def plan_computer(self, state: S, who: str, post: Sequence[Move]) -> Plan:
        """`check`, for what `computer` has just given in a simulation. Where that is sure to be
        legal, a system can save time by giving the same steps without judging it."""
        return self.check(state, who, post)

    def check_master(self, state: S, move: Move) -> Plan:
        """Judges one of the system's own master's moves, if it has any."""
        raise NotImplementedError

    def advance(self, context: Context[S]) -> bool:
        """With nothing queued, does the next thing that needs no person. False if there is none."""
        if over := not self.waiting_for(context.state):
            context.end_round()
        return over

    def review(self, context: Context[S], who: str, key: str | None, /) -> None:
        """Applies the rules to a fighter who has just come in, or had the given value set."""
        if self._vital and self.life(context.state[who]) <= 0:
            context.leave(who, "down")

    def on_leave(self, context: Context[S], who: str) -> None:
        """Tidies up after a fighter has gone out."""

    def on_end(self, context: Context[S]) -> None:
        """Tidies up after the fight has ended."""

    def price(self, state: S, who: str, post: Sequence[Move]) -> dict[str, int]:
        """The resources that a legal post will cost, for the preview, if that comes after dice."""
        return {}

    # Headers and sheets

    @cached_property
    def header(self) -> type[Header]:
        """`house_header`, with the sheet that the fighter's stats make."""
        if not stats.stats_of(self.fighter):
            return self.house_header
        sheet = sheets.sheet_model(self.fighter)
        table: Any = dict[Name, sheet]  # type: ignore[valid-type]
        fields: dict[str, Any] = {"fighters": (Annotated[table, Key(FIGHTERS)], ...)}
        if "creatures" in self.house_header.model_fields:
            fields["creatures"] = (Annotated[table, Key(CREATURES)], {})
        return extended(self.house_header, "Header", fields)

    def new_fighter(self, who: Identity, sheet: Any) -> Fighter:
        return sheets.from_sheet(self.fighter, who, sheet)

    def sheet(self, fighter: Any, /) -> Plain:
        """A fighter's own values as they stand, under the sheet's English keys."""
        return sheets.to_sheet(fighter)

    def house_rules(self, state: S) -> Plain:
        """The options and catalogues, as a header gives them."""
        return {}

    def sheet_of(self, fighter: Fighter, among: Iterable[str] = ()) -> Plain:
        """The whole sheet, free of conditions. `among` are the sides in its header."""
        side = None if fighter.side == fighter.name else sides.written(fighter.side, among)
        shared = given(side=side, also=fighter.also, later=fighter.out == LATER or None)
        shared |= given(gender=fighter.gender)
        shared |= given(experience=fighter.experience or None) | to_header.effect_keys(fighter)
        return {**self.sheet(fighter.unshifted()), **shared}

    def header_of(self, state: S) -> Plain:
        """The header that would open a fight with these sheets and house rules."""
        setup, among = state.setup, {fighter.side for fighter in state.fighters.values()}
        return {
            **given(rules=setup.rules, title=setup.title, master=setup.master),
            **given(master_also=setup.master_also, dice="table" if setup.table_dice else None),
            "fighters": {
                name: self.sheet_of(f, among)
                for name, f in state.fighters.items()
                if not f.summoned
            },
            **given(creatures={name: self.sheet_of(f) for name, f in state.creatures.items()}),
            **given(conditions={n: to_header.condition(c) for n, c in state.conditions.items()}),
            **self.house_rules(state),
        }

    def starter(self, language: str) -> str:
        """The text of `starter.<language>.fight` in the system's package, or of the English one."""
        from importlib.resources import files

        folder = files(type(self).__module__)
        own = folder / f"starter.{language}.fight"
        return (own if own.is_file() else folder / "starter.en.fight").read_text("utf-8")

    # What a post can name

    def vocabulary(self, state: S) -> Vocabulary:
        """The names that its moves' slots pick from, by kind."""
        return {}

    def read_prose(self, move: Move, around: Around) -> Move:
        """Fills in what a move's tag left to the prose around it."""
        return move

    def incoming(self, state: S, who: str) -> Sequence[str]:
        """The techniques of the attacks that wait on a fighter, oldest first."""
        return ()

    def settings(self, state: S) -> Sequence[Setting]:
        """What the master's `<set>` can change."""
        return sheet_settings(sheets.sheet_model(self.fighter))

    def settings_by_name(self, state: S) -> dict[str, Setting]:
        """With the community's own resources."""
        own = {
            name
            for f in (*state.fighters.values(), *state.creatures.values())
            for name in f.resources
        }
        every = [*self.settings(state), *map(_own_resource, sorted(own))]
        return {setting.key.word.name: setting for setting in reversed(every)}

    # Effects, for a system whose header is an `EffectHeader`

    def with_features(self, header: Any, state: S, linker: Any) -> S:
        """The opening state, with each row's `Features` made by the `effects.Linker`."""
        return state

    def new_creature(self, who: Identity, sheet: Any, state: S) -> Fighter:
        return self.new_fighter(who, sheet)

    def rows(self, state: S) -> Sequence[Row]:
        """Its techniques, actions or supports."""
        return ()

    def row_names(self, state: S, table: str) -> Iterable[str] | None:
        """The names in one of its `catalogues`, if it can say without writing every row out."""
        return None

    def keeps_up(self, state: S, who: str, row: str) -> bool:
        """Whether a fighter is paying that row's upkeep."""
        return False

    def change(
        self, context: Context[S], who: str, name: str, amount: int, cause: str | None
    ) -> bool:
        """Lets it change a number by rules of its own. False leaves that to the core."""
        return False

    def after_change(self, context: Context[S], who: str, name: str) -> None:
        """Applies the rules once an effect or the master has changed a fighter's number."""
        self.review(context, who, name)

    # What players are told

    @abstractmethod
    def tell(self, event: ev.Event) -> Iterable[Line]:
        """The lines for one of its own events. It may reword a `Changed` too."""

    def lines(self, event: ev.Event) -> Sequence[Line]:
        """`tell`, for a base class that has events of its own to word."""
        return list(self.tell(event))

    def status(self, state: S, who: str, knows: bool, /) -> dict[str, ev.Scalar]:
        """A fighter's public values. `knows` says whether the viewer may know a sealed choice."""
        return {stat.word.name: value for _, stat, value in _shown(state[who])}

    def describe(self, state: S, who: str, knows: bool, /) -> Sequence[object]:
        """`status` in words."""
        return [
            Meter(self.terms[field], who, value, state[who].most(field))
            if stat.is_resource
            else figure(stat.word, owned(value, who))
            for field, stat, value in _shown(state[who])
        ]

    def prompt(self, state: S, names: Sequence[str], known: Sequence[str]) -> Message:
        """What these people are to do next. Only the sealed choices of `known` may show."""
        return say("the turn of {who}", who=all_of(names))

    @cached_property
    def terms(self) -> Mapping[str, Message]:
        """Words for its fields, causes and void codes, and under `life` for what `life` gives."""
        terms = {field: row([stat.word]) for field, stat in stats.stats_of(self.fighter).items()}
        return {"life": terms[self._vital] if self._vital else say("life"), **terms}

    def guide(self, state: S, who: str | None, /) -> Guide:
        """How to play under this fight's house rules, with an example post by `who`, if given.
        It must tell nothing from any other fighter's sheet.

        The default has `about`, the vital stat, the players' moves and the stats' hints."""
        own = self._vital and type(self).review is System.review
        out = say("At 0 {life}, you are out.", life=self.terms["life"])
        words = self.vocabulary(state)
        forms = [move.form for move in existing(self.moves, words) if not move.master_only]
        points = [Point(say("The game"), self.about)] if self.about else []
        points.append(Point(say("Your moves"), row(forms)))
        hinted = [stat for stat in stats.stats_of(self.fighter).values() if stat.hint]
        points += [Point(stat.word, row([stat.hint])) for stat in hinted[:4]]
        goal = last_side_wins(out) if own else say("The last side standing wins.")
        moves = [*islice(self._examples(state, who), 1)] if who else []
        return Guide(goal, points, say("I see my chance, and take it."), moves)

    def _examples(self, state: S, who: str) -> Iterator[Move]:
        """Legal posts of one move, aimed at nobody on the fighter's own side."""
        friends = [who, *(ally.name for ally in state.allies(who))]
        for move in islice(self.candidates(state, who, ()), 200):
            if getattr(move, "target", None) not in friends:
                with suppress(Refusal):
                    self.check(state, who, [move])
                    yield move

    def life(self, fighter: Any, /) -> int:
        """What a chart of the fight follows."""
        return int(getattr(fighter, self.life_field))

    def full_life(self, fighter: Any, /) -> int | None:
        """The most that `life` can be."""
        most: int | None = fighter.most(self.life_field)
        return most

    @property
    def life_field(self) -> str:
        return self._vital or "life"

    @cached_property
    def fingerprinted(self) -> Sequence[str]:
        """The keys of `status` that a fight's first fingerprint covers. They can never change."""
        return [stat.word.name for stat in stats.stats_of(self.fighter).values() if stat.vital]

    @cached_property
    def _vital(self) -> str | None:
        return next((f for f, stat in stats.stats_of(self.fighter).items() if stat.vital), None)

    # Forms and the lab

    def turn_form(self) -> TurnForm | None:
        """Without one of its own, the form lists the legal `candidates`."""
        return None

    def odds(self, state: S, who: str, moves: Sequence[Move], against: Sequence[Move]) -> Any:
        """The `MoveOdds` of a post that the target meets with `against`, or None."""
        return None

    def without_secrets(self, state: S) -> S:
        """For a blind system: the state before any of this round's sealed choices."""
        return state

    def compiled(self, state: S) -> Callable[[S, int, int, int], Tally] | None:
        """A faster way to play this state out than the referee's, from a seed, a first fight's
        number and a count."""
        return None


AnySystem = System[Any]


def _shown(fighter: Fighter) -> Iterator[tuple[str, stats.Stat, int]]:
    """Each stat that is a plain number, with its field and its value."""
    for field, stat in stats.stats_of(type(fighter)).items():
        if type(value := fighter.in_formula(stat.word.name)) is int:
            yield field, stat, value


def _own_resource(name: str) -> Setting:
    def apply(fighter: Fighter, value: Gauge) -> Fighter:
        most = value.most or max(value.now, fighter.resources.get(name, value).full)
        return replace(fighter, resources={**fighter.resources, name: Gauge(value.now, most)})

    return Setting(Key(Word.named(name), parsers.reserve), apply)
