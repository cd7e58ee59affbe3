"""Who hears what of a fight, and how it is delivered."""

import asyncio
import logging

import pytest
import sqlalchemy as sa
from notice_host import HOOK, notice_host
from sheets import DUEL, REACTION
from stored import Table

from tenzone.store import deliveries, outbox, schema
from tenzone.table import backups
from tenzone.table.actors import Link
from tenzone.table.new_fight import NewFight
from tenzone.table.notices import courier
from tenzone.table.notices.addresses import AllowedHosts
from tenzone.table.notices.sender import Sender
from tenzone.telling.formats import markdown

HOUR = 3_600
BRUNAS_TURN = {"Bruna": ["It is your turn, with Bruna."]}


@pytest.fixture
def host():
    with notice_host() as host:
        yield host


def rows(fights, table=schema.OUTBOX):
    with fights.database.reading() as connection:
        return connection.execute(table.select()).all()


def trouble(table, who="Bruna", medium="ntfy"):
    return table.run(who, lambda access: access.notices.subscription(medium).current().trouble)


def attacked(table, host, *holders, **choices):
    host.listen(table, *holders or ["Bruna"], **choices)
    table.post("Aldo", "<strike torso>")


def test_the_next_player_and_the_channel_hear_of_a_turn_once_after_a_restart(table, host, process):
    attacked(table, host, "Aldo", "Bruna", "master")
    table.post("Aldo", "He waits.")
    assert host.sent(process()) == BRUNAS_TURN | {"channel": ["The turn goes to Bruna."]}
    table.post("Aldo", "He still waits.")
    assert host.sent(process()) == {}


def test_a_process_that_found_no_listener_learns_of_one_given_to_another(table, host, process):
    table.post("Aldo", "Story.")
    host.listen(table.through(process()), "Bruna", language="it")
    table.post("Aldo", "<strike torso>")
    assert host.sent(table.fights) == {"Bruna": ["Tocca a te, con Bruna."]}


def test_a_post_that_nobody_listens_to_asks_nothing_about_notices(table):
    table.post("Aldo", "Story.")
    statements = []
    with table.fights.database.writing() as connection:
        sa.event.listen(connection.engine, "before_execute", lambda *a: statements.append(a[1]))
        if table.fights.database.is_sqlite:
            connection.connection.set_trace_callback(statements.append)
    table.post("Aldo", "<strike torso>")
    assert statements
    assert not [s for s in map(str, statements) if "listeners" in s or "outbox" in s]


def test_no_turn_is_told_after_the_post_nor_one_that_a_players_own_post_brings(table, host):
    attacked(table, host)
    table.post("Bruna", "<parry>")
    assert table.run("Bruna", lambda access: access.view().waiting) == ["Bruna"]
    assert host.sent(table.fights) == {}


def test_a_pasted_thread_gives_one_turn(table, host):
    host.listen(table, "Aldo", "Bruna", "master")
    one_round = "Aldo: <strike torso>\nBruna: <parry>\nBruna: <strike torso>\nAldo: <parry>\n"
    table.run("master", lambda access: access.paste(one_round * 4))
    assert len(table.session.records) == 17
    told = {"Aldo": ["It is your turn, with Aldo."], "channel": ["The turn goes to Aldo."]}
    assert host.sent(table.fights) == told


@pytest.mark.parametrize("rulings", [False, True])
def test_a_sealed_choice_gives_nobody_else_a_notice(fights, host, rulings):
    table = Table.of(fights, DUEL)
    table.run("master", lambda access: access.configure([], 8 * 60))
    host.listen(table, "Ada", "Bo", "master", rulings=rulings)
    host.sent(fights)
    before = [row for row in rows(fights) if row.fighter != "Ada"]
    table.post("Ada", "<rest> <keep>")
    assert rows(fights) == before
    assert host.sent(fights, 7 * HOUR) == {
        "Bo": ["It is your turn, with Bo. About 60 minutes are left."],
        "channel": ["The turn goes to Ada and Bo. About 60 minutes are left."],
    }
    table.post("Bo", "<rest> <keep>")
    heard = host.sent(fights)
    assert set(heard) == {"Ada", "channel"}
    assert ("Next:" in heard["channel"][-1]) == rulings


