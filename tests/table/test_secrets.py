"""Seeds, sealed choices, and the streams and clocks that must not give either away."""

import random
import time

import pytest
from sheets import DUEL, REACTION
from stored import Table

from tenzone.dice.sources import seed_hash
from tenzone.record import exporting
from tenzone.record.verifying import verify
from tenzone.table import following
from tenzone.wording.message import Mistake


def exports(table):
    return "".join(map(table.written, table.links))


def due(table, who="spectator"):
    return table.run(who, lambda access: access.view().due)


@pytest.fixture
def now(monkeypatch):
    """A clock that moves only when its one item is set."""
    moment = [1_000]
    monkeypatch.setattr(time, "time", lambda: moment[0])
    return moment


def test_the_end_reveals_the_seed_and_an_undo_plays_on_with_a_new_one(table, process):
    table.post("Aldo", "<strike torso>")
    seed = table.session.seed
    assert seed not in exports(table)
    table.post("master", "<end>")
    other = table.through(process())
    assert other.export("spectator").seeds == (seed,)
    other.post("master", "<undo>")
    table.post("Bruna", "<parry>")
    live = other.session.seed
    assert live not in exports(table)
    assert table.export().entries[-1].seed_hash == seed_hash(live) != seed_hash(seed)
    table.post("master", "<end>")
    assert other.export().seeds == (seed, live)
    assert verify(other.export()).fault is None


@pytest.mark.parametrize("posts", ["", "Aldo: <strike torso>\n"])
def test_an_uploaded_seed_deals_only_the_uploaded_posts(fights, posts):
    table = Table.of(fights, REACTION + posts)
    table.post("Bruna", "<roll d20>")
    uploaded = [record.seed_hash == seed_hash("harbour-12") for record in table.export().entries]
    assert uploaded == ([True, True, False] if posts else [False, False])
    assert table.session.seed not in exports(table)


@pytest.mark.parametrize("ended", [False, True])
def test_an_import_plays_on_with_a_new_seed(table, fights, ended):
    table.post("Aldo", "<strike torso>")
    if ended:
        table.post("master", "<end>")
    copy = Table.of(fights, exporting.imported(table.export()).session)
    assert copy.export() == table.export()
    assert copy.session.seed not in (table.session.seed, *table.export().seeds)
    copy.post("Bruna", "<roll d20>")
    assert copy.session.seed not in exports(copy)
    assert verify(copy.export()).fault is None


@pytest.mark.parametrize("who", ["Bo", "spectator"])
def test_a_sealed_choice_changes_nothing_for_anyone_else(fights, now, who):
    def seen(access):
        view = access.narrator().view
        places = [following.since(view, f"{a}.{b}") for a in range(8) for b in range(3)]
        live = following.position(view), access.view().stamp, places
        return live, session.question("Bo"), access.view().due

    table = Table.of(fights, DUEL + "Ada: <rest>\nBo: <rest>\n")
    session = table.session
    table.run("master", lambda access: access.configure([], 10))
    before = table.run(who, seen), table.written(who), table.told(who)
    for text in ("She lunges. <attack>", "<reroll>", "<keep>"):
        now[0] += 7
        number = table.post("Ada", text).number
        assert (table.run(who, seen), table.written(who), table.told(who)) == before
    table.run("master", lambda access: access.erase(number))
    assert table.run(who, seen) == before[0]
    table.post("Bo", "<rest>")
    assert "She lunges." in table.written(who)


@pytest.mark.parametrize(
    ("storage", "seed"),
    [("sqlite", 0), ("sqlite", 1), ("sqlite", 2), ("postgresql", 3)],
    indirect=["storage"],
)
def test_a_follower_is_told_each_page_once(fights, seed):
    rng, table = random.Random(seed), Table.of(fights, DUEL)
    moves = ["<attack>", "<defend> <keep>", "<keep>", "<reroll>", "<rest>", "Words.", "<roll d6>"]
    rulings = ["Rain.", "<undo>", "<skip Ada>", "<skip Bo>", "<award Bo 1>"]
    positions, told = dict.fromkeys(table.links), {who: [] for who in table.links}

    def follow(who):
        view = table.run(who, lambda access: access.narrator().view)
        told[who] += following.since(view, positions[who])
        positions[who] = following.position(view)
        assert sorted(told[who]) == list(filter(view.sees_page, range(len(view.log.pages))))

    for _ in range(120):
        author = rng.choice(["Ada", "Bo"] * 3 + ["master"])
        table.send(author, rng.choice(rulings if author == "master" else moves))
        follow(rng.choice(list(table.links)))
    table.send("master", "<end>")
    for who in table.links:
        follow(who)
    assert len(told["spectator"]) > 30


def test_a_deadline_runs_from_when_the_fighter_was_first_waited_for(fights, now):
    table = Table.of(fights)
    assert due(table) == {}
    now[0] = 2_000
    table.run("master", lambda access: access.configure([], 10))
    now[0] = 2_100
    table.post("Aldo", "Story buys no time.")
    table.run("master", lambda access: access.configure(["Aldo"], 10))
    assert due(table) == {"Aldo": 2_600}
    table.post("Aldo", "<strike torso>")
    assert due(table) == {"Bruna": 2_700}
    now[0] = 3_000
    table.post("master", "<skip Bruna>")
    assert due(table) == {"Bruna": 3_600}
    with pytest.raises(Mistake):
        table.run("master", lambda access: access.configure([], 0))
    table.post("master", "<end>")
    assert due(table) == {}
