"""The dialogue of a solo duel: what is asked, and the key for each answer."""

from collections.abc import Sequence

from tenzone.cli.play import progress
from tenzone.cli.play.coaching import Coach
from tenzone.cli.play.keyboard import Keyboard, line
from tenzone.cli.play.saves import Save
from tenzone.cli.play.screen import Item, Screen
from tenzone.core import events as ev
from tenzone.core import messages
from tenzone.core.lines import figure
from tenzone.core.move import Move
from tenzone.core.view import View, Viewer
from tenzone.lab.solo_duel import ladder, narration
from tenzone.referee.sequel import opening_state
from tenzone.referee.session import Session
from tenzone.rules.duel import coach, offers
from tenzone.rules.duel.state import DuelState
from tenzone.wording.message import Message, Mistake, joined, one_of, say, say_in

_LANGUAGES = ("en", "it", "fr")
_KEYS = {
    "attack": "aaa",
    "defend": "ddd",
    "rest": "rrs",
    "heal": "hvo",
    "flee": "fff",
    "keep": "ktc",
    "reroll": "rrr",
    "hint": "???",
    "quit": "qeq",
    "resume": "rrr",
    "name": "nnn",
    "yes": "yso",
    "no": "nnn",
}
"""A letter of its label for each of `_LANGUAGES`."""

_HINT, _QUIT = say_in("button", "Hint"), say_in("button", "Quit")


