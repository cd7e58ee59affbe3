import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from random_play import ROSTERS, RandomPlay
from sheets import ALDO, DUEL
from stored import Table, everything_in

from tenzone.reading.yaml_tree import from_python
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.verifying import verify
from tenzone.referee import opening
from tenzone.referee.session import Refused
from tenzone.table import fights as fights_module
from tenzone.table.actors import Link
from tenzone.table.errors import Conflict, Forbidden, Gone
from tenzone.table.seat_access import Posted
from tenzone.wording.message import Mistake

SECRET = "Her real name is Ottavia."


def together(*acts):
    barrier = threading.Barrier(len(acts))
    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(lambda act: (barrier.wait(), act())[1], acts))


@pytest.mark.parametrize(
    ("storage", "seed"), [("sqlite", 0), ("postgresql", 1), ("sqlite", 2)], indirect=["storage"]
)
@pytest.mark.parametrize("rules", ROSTERS)
def test_a_reopened_fight_gives_the_same_rulings_and_fingerprints(fights, process, rules, seed):
    second = process()
    play = RandomPlay(rules, seed)
    table = Table.of(fights, RecordedSession.start(opening.from_tree(from_python(play.header))))
    play.follow(table.session)
    for author, text, _ in play.posts(25, wild=0.3):
        table.send("master", f"Così, «à toi» \0🗡 {text}", name=author)
        if play.rng.random() < 0.3:
            assert table.through(second).told() == table.told()
    assert table.prose
    reopened = table.through(process())
    for who in table.links:
        assert reopened.told(who) == table.told(who)
        assert reopened.written(who) == table.written(who)
    assert verify(reopened.export()).fault is None


def test_two_processes_take_turns_at_one_fight(table, process):
    other = table.through(process())
    table.post("Aldo", "<strike torso>")
    other.post("Bruna", "<parry>")
    table.post("Bruna", "<strike legs>")
    assert other.post("Aldo", "<parry>").number == 4
    assert other.told() == table.told()


def test_a_move_that_was_played_elsewhere_is_refused_here(table, process):
    table.through(process()).post("Aldo", "<strike torso>")
    assert isinstance(table.send("Aldo", "<strike head>"), Refused)
    assert table.prose == ["<strike torso>"]


def test_settings_fighters_and_links_reach_the_other_process(table, process):
    other = table.through(process())
    fight = other.run("master", lambda access: access.fight)
    assert other.fights.changed_elsewhere([fight]) == []
    table.run("master", lambda access: access.configure(["bruna"], 30))
    assert other.fights.changed_elsewhere([fight]) == [fight]
    assert (other.session.hidden, other.session.settings.deadline) == ({"Bruna"}, 30)
    table.run("master", lambda access: access.add("fighters", "Caio", ALDO, join=True))
    links = other.run("master", lambda v: {seat.fighter: link for seat, link in v.seating.links()})
    assert other.fights.run(Link(links["Caio"]), lambda access: access.seat.fighter) == "Caio"
    new = table.run("master", lambda access: access.seating.replace_link("player", "Aldo"))
    with pytest.raises(Gone):
        other.send("Aldo", "<strike torso>")
    other.links["Aldo"] = new
    other.post("Aldo", "Back again.")


def test_a_fight_that_was_let_go_from_memory_plays_on(table, fights, monkeypatch):
    monkeypatch.setattr(fights_module, "MOST_CACHED_FIGHTS", 1)
    table.post("Aldo", "<strike torso>", request="a")
    before = table.session
    Table.of(fights)
    assert table.session is not before
    assert table.post("Aldo", "<strike torso>", request="a").repeated


def test_one_long_fight_pushes_no_other_out_of_memory(table, fights, monkeypatch):
    monkeypatch.setattr(fights_module, "MOST_CACHED_ENTRIES", 1)
    table.post("Aldo", "Rain.")
    long = table.session
    short = Table.of(fights)
    kept = short.session
    assert (table.session is long, short.session is kept) == (True, True)
    Table.of(fights).post("Aldo", "Rain.")
    assert table.session is not long


def test_a_repeated_request_plays_once(table, process):
    tables = [table, table, table.through(process()), table.through(process())]
    sent = together(*[lambda t=t: t.post("Aldo", "<roll d20>", request="a") for t in tables])
    assert sorted(sent) == [Posted(1), *[Posted(1, repeated=True)] * 3]
    with pytest.raises(Conflict):
        table.send("Aldo", "<roll d6>", request="a")
    assert table.post("Bruna", "<roll d20>", request="a") == Posted(2)


@pytest.mark.parametrize(("first", "again"), [("\n", "\r\n"), ("\r\n", "\n"), ("\r", "\r\n")])
def test_a_request_is_the_same_with_other_line_ends(table, first, again):
    assert table.post("Aldo", f"Rain.{first}<roll d20>", request="a") == Posted(1)
    assert table.post("Aldo", f"Rain.{again}<roll d20>", request="a") == Posted(1, repeated=True)