def test_a_reminder_goes_once_and_only_for_the_deadline_that_holds(table, host):
    fights = table.fights
    table.run("master", lambda access: access.configure([], 4 * 60))
    host.listen(table, "Aldo")
    assert host.sent(fights) == {}
    table.run("master", lambda access: access.configure([], 24 * 60))
    assert host.sent(fights, 17 * HOUR) == {}
    reminded = {"Aldo": ["It is your turn, with Aldo. About 5 hours are left."]}
    assert host.sent(fights, 19 * HOUR) == reminded
    table.post("Bruna", "Story.")
    assert host.sent(fights, 23 * HOUR) == {}


def test_no_reminder_follows_the_post(table, host):
    table.run("master", lambda access: access.configure([], 60))
    host.listen(table, "Aldo")
    host.sent(table.fights)
    table.post("Aldo", "<strike torso>")
    assert host.sent(table.fights, HOUR) == {}


def test_everyone_hears_of_the_ending_and_of_a_rematch(table, host):
    host.listen(table, "Aldo", "Bruna", "master")
    table.post("Aldo", "<yield>")
    ending = ["The fight is over: victory goes to Bruna."]
    assert host.sent(table.fights) == dict.fromkeys(["Aldo", "Bruna", "channel"], ending)
    rematch = NewFight(Table.of(table.fights).session)
    table.run("master", lambda access: access.sequels.start(rematch))
    assert host.sent(table.fights) == {
        "Aldo": ["The fight has begun. It is your turn, with Aldo."],
        "Bruna": ["The fight has begun."],
        "channel": ["The fight has begun. The turn goes to Aldo."],
    }


def test_a_channel_gets_a_spectators_rulings_in_order(table, host):
    table.run("master", lambda access: access.configure(["Aldo"], None))
    attacked(table, host, "master", rulings=True)
    table.post("Bruna", "<parry>")
    table.post("Bruna", "<strike torso>")
    asyncio.run(host.sender(table.fights).flush())

    def seen(who):
        return table.run(who, lambda a: [r.text for r in a.view(None, markdown).rulings()[1:]])

    assert [body["content"] for _, body, _ in host.requests] == seen("spectator") != seen("master")
    assert {path for path, _, _ in host.requests} == {f"{HOOK}?wait=true"}
    assert all(body["allowed_mentions"] == {"parse": []} for _, body, _ in host.requests)


def test_a_long_ruling_goes_on_from_the_part_that_failed_and_erased_prose_stays_in(fights, host):
    table = Table.of(fights, DUEL)
    host.listen(table, "master", rulings=True)
    table.post("Ada", "Regretted words. <rest> <keep>")
    table.post("Bo", " ".join(f"word{n}" for n in range(600)) + " <rest> <keep>")
    table.run("master", lambda access: access.erase(1))
    host.answers = [(200, {}), (200, {}), (500, {})]
    parts = host.sent(fights)["channel"] + host.sent(fights, 10)["channel"]
    words = " ".join(parts).replace("”", " ").replace("“", " ").split()
    assert [word for word in words if word.startswith("word")] == [f"word{n}" for n in range(600)]
    assert "Regretted" not in words


def test_a_title_stays_text(fights, host):
    table = Table.of(fights, REACTION.replace("seed:", "title: '@everyone **à** 🗡'\nseed:"))
    attacked(table, host, "Bruna", "master")
    asyncio.run(host.sender(fights).flush())
    bodies = {path: body for path, body, _ in host.requests}
    assert bodies["/"]["title"] == "@everyone **à** 🗡"
    assert bodies[f"{HOOK}?wait=true"]["content"].startswith("**@\u200beveryone \\*\\*à")


def test_failures_are_tried_again_ever_later(table, host):
    attacked(table, host)
    host.answers = [(500, {}), (502, {}), (429, {"Retry-After": "90"})]
    for later, left in [(0, 2), (2, 2), (7, 1), (14, 1), (20, 0), (100, 0)]:
        assert (host.sent(table.fights, later), len(host.answers)) == ({}, left)
    assert trouble(table) == "busy"
    assert host.sent(table.fights, 112) == BRUNAS_TURN
    assert trouble(table) is None