class Dialogue:
    """Every question raises EOFError if the person leaves, by the key for that or otherwise."""

    def __init__(self, screen: Screen, keyboard: Keyboard, coach: Coach) -> None:
        self._screen, self._keyboard, self._coach = screen, keyboard, coach
        self._unsolved: DuelState | None = None
        """The duel in hand, until its first hint or review."""
        self._has_played = False
        self.hero = progress.read().hero
        """Empty for the usual name."""

    def _key(self, name: str) -> str:
        return _KEYS[name][_LANGUAGES.index(self._screen.tell.language)]

    def _ask(self, items: Sequence[Item], others: Sequence[Item] = ()) -> str:
        others = [*others, Item(self._key("quit"), _QUIT)]
        self._screen.menu(items, others)
        keys, reminded = [item.key for item in (*items, *others)], False
        while (key := self._keyboard()) not in keys:
            if not (reminded or key.isspace()):
                self._screen.say(say("Press {keys}.", keys=one_of(keys)), "dim")
                reminded = True
        if key == others[-1].key:
            raise EOFError
        return key

    def _agrees(self, question: Message) -> bool:
        self._screen.say(question, "bold")
        yes = Item(self._key("yes"), say_in("button", "Yes"))
        return self._ask([], [yes, Item(self._key("no"), say_in("button", "No"))]) == yes.key

    def name_hero(self, typed: str) -> None:
        """Raises Mistake."""
        self.hero = ladder.hero_name(typed)
        progress.keep_hero(self.hero)

    def _ask_name(self) -> None:
        self._screen.say(say("Type your hero's name, then press Enter."), "bold")
        try:
            self.name_hero(line().strip() or self.hero)
        except Mistake as mistake:
            self._screen.say(mistake.message, "red")
        self._screen.gap()

    def enemy(self, unfinished: Save | None) -> ladder.Rung | Save:
        """A rung of the ladder, or the duel to go on with."""
        language, beaten = self._screen.tell.language, progress.read().beaten
        if suggested := ladder.first_unbeaten(beaten):
            self._coach.prepare(ladder.first_state(suggested))
        answers: dict[str, ladder.Rung | Save] = {}
        items = []
        for rung in ladder.RUNGS:
            answers[str(rung.number)] = rung
            name = rung.enemy(language) + " ✓" * (rung.name in beaten)
            items.append(Item(str(rung.number), name, rung.manner))
        if unfinished:
            answers[self._key("resume")] = unfinished
            items.append(Item(self._key("resume"), say_in("button", "Resume"), _where(unfinished)))
        while True:
            hero = self.hero or ladder.usual_hero(language)
            naming = Item(self._key("name"), say("Your hero's name"), hero)
            self._screen.say(say("Choose your enemy."), "bold")
            if (key := self._ask([*items, naming])) in answers:
                return answers[key]
            self._ask_name()

    def resumes(self, unfinished: Save) -> bool:
        question = say(
            "You left this duel unfinished ({where}). Resume it?", where=_where(unfinished)
        )
        return self._agrees(question)

    def duel(self, save: Save) -> None:
        """To its end."""
        start = opening_state(save.session.log)
        rung, fresh = ladder.rung_of(start), True
        self._unsolved = ladder.first_state(rung) if rung else save.state
        self._coach.prepare(self._unsolved)
        self._has_played = True
        while not save.state.over:
            state = save.state
            if fresh or save.who not in state.choices:
                self._screen.heading(figure(save.session.system.round_name, state.round))
                if scene := narration.scene(save.session.log):
                    self._screen.say(scene.line, "italic")
                self._screen.fighters(state)
                self._screen.sheet_dice(state.opponent(save.who))
            fresh = False
            save.play(self._move(state, save.who, save.legal))
            if save.who not in save.state.choices:
                self._reveal(save.session, save.who)

    def _move(self, state: DuelState, who: str, legal: Sequence[Move]) -> Move:
        screen = self._screen
        screen.gap()
        if choice := state.choices.get(who):
            screen.say(offers.rolled(choice), "bold")
            screen.dice(choice.throws[-1])
            if warning := offers.faint_warning(state, who):
                screen.say(warning, "bold red")
            screen.say(offers.KEEP_OR_NOT)
        moves = {self._key(offers.name_of(move)): move for move in legal}
        items = [
            Item(key, offers.label(move), offers.about(state, who, move))
            for key, move in moves.items()
        ]
        while (key := self._ask(items, [Item(self._key("hint"), _HINT)])) not in moves:
            self._hint(state)
        return moves[key]

    def _reveal(self, session: Session, who: str) -> None:
        """The last post's events, less those that the screen has a better place for."""
        log = session.log
        self._screen.gap()
        for event in View(log, Viewer.author(who)).events(len(log.pages) - 1):
            told_elsewhere = isinstance(event, ev.RoundBegan | ev.Ended)
            if not (told_elsewhere or getattr(event, "restated", False)):
                self._screen.lines(messages.tell(log.system, log.state, event))

    def _before_solving(self) -> None:
        self._screen.gap()
        if self._unsolved and not self._coach.has_prepared(self._unsolved):
            self._screen.say(say("Solving the duel. The first time takes some seconds."), "dim")
        self._unsolved = None

    def _hint(self, state: DuelState) -> None:
        self._before_solving()
        try:
            self._screen.lines(self._coach.hint(state))
        except Mistake as mistake:
            self._screen.say(mistake.message)
        self._screen.gap()

    def ending(self, session: Session, scene: narration.Scene | None) -> ladder.Rung | None:
        """The result, the review if it is wanted, and then the rung that is to be fought next."""
        screen, state = self._screen, session.log.state
        assert isinstance(state, DuelState)
        screen.heading(say("The end"))
        screen.fighters(state)
        screen.gap()
        screen.say(messages.outcome(state), "bold")
        sequel = scene.sequel if scene else None
        if scene:
            screen.result(scene)
        if sequel:
            self._coach.prepare(ladder.first_state(sequel))
        made = coach.decisions(session.log)
        if made and not self._has_played:
            self._unsolved = made[0].state
        if made and self._agrees(say("Review your choices?")):
            self._review(made)
        if not (scene and sequel):
            return None
        screen.gap()
        onwards = say("Fight the next enemy, {who}?", who=sequel.enemy(screen.tell.language))
        return (
            sequel if self._agrees(say("Try again?") if sequel == scene.rung else onwards) else None
        )

    def _review(self, made: Sequence[coach.Decision]) -> None:
        screen = self._screen
        self._before_solving()
        try:
            verdicts = self._coach.review(made)
        except Mistake as mistake:
            screen.say(mistake.message)
            return
        screen.review(verdicts)
        screen.gap()
        screen.lines(coach.summary(verdicts))


def _where(save: Save) -> object:
    state = save.state
    return joined(
        [joined(state.fighters, " – "), figure(save.session.system.round_name, state.round)]
    )
