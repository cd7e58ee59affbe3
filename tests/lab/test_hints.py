import os

import pytest

from tenzone.lab.solo_duel import jobs
from tenzone.referee.transcript import referee
from tenzone.rules.duel import coach, moves
from tenzone.rules.duel.solver import blocks, table_files, tables
from tenzone.rules.duel.solver.outlook import outlook
from tenzone.telling.sentences import Translator

tell = Translator()


def duel(
    *posts,
    ada="life: 9, breath: 6, fate: 1",
    ogre="life: 9, breath: 6",
    brain="20, 0, 0, 0",
    name="Ada",
):
    lines = [
        "rules: duel",
        "dice: table",
        "fighters:",
        f"  {name}: {{weapon: d4, armour: d4, skill: d4, {ada}}}",
        f"  Ogre: {{weapon: d4, armour: d4, skill: d4, ai: brute, {ogre}}}",
        f"brains: {{brute: {{any any any: [{brain}]}}}}",
        "---",
        *(post if ":" in post else f"{name}: {post}" for post in posts),
    ]
    transcript = referee("\n".join(lines))
    assert not transcript.refused
    return transcript.session.log


def hint(*posts, **sheets):
    return " ".join(tell(line.message) for line in jobs.hint(duel(*posts, **sheets).state))


def test_the_odds_of_a_round_are_those_counted_by_hand():
    """3 + 2 kills unless it is guarded. Of 16 throws of d4 + d4!, 9 total 5 or less, and 4 have
    no die above 2."""
    log = duel("<attack> <rolled 3 2>", ogre="life: 5, breath: 6", brain="5, 10, 3, 2")
    assert outlook(log.state, "Ada") == pytest.approx((0.25, 0.5, 0.4, 0, 7 / 16, 4 / 16))
    # From 1 breath, a cost of 6 is a faint: a 4, then anything but a 1.
    winded = duel(ada="life: 9, breath: 1/6").state
    assert outlook(winded, "Ada").faints == pytest.approx(3 / 16)


@pytest.mark.parametrize(
    ("posts", "sheets", "said"),
    [
        ([], {}, "Best move: Defend. Ogre has a 100% chance of attacking now."),
        (
            [],
            {"ogre": "life: 2, breath: 0/6"},
            "Attack. Ogre has 2 life left: this blow has a 100%",
        ),
        ([], {"ada": "life: 9, breath: 0/6, fate: 0"}, "Rest. You have no breath"),
        (
            [],
            {"ada": "life: 1/9, breath: 6, fate: 1", "ogre": "life: 9, breath: 0/6"},
            "safe time to heal",
        ),
        (
            ["<attack> <rolled 1 4 3>"],
            {"ada": "life: 9, breath: 1/6, fate: 1"},
            "Reroll. This roll costs 7 breath, which would make you faint.",
        ),
        (
            ["<defend> <rolled 4 3>"],
            {},
            "Keep. A new roll has only a 20% chance of beating your 7.",
        ),
        (
            ["<defend> <rolled 1 1>"],
            {"ada": "life: 2/9, breath: 6, fate: 1"},
            "Reroll. A new roll has a 94% chance of beating your 2.",
        ),
    ],
)
def test_a_hint_gives_its_reason(posts, sheets, said):
    assert said in hint(*posts, **sheets)


@pytest.mark.parametrize(
    "posts",
    [["<yield>"], ["<attack> <rolled 2 2>", "<yield>"], ["<attack>", "<yield>"]],
    ids=["at once", "with a roll in hand", "with dice owed"],
)
def test_a_surrender_costs_all_the_chance_that_was_left(posts):
    verdicts = coach.review(coach.decisions(duel(*posts)))
    last = verdicts[-1]
    assert (last.chance, last.was_mistake, tell(coach.row_of(last).move)) == (0, True, "Yield")
    moved = sum((verdict.luck or 0) - verdict.cost for verdict in verdicts)
    assert verdicts[0].best_chance + moved == pytest.approx(0, abs=1e-6)


def test_a_removal_by_the_master_is_no_surrender():
    assert coach.decisions(duel("Master: <remove Ada>")) == []


def test_a_small_cost_is_not_called_a_mistake():
    slip = coach.Verdict(1, moves.Attack(), None, 0.598, moves.Defend(), 0.6, 0.1)
    said = " ".join(tell(line.message) for line in coach.summary([slip]))
    assert (slip.was_mistake, "mistake" in said, "Close to the best: 1." in said) == (
        False,
        False,
        True,
    )


@pytest.fixture
def restarted(tmp_path, monkeypatch):
    """Gives a hint as a new process would, and whether it had to solve."""
    monkeypatch.setenv("TENZONE_CACHE", str(tmp_path / "cache"))
    solve, solved = blocks.table, []
    monkeypatch.setattr(blocks, "table", lambda *given: solved.append(1) or solve(*given))

    def ask(**sheets):
        solved.clear()
        monkeypatch.setattr(tables, "_solved", type(tables._solved)())
        return coach.hint(duel(**sheets).state, folder=jobs.solved_folder()), bool(solved)

    return ask


def test_a_duel_is_solved_once_whatever_its_hero_is_called(restarted):
    options, solved = restarted()
    assert (solved, restarted(), restarted(name="Zoë")) == (
        True,
        (options, False),
        (options, False),
    )
    assert not restarted(ada="life: 4/9, breath: 2/6, fate: 0")[1]


def test_other_sheets_brains_or_rules_are_solved_anew(restarted, monkeypatch):
    restarted()
    assert restarted(ogre="life: 9, breath: 6, shield: d4")[1]
    assert restarted(brain="19, 1, 0, 0")[1]
    assert restarted(ada="life: 9, breath: 6, fate: 2")[1]
    monkeypatch.setattr(table_files, "_sources", lambda: b"the next release")
    assert restarted()[1]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-8], lambda data: data[:999] + b"\x55" + data[1000:]],
)
def test_a_damaged_table_is_replaced(restarted, damage):
    options, _ = restarted()
    (path,) = jobs.solved_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert (restarted(), restarted()) == ((options, True), (options, False))


def test_a_folder_that_cannot_be_written_only_costs_time(restarted, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert restarted() == restarted() == (coach.hint(duel().state), True)


def test_a_full_folder_drops_the_table_used_longest_ago(restarted, monkeypatch):
    restarted()
    (first,) = jobs.solved_folder().iterdir()
    monkeypatch.setattr(table_files, "MOST_BYTES", 2.5 * first.stat().st_size)
    os.utime(first, (0, 0))
    restarted(brain="19, 1, 0, 0")
    restarted(brain="18, 2, 0, 0")
    assert (len(list(jobs.solved_folder().iterdir())), first.exists()) == (2, False)