def test_moves_for_a_question_no_longer_asked_are_refused_but_story_is_not(table):
    asked = table.session.question("Aldo")
    table.post("Bruna", "She waits.")
    table.post("Aldo", "<strike torso>", question=asked)
    table.post("master", "<undo>")
    with pytest.raises(Conflict):
        table.send("Aldo", "<strike head>", question=asked)
    assert table.post("Aldo", "He sighs.", question=asked).number == 4


@pytest.mark.parametrize("processes", [1, 2])
def test_two_blind_choices_at_the_same_moment_both_count(process, processes):
    ada = Table.of(process(), DUEL)
    bo = ada.through(process()) if processes == 2 else ada
    first = ada.session.log.state.round
    for rounds in range(1, 9):
        seats = [(t, who, t.session.question(who)) for t, who in ((ada, "Ada"), (bo, "Bo"))]
        together(*[lambda s=s: s[0].post(s[1], "<rest>", question=s[2]) for s in seats])
        assert bo.session.log.state.round == first + rounds


@pytest.mark.parametrize("who", ["Bruna", "spectator"])
def test_only_the_master_acts_for_others_or_runs_the_table(table, who):
    table.post("Aldo", "Hello.")
    before = table.written()
    for act in (
        lambda v: v.post("<strike torso>", "Aldo"),
        lambda v: v.check("<strike torso>", "Aldo"),
        lambda v: v.post("<end>", "Master"),
        lambda v: v.paste("Aldo: <strike torso>"),
        lambda v: v.paste("Aldo: <strike torso>", preview=True),
        lambda v: v.add("fighters", "Caio", ALDO, True),
        lambda v: v.configure([], 5),
        lambda v: v.erase(1),
        lambda v: v.delete(),
        lambda v: v.seating.links(),
        lambda v: v.export("Aldo"),
        lambda v: v.pastes,
        lambda v: v.last_paste_to_copy("en"),
        lambda v: v.composer("Aldo"),
        lambda v: v.seating.replace_link("player", "Aldo"),
        lambda v: v.seating.replace_link("master", None),
    ):
        with pytest.raises(Forbidden):
            table.run(who, act)
    assert table.written() == before
    table.post("master", "<strike torso>", name="Aldo")
    assert [record.proxy for record in table.session.records] == [False, False, True]


def test_an_invitation_works_once_and_its_seat_is_out_of_the_creators_reach(fights):
    table = Table.of(fights, DUEL, player="Ada")
    with pytest.raises(Forbidden):
        table.send("Bo", "<rest>")
    table.run("Bo", lambda access: access.seating.claim("b" * 32))
    with pytest.raises(Gone):
        table.run("Bo", lambda access: access.seating.claim("c" * 32))
    for act in (
        lambda v: v.seating.replace_link("player", "Bo"),
        lambda v: v.seating.replace_link("invitation", "Bo"),
        lambda v: v.delete(),
    ):
        with pytest.raises(Forbidden):
            table.run("Ada", act)
    assert [seat.role for seat, _ in table.run("Ada", lambda v: v.seating.links())] == ["spectator"]
    Table(fights, {"Bo": "b" * 32}).post("Bo", "<rest>")


def test_the_database_holds_no_link_and_no_requests_key(table, fights):
    table.post("Aldo", SECRET, request="message-1234")
    held = everything_in(fights.database)
    assert SECRET in held
    assert not [token for token in (*table.links.values(), "message-1234") if token in held]


def test_erased_prose_is_gone_while_the_chain_and_fingerprints_stay(table, fights, process):
    table.post("Aldo", f"{SECRET * 400} <{SECRET}> <strike torso>")
    table.post("Bruna", "Steel rings. <parry>")
    other = table.through(process())
    head, marks = other.export().head, [page.fingerprint for page in other.session.log.pages]
    table.run("master", lambda access: access.erase(1))
    assert "Ottavia" not in everything_in(fights.database)
    for each in (table, other, table.through(process())):
        assert "Ottavia" not in each.written() + repr(each.told())
        assert each.prose == ["", "Steel rings. <parry>"]
        assert [page.fingerprint for page in each.session.log.pages] == marks
        assert (each.export().head, verify(each.export()).fault) == (head, None)
    for number in (0, 3):
        with pytest.raises(Mistake):
            table.run("master", lambda access, number=number: access.erase(number))


def test_a_deleted_fight_is_gone_and_its_neighbour_is_not(table, fights, process):
    neighbour, other = Table.of(fights, DUEL), table.through(process())
    other.post("Aldo", SECRET)
    seed = table.session.seed
    table.run("master", lambda access: access.delete())
    held = everything_in(fights.database)
    assert not [text for text in (SECRET, seed, "Bruna") if text in held]
    for each in (table, other):
        with pytest.raises(Gone):
            each.send("Aldo", "Anyone there?")
    neighbour.post("Ada", "<rest>")
