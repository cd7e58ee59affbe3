"""What holds for the forms of every system, in seeded random fights."""

import random
from contextlib import suppress

import pytest
from random_play import RandomPlay

from tenzone.core import targets
from tenzone.referee.controls import control_moves, controls
from tenzone.referee.turn_form import turn_form, turn_moves
from tenzone.web.rendering import TEMPLATES
from tenzone.wording.message import Mistake

PAGE = TEMPLATES.from_string('{% from "moves.html" import fields with context %}{{ fields(form) }}')
JUNK = ["", " ", ",", "0", "-1", "9" * 30, "²", "take", "cover", "use:", "main:", "chase:Bo", "> <"]
SYSTEMS = ["duel", "limit", "reaction", "wounds"]


def pick(rng, form, share):
    values = {}
    for field in form.fields():
        if rng.random() < share:
            typed = "yes" if field.kind == "tick" else str(rng.randint(1, 3))
            values[field.name] = rng.choice(field.options).value if field.options else typed
    return values


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_form_is_drawn_for_whoever_is_awaited_and_starts_on_no_move(rules, seed):
    play = RandomPlay(rules, seed)
    for author, text, _ in play.posts(16):
        system, state = play.session.system, play.state
        for who in (who for who in targets.waiting_for(system, state) if state[who].is_person):
            form = turn_form(state, system, who, {}, state.debts)
            assert 'name="m.' in PAGE.render(form=form, tell=play.tell)
            lists = (field for field in form.fields() if field.kind in ("select", "radios"))
            assert turn_moves(state, system, who, {f.name: f.options[0].value for f in lists}) == []
        play.fight.post(author, text)


@pytest.mark.parametrize("seed", [0, 1, 2, 5])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_stale_and_arbitrary_values_give_moves_or_a_mistake(rules, seed):
    play, rng = RandomPlay(rules, seed), random.Random(seed)
    system, seen = play.session.system, {}
    for author, text, _ in play.posts(20, wild=0.2):
        play.fight.post(author, text)
        state = play.state
        for who in state.fighters:
            seen |= pick(rng, turn_form(state, system, who, {}, state.debts), 1)
            names = rng.sample(sorted(seen), min(len(seen), rng.randint(1, 3)))
            values = {
                name: rng.choice([seen[name], seen[name], *rng.sample(JUNK, 1)]) for name in names
            }
            PAGE.render(form=turn_form(state, system, who, values, state.debts), tell=play.tell)
            try:
                moves = turn_moves(state, system, who, values)
            except Mistake as mistake:
                play.tell(mistake.message)
            else:
                assert moves or not any(value.strip(" 0") for value in values.values()), values


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_control_is_drawn_and_gives_one_move_or_a_mistake(rules, seed):
    play = RandomPlay(rules, seed)
    system, state, made = play.session.system, play.state, set()
    for who in (None, *list(state.fighters)[:2]):
        for control in controls(system, state, who):
            assert play.tell(control.title) != control.name
            assert " id=" not in PAGE.render(form=control.form, tell=play.tell)
            for junk in (False, False, True):
                values = pick(play.rng, control.form, 1)
                if junk:
                    values = {name: play.rng.choice(JUNK) for name in values}
                with suppress(Mistake):
                    (move,) = control_moves(system, state, who, control.name, values)
                    made.add(move.form.head.name)
    assert {"roll", "undo", "end", "yield"} <= made
