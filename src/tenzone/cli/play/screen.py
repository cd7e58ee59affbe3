"""The solo duel on a terminal. It only ever adds lines, so it also reads well from a pipe."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tenzone.core.lines import Line, Meter, aside, figure
from tenzone.core.messages import OUT
from tenzone.lab.solo_duel.narration import Scene
from tenzone.rules.duel import coach
from tenzone.rules.duel.choosing import dice_for
from tenzone.rules.duel.messages import TERMS
from tenzone.rules.duel.state import Duellist, DuelState, Throw
from tenzone.rules.duel.status import describe
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import joined, row, say

_COLOURS = {TERMS["life"].id: "red", TERMS["breath"].id: "cyan", TERMS["fate"].id: "yellow"}
_LONGEST_BAR = 30
_WIDE_ENOUGH_FOR_A_TABLE = 76


class Item(NamedTuple):
    key: str
    label: object
    about: object = ""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Left to the command line, which ends every command the same way."""
        raise BrokenPipeError


class Screen:
    def __init__(self, tell: Translator) -> None:
        self.tell = tell
        self._console = _Console(highlight=False)

    @property
    def _is_wide(self) -> bool:
        return self._console.width >= _WIDE_ENOUGH_FOR_A_TABLE

    def _text(self, value: object, style: str = "") -> Text:
        return Text(harmless(self.tell(value)), style, overflow="fold")

    def _print(self, item: RenderableType, indent: int = 0) -> None:
        """Without the spaces that would fill each line, which wrap if the window shrinks."""
        for segments in self._console.render_lines(Padding.indent(item, indent), pad=False):
            line = Text.assemble(*((part.text, part.style or "") for part in segments))
            line.rstrip()
            self._console.print(line)

    def gap(self) -> None:
        self._console.print()

    def say(self, value: object, style: str = "") -> None:
        self._print(self._text(value, style))

    def unbroken(self, text: str) -> None:
        """For a command, which must stay one line to be copied."""
        self._console.print(self._text(text), soft_wrap=True)

    def lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._print(self._text(line.message, "bold" * line.strong), 2 * line.detail)

    def heading(self, value: object) -> None:
        self.gap()
        self._console.rule(self._text(self.tell(value).capitalize(), "bold"), style="dim")

    def fighters(self, state: DuelState) -> None:
        meters = {name: describe(state, name, True) for name in state.fighters}
        every = [meter for own in meters.values() for meter in own]
        label = max(len(self.tell(meter.what)) for meter in every)
        amount = max(len(self._amount(meter)) for meter in every)
        room = max(1, min(_LONGEST_BAR, self._console.width - label - amount - 5))
        for name, own in meters.items():
            out = state[name].out
            self.say(aside(name, OUT[out]) if out else name, "bold")
            for meter in own:
                start = f"  {self.tell(meter.what):<{label}} {self._amount(meter):>{amount}} "
                self._print(Text(start) + _bar(meter, room))

    def _amount(self, meter: Meter) -> str:
        return self.tell(meter.now if meter.most is None else joined([meter.now, meter.most], "/"))

    def sheet_dice(self, fighter: Duellist) -> None:
        throws = [
            figure(TERMS[action], joined([str(die) for _, die in dice_for(fighter, action)], "+"))
            for action in ("attack", "defend")
        ]
        self._print(self._text(row(throws, " · "), "dim"), 2)

    def result(self, scene: Scene) -> None:
        colour = {"won": "yellow", "lost": "red"}.get(scene.moment, "dim")
        lines = [self._text(scene.result, f"bold {colour}"), self._text(scene.line, "italic")]
        if not scene.sequel:
            lines.append(self._text(say("{who} stands at the top of the ladder.", who=scene.hero)))
        self._print(Panel.fit(Text("\n").join(lines), box.DOUBLE, border_style=colour))

    def dice(self, throw: Throw) -> None:
        grid = Table.grid(padding=(0, 1))
        for key, rolled in zip(throw.keys, throw.dice, strict=True):
            faces = Text(" ").join(Text(f"[{face}]", "bold") for face in rolled.faces)
            grid.add_row(self._text(TERMS[key]), Text(str(rolled.die), "dim"), faces)
        self._print(grid, 2)

    def menu(self, items: Sequence[Item], others: Sequence[Item] = ()) -> None:
        """The `others` share a line under the rest."""
        grid = Table.grid(padding=(0, 1))
        for item in items:
            label, about = self._text(item.label), self._text(item.about, "dim")
            if self._is_wide:
                grid.add_row(_key(item), label + " ", about)
            else:
                grid.add_row(_key(item), label + "\n" + about)
        if items:
            self._print(grid)
        if others:
            self._print(Text("  ").join(_key(i) + " " + self._text(i.label) for i in others))

    def review(self, verdicts: Sequence[coach.Verdict]) -> None:
        if not self._is_wide:
            self._narrow_review(verdicts)
            return
        rows = [coach.row_of(verdict) for verdict in verdicts]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        columns = zip(coach.ReviewRow._fields, coach.HEADINGS, *rows, strict=True)
        for field, heading, *column in columns:
            # A long heading wraps, rather than take the room that the cells need.
            width = max(map(len, (*self.tell(heading).split(), *map(self.tell, column))))
            side: JustifyMethod = "left" if field in ("move", "best") else "right"
            table.add_column(self._text(heading), justify=side, max_width=width)
        for verdict, cells in zip(verdicts, rows, strict=True):
            table.add_row(*map(self._text, cells), style="yellow" if verdict.was_mistake else None)
        self._print(table)

    def _narrow_review(self, verdicts: Sequence[coach.Verdict]) -> None:
        for verdict in verdicts:
            cells = coach.row_of(verdict)
            title = row([joined([coach.HEADINGS.round, cells.round], " "), cells.move], " · ")
            self.say(title, "bold yellow" if verdict.was_mistake else "bold")
            for heading, cell in zip(coach.HEADINGS[2:], cells[2:], strict=True):
                if cell:
                    self._print(self._text(heading, "dim") + " " + self._text(cell), 2)


def _key(item: Item) -> Text:
    return Text.assemble((f"[{item.key}]", "bold green"))


def _bar(meter: Meter, room: int) -> Text:
    """Something is drawn while anything is left. A reserve with no maximum has a mark a point."""
    colour, now = _COLOURS[meter.what.id], max(0, meter.now)
    if meter.most is None:
        return Text.assemble(("●" * min(now, room), colour))
    full = min(room, -(-now * room // meter.most))
    return Text.assemble(("█" * full, colour), ("░" * (room - full), "dim"))
