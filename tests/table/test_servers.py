"""Real server processes: killed, out of disk, and side by side."""

import itertools
import json
import os
import random
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import pytest
import sqlalchemy as sa
from serving import forked
from sheets import DUEL
from stored import Table

from tenzone.record.verifying import verify
from tenzone.store.schema import ENTRIES, FIGHTS

KILLS = int(os.environ.get("TENZONE_KILLS", "8"))
"""PostgreSQL outlives the server, so a kill has less to break there."""


def connected(port):
    return closing(HTTPConnection("127.0.0.1", port, timeout=30))


def call(connection, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
    connection.request(method, f"/api/v1/{path}", data, headers)
    return connection.getresponse()


def post(connection, token, text):
    response = call(connection, token, "posts", {"text": text, "request": text[:40]})
    return response.status, json.load(response)


class Poster:
    """Posts as fast as it is answered, and sends again whatever got no answer."""

    def __init__(self, table, who):
        self.table, self.who, self.acknowledged = table, who, []

    @property
    def next(self):
        return f"{self.who} {len(self.acknowledged)} {'rain ' * 300}<roll 3d6>"

    def run(self, port, answered):
        with connected(port) as connection:
            while True:
                try:
                    status, answer = post(connection, self.table.links[self.who], self.next)
                except (OSError, HTTPException):
                    return
                assert (status, answer.get("accepted")) == (200, True), answer
                self.acknowledged.append(self.next)
                answered.release()


def test_a_killed_server_loses_no_acknowledged_post_and_leaves_no_half_of_one(address, fights):
    tables, rng = [Table.of(fights) for _ in range(3)], random.Random(0)
    posters = [Poster(table, who) for table in tables for who in ("Aldo", "Bruna")]
    for _ in range(KILLS):
        # With no connection left open, the next server has to recover the database.
        fights.database.close()
        answered = threading.Semaphore(0)
        with ThreadPoolExecutor(len(posters)) as pool, forked(address) as (_, port):
            running = [pool.submit(poster.run, port, answered) for poster in posters]
            loaded = all(answered.acquire(timeout=30) for _ in range(rng.randint(3, 20)))
        assert [each.result() for each in running]
        assert loaded
    for poster in posters:
        stored = [text for text in poster.table.prose if text.startswith(poster.who)]
        assert stored in (poster.acknowledged, [*poster.acknowledged, poster.next])
    for table in tables:
        table.post("master", "<end>")
        assert verify(table.export()).fault is None
    with fights.database.reading() as connection:
        counted = connection.scalar(sa.select(sa.func.sum(FIGHTS.c.entries)))
        assert connection.scalar(sa.select(sa.func.count()).select_from(ENTRIES)) == counted


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(address, table):
    token, sent = table.links["Aldo"], []
    with forked(address) as (server, port), connected(port) as connection:
        room = Path(f"{address}-wal").stat().st_size + 200_000
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        for number in range(100):
            status, answer = post(connection, token, text := f"{number} {'rain ' * 999}<roll d6>")
            if status != 200:
                break
            sent.append(text)
        assert (status, bool(sent)) == (503, True)
        assert "disk is full" in answer["message"]
        assert len(json.load(call(connection, token, "fight"))["rulings"]) == len(sent) + 1
        assert table.prose == sent
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        assert post(connection, token, text)[1]["repeated"] is False
    assert table.prose == [*sent, text]
    assert verify(table.export()).fault is None


def test_two_servers_deliver_each_others_live_updates(address, fights):
    table = Table.of(fights, DUEL)
    with forked(address) as (_, first), forked(address) as (_, second):
        for here, there in itertools.permutations([first, second]):
            with connected(here) as watching, connected(there) as posting:
                stream = call(watching, table.links["spectator"], "stream")
                views = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
                next(views)
                post(posting, table.links["Ada"], f"Ada at {there}. <rest>")
                post(posting, table.links["Bo"], f"Bo at {there}. <rest>")
                assert len(next(views)["rulings"]) == 2


def test_servers_that_start_at_once_on_an_empty_database_all_open_it(db):
    def health(_):
        with forked(db) as (_, port), connected(port) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(health, range(3))) == [200] * 3