def test_a_webhook_that_is_gone_is_left_alone_until_a_test(table, host):
    attacked(table, host, "master")
    host.answers = [(404, {})]
    host.sent(table.fights)
    table.post("Bruna", "<parry>")
    table.post("Bruna", "<strike torso>")
    assert (trouble(table, "master", "discord"), rows(table.fights)) == ("gone", [])
    table.run("master", lambda access: access.notices.subscription("discord").try_out())
    assert host.sent(table.fights) == {"channel": ["This is a test. Notices will arrive here."]}


def test_no_redirect_is_followed_no_unlisted_host_called_and_no_address_logged(table, host, caplog):
    caplog.set_level(logging.INFO)
    attacked(table, host, "master")
    with notice_host() as other:
        assert other.sent(table.fights) == {} == host.heard()
        assert trouble(table, "master", "discord") == "unlisted"
        host.answers = [(307, {"Location": other.webhook})]
        both = AllowedHosts((host.origin, other.origin))
        table.run("master", lambda access: access.notices.subscription("discord").try_out())
        asyncio.run(Sender(table.fights, both).flush())
        assert (len(host.requests), other.requests) == (1, [])
    assert "hook-secret" not in caplog.text + table.written()


def test_several_servers_send_each_notice_once(table, host, process):
    attacked(table, host, "master", rulings=True)
    for _ in range(5):
        table.post("Aldo", "<roll d6>")
    senders = [host.sender(process()) for _ in range(3)]

    async def together():
        await asyncio.gather(*[sender.flush() for sender in senders])

    asyncio.run(together())
    titles = [body["content"].split("Post ")[1][0] for _, body, _ in host.requests]
    assert titles == [*"123456"]


def test_the_lease_of_a_server_that_died_runs_out(table, host):
    attacked(table, host)
    (row,) = rows(table.fights)
    assert deliveries.claim(table.fights.database, outbox.Pending(**row._asdict()), row.at)
    assert host.sent(table.fights) == {}
    assert host.sent(table.fights, deliveries.LEASE) == BRUNAS_TURN


def test_a_host_that_never_answers_holds_up_no_other(fights, host, monkeypatch):
    with notice_host() as slow:
        slow.gate.clear()
        for _ in range(6):
            attacked(Table.of(fights), slow)
        attacked(table := Table.of(fights), host)

        async def run():
            async with Sender(fights, AllowedHosts((slow.origin, host.origin))).running():
                async with asyncio.timeout(8):
                    while not host.requests:
                        await asyncio.sleep(0.01)
                assert slow.requests == []
                slow.gate.set()

        asyncio.run(run())
    monkeypatch.setattr(courier, "PATIENCE", 0.05)
    host.gate.clear()
    table.run("Bruna", lambda access: access.notices.subscription("ntfy").try_out())
    host.sent(fights)
    assert trouble(table) == "unanswered"


def test_the_outbox_keeps_only_the_latest_rulings(table, host):
    host.listen(table, "master", rulings=True)
    (listener,), fight = rows(table.fights, schema.LISTENERS), table.cached.id
    with table.fights.database.writing() as connection:
        many = [outbox.Pending(listener.id, "ruling", fight, mark=n) for n in range(510)]
        outbox.add(connection, many)
    assert sorted(row.mark for row in rows(table.fights)) == [*range(10, 510)]


def test_a_topic_goes_with_its_link_and_everything_with_the_fight(table, host):
    attacked(table, host, "Bruna", "master")
    table.run("master", lambda access: access.seating.replace_link("player", "Bruna"))
    assert [row.fighter for row in rows(table.fights, schema.LISTENERS)] == [None]
    table.run("master", lambda access: access.delete())
    assert rows(table.fights) == rows(table.fights, schema.LISTENERS) == []


@pytest.mark.parametrize("deleted", [False, True])
def test_a_restore_keeps_the_listeners_and_sends_nothing_old(table, host, tmp_path, deleted):
    fights, fight = table.fights, table.cached.id
    attacked(table, host, "Aldo", "Bruna")
    backups.back_up(fights, tmp_path / "copy")
    if deleted:
        fights.run(Link(table.links["master"]), lambda access: access.delete())
    with backups.opened(tmp_path / "copy") as backup:
        assert rows(backup) == []
        assert backups.restore(backup, fights, [fight], replacing=True) == []
    assert host.sent(fights) == {}
    table.post("Bruna", "<parry>")
    table.post("Bruna", "<strike torso>")
    assert host.sent(fights) == {"Aldo": ["It is your turn, with Aldo."]}
