"""What holds for any fight in any system, as a class for pytest to collect."""

from contextlib import suppress
from itertools import chain, cycle
from operator import methodcaller
from pathlib import Path
from typing import Any

from tenzone.core import targets
from tenzone.core.log import without_proposal
from tenzone.core.to_header import Plain
from tenzone.forms.fields import FilledForm
from tenzone.odds import playing
from tenzone.reading.yaml_tree import from_python
from tenzone.record import export_file, verifying
from tenzone.referee import opening, systems
from tenzone.referee.fight import Fight
from tenzone.referee.narrator import Narrator
from tenzone.referee.seeds import Secrets
from tenzone.referee.sequel import opening_state, rematch
from tenzone.referee.starter import example
from tenzone.referee.turn_form import turn_form, turn_moves
from tenzone.table.fights import Fights
from tenzone.table.new_fight import NewFight
from tenzone.table.seat_access import Posted, SeatAccess
from tenzone.testing.random_play import RandomPlay
from tenzone.web.builder.draft import HeaderDraft
from tenzone.wording.message import Mistake


class SystemTests:
    """Subclass it under a name that starts with `Test`, and set `rules` to an installed system."""

    rules: str
    fights = 6
    """How many random fights each test plays."""

    def header(self, seed: int) -> Plain:
        """The starter's, with every other fight on table dice, and every third in two teams."""
        start = example(self.rules, "en")
        header: dict[str, Any] = start.system.header_of(start.state)
        if seed % 3 == 2 and "fighters" not in start.system.header.most_rows:
            for name, sheet in list(header["fighters"].items()):
                header["fighters"][f"Second {name}"] = {**sheet, "side": start.state[name].side}
        return header | {"master": None, "dice": "table" if seed % 2 else "seed"}

    def play(self, seed: int) -> RandomPlay:
        return RandomPlay(self.header(seed) | {"seed": f"{seed:x}-3f9a61c07be24d58a1c6"}, seed)

    def pytest_generate_tests(self, metafunc: Any) -> None:
        if "seed" in metafunc.fixturenames:
            metafunc.parametrize("seed", range(self.fights))

    def test_each_starter_opens_and_the_builder_gives_it_back(self) -> None:
        for language in ("en", "it", "fr"):
            built = HeaderDraft.example(self.rules, language).opening()
            assert (built and built.state) == example(self.rules, language).state, language

    def test_someone_can_always_move_and_everyone_can_be_told(self, seed: int) -> None:
        play = self.play(seed)
        for author, text, legal in play.posts(70, wild=0.3):
            verdict = play.fight.post(author, text)
            assert verdict.accepted or not legal, verdict.text
            status = play.fight.status("Master")
            assert bool(status.waiting_for) != status.over, status.text
            assert all(status.fighters[name]["out"] is None for name in status.waiting_for)
        for viewer, language in zip((None, "Master", *play.state.fighters), cycle(["it", "fr"])):
            narrator = Narrator(play.session, play.session.viewer(viewer), language)
            told = [narrator.status().text, *(narrator.ruling(at).text for at in narrator.pages())]
            assert all(text.startswith("=== Tenzone: ") for text in told if text)

    def test_a_refusal_ignores_the_dice_changes_nothing_and_offers_a_way_out(
        self, seed: int
    ) -> None:
        play = self.play(seed)
        clean = Fight(play.header)
        for author, text, _ in play.posts(45, wild=0.6):
            before, real, checks = play.state, play.session.secrets, []
            for play.session.secrets in (Secrets("one"), Secrets("two"), real):
                checks.append(play.fight.check(author, text))
            assert checks[1:] == checks[:-1], text
            verdict = play.fight.post(author, text)
            if (refusal := checks[0]) is None:
                assert (True, clean.post(author, text)) == (verdict.accepted, verdict), text
            else:
                assert (verdict, play.state) == (refusal, before), text
                assert play.fight.check(author, refusal.suggestion) is None, refusal.text

    def test_undo_restores_the_state_again_and_again(self, seed: int) -> None:
        play = self.play(seed)
        states = [play.state]
        for author, text, _ in play.posts(40):
            assert play.fight.post(author, text).accepted, text
            if play.state != states[-1]:
                states.append(play.state)
        for earlier in reversed(states[:-1]):
            assert play.fight.post("Master", "<undo>").accepted
            assert play.state == without_proposal(earlier)
        assert play.fight.check("Master", "<undo>") is not None

    def test_the_computer_plays_any_position_out(self, seed: int) -> None:
        play = self.play(seed)
        for author, text, _ in play.posts(3, wild=0.2):
            play.fight.post(author, text)
            (outcome,) = playing.tally(play.session.system, play.state, seed, 0, 1)
            assert outcome.rounds >= play.state.round
            assert outcome.ending != "stalemate" or play.state.over or outcome.rounds == 1_000

    def test_the_guide_can_be_told_to_anyone_in_mid_fight(self, seed: int) -> None:
        play = self.play(seed)
        for author, text, _ in play.posts(3):
            play.fight.post(author, text)
        for who in (None, *play.state.fighters):
            guide = play.session.system.guide(play.state, who)
            parts = [guide.goal, guide.story, *guide.moves, *chain(*guide.points)]
            assert all(map(play.tell, parts)), who

    def test_a_header_written_back_opens_the_same_fight(self, seed: int) -> None:
        log = self.play(seed).session.log
        assert opening.from_tree(from_python(rematch(log))).state == opening_state(log)

    def test_a_fight_can_be_played_through_its_forms(self, seed: int) -> None:
        play = self.play(seed)
        for _ in range(12):
            if not play.state.over:
                who = play.rng.choice(targets.waiting_for(play.session.system, play.state))
                who = next(n for n in (who, *play.state.fighters) if play.state[n].is_person)
                assert play.fight.post(who, self._picked_post(play, who)).accepted

    def picks(self, play: RandomPlay, form: FilledForm) -> dict[str, str]:
        """Some of a form's fields, filled in at random."""
        rng, values, fields = play.rng, dict[str, str](), list(form.fields())
        # A long form is seldom legal unless only a few of its fields are filled in.
        share = rng.choice([2 / max(len(fields), 2), 0.2, 0.5, 0.9])
        for field in fields:
            # A browser hides these, but one without scripts sends them.
            hidden = field.only_with and values.get(field.only_with[0]) != field.only_with[1]
            if rng.random() < (share / 5 if hidden else share):
                typed = "yes" if field.kind == "tick" else str(rng.randint(1, 3))
                values[field.name] = rng.choice(field.options).value if field.options else typed
        return values

    def _picked_post(self, play: RandomPlay, who: str) -> str:
        """Picks until a post is legal. Whatever is picked must read back as it was meant."""
        system, state = systems.load(self.rules), play.state
        form = turn_form(state, system, who, {}, state.debts)
        for _ in range(400):
            with suppress(Mistake):
                moves = turn_moves(state, system, who, values := self.picks(play, form))
                assert bool(moves) == any(values.values()), values
                text = play.text(moves) or "nothing"
                assert play.session.reader.read(who, text).post.moves == tuple(moves), text
                if moves and play.fight.check(who, text) is None:
                    return text
        raise AssertionError(f"the form of {who} makes no legal post")

    def test_a_stored_fight_is_read_back_exported_and_verified(
        self, seed: int, tmp_path: Path
    ) -> None:
        play, database = self.play(seed), str(tmp_path / "fights.sqlite3")
        start = opening.from_tree(from_python(play.header))

        def shown(access: SeatAccess) -> object:
            return access.narrator().status(), access.narrator().view.log.pages

        with Fights.opened(database, create=True) as fights:
            master = fights.create(NewFight.of(start, "en"))
            for author, text, _ in play.posts(25, wild=0.2):
                posted = fights.run(master, methodcaller("post", text, author))
                assert isinstance(posted, Posted) == play.fight.post(author, text).accepted, text
            live = fights.run(master, shown)
        with Fights.opened(database) as fights:
            assert fights.run(master, shown) == live
            file = export_file.written(fights.export(master).file)
        report = verifying.verify(export_file.from_bytes(file))
        assert (report.sound, report.whole) == (True, True), play.tell(report.verdict)
