"""Posts to a real `tenzone serve` on loopback, beside a bare handler that commits one row."""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, cycle, islice, product
from pathlib import Path

from fight_files import FIGHTS, PROSE, fight_file
from measure import Result
from postgresql import schema

LIVE_FIGHTS, CONNECTIONS, LONG_FIGHT = 200, 16, 5_000
TURNS, POSTS_A_TURN, MOST_PROBES = 5, 1_600, 5_000
UNLIMITED = ("--requests-per-minute", "0", "--fights-per-hour", "0")

Requests = Iterator[bytes]


def request(path: str, token: str, body: object) -> bytes:
    data = json.dumps(body).encode()
    head = (
        f"POST /api/v1/{path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
    )
    return head.encode() + data


async def exchange(port: int, requests: Sequence[bytes]) -> list[tuple[float, bytes]]:
    """Over one connection: how long each answer took, and its body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    answers = []
    for data in requests:
        start = time.perf_counter()
        writer.write(data)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        answers.append((time.perf_counter() - start, body))
    writer.close()
    return answers


def fight(port: int, rules: str, played: int = 0) -> Requests:
    """Creates a fight, and gives its next posts, each from its author's own link."""
    creation = request("fights", "", {"fight": fight_file(rules, played)})
    ((_, body),) = asyncio.run(exchange(port, [creation]))
    tokens = {link["fighter"]: link["token"] for link in json.loads(body)["links"]}
    *_, first, repeated = FIGHTS[rules]
    posts = (post.split(": ") for post in islice(chain(first, cycle(repeated)), played, None))
    return (
        request("posts", tokens[name], {"text": PROSE + tags, "request": uuid.uuid4().hex})
        for name, tags in posts
    )


def load(port: int, connections: Sequence[Sequence[bytes]]) -> tuple[float, list[float]]:
    """Posts a second, and each post's time. Every one must be accepted."""

    async def together() -> list[list[tuple[float, bytes]]]:
        return await asyncio.gather(*[exchange(port, requests) for requests in connections])

    start = time.perf_counter()
    answers = list(chain.from_iterable(asyncio.run(together())))
    rate = len(answers) / (time.perf_counter() - start)
    for _, body in answers:
        assert json.loads(body).get("accepted"), body
    return rate, [took for took, _ in answers]


def crowd(name: str, port: int, bare_port: int) -> Iterator[Result]:
    """The two servers take turns at the same requests, so a busy machine slows both alike."""
    fights = [fight(port, rules) for rules in islice(cycle(FIGHTS), LIVE_FIGHTS)]
    shares = [cycle(fights[n::CONNECTIONS]) for n in range(CONNECTIONS)]
    turns = []
    for _ in range(1 + TURNS):
        batch = [list(map(next, islice(share, POSTS_A_TURN // CONNECTIONS))) for share in shares]
        turns.append((*load(port, batch), load(bare_port, batch)[0]))
    rates, times, bare_rates = zip(*turns[1:], strict=True)
    centiles = statistics.quantiles(chain.from_iterable(times), n=100)
    figure = f"{centiles[98] * 1_000:.0f} ms, median {centiles[49] * 1_000:.0f} ms"
    yield Result(f"{name}, p99 of a post under 150 ms", figure, centiles[98] < 0.15)
    ratio = statistics.median(a / b for a, b in zip(rates, bare_rates, strict=True))
    ours, theirs = statistics.median(rates), statistics.median(bare_rates)
    figure = f"{ours:,.0f}/s, bare {theirs:,.0f}/s: {ratio:.2f}"
    yield Result(f"{name}, half the rate of a bare handler", figure, ratio >= 0.5)


def long_fights(name: str, port: int) -> Iterator[Result]:
    for rules in FIGHTS:
        pairs = zip(fight(port, rules), fight(port, rules, LONG_FIGHT), strict=True)
        _, times = load(port, [list(chain.from_iterable(islice(pairs, 200)))])
        new, long = statistics.median(times[::2]), statistics.median(times[1::2])
        figure = f"{long * 1_000:.1f} ms, new {new * 1_000:.1f} ms: {long / new:.2f} times"
        yield Result(f"{name}, {rules}, post 5,000 in twice a new one", figure, long <= 2 * new)


def created(port: int) -> dict[str, str]:
    """A new fight's tokens, by role."""
    creation = request("fights", "", {"fight": fight_file("wounds", 0)})
    ((_, body),) = asyncio.run(exchange(port, [creation]))
    return {link["role"]: link["token"] for link in json.loads(body)["links"]}


def opening(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def beside(name: str, port: int, heavy: bytes, audience: Sequence[bytes] = ()) -> Result:
    """Another fight's posts and /health, when the server is idle and while it answers `heavy`."""
    posts = fight(port, "wounds")

    async def probe() -> float:
        (post, body), (health, _) = await exchange(port, [next(posts), opening("/health")])
        assert json.loads(body)["accepted"], body
        await asyncio.sleep(0.05)
        return max(post, health)

    async def watch(page: bytes) -> None:
        await asyncio.sleep(0.3)
        await exchange(port, [page])

    async def measure() -> tuple[list[float], list[float], float]:
        idle, busy = [await probe() for _ in range(20)], []
        work = asyncio.create_task(exchange(port, [heavy]))
        watching = asyncio.gather(*map(watch, audience))
        while not work.done() and len(busy) < MOST_PROBES:
            busy.append(await probe())
        ((took, body),), _ = await work, await watching
        assert {post["outcome"] for post in json.loads(body)["posts"]} == {"played"}
        return idle, busy, took

    idle, busy, took = asyncio.run(measure())
    figure = (
        f"at worst {max(busy) * 1_000:,.0f} ms, median {statistics.median(busy) * 1_000:.0f} ms, "
        f"over {took:.1f} s; idle {max(idle) * 1_000:.0f} and {statistics.median(idle) * 1_000:.0f}"
    )
    return Result(f"{name}: others wait under 1 s", figure, max(busy) < 1)


def neighbours(name: str, port: int) -> Iterator[Result]:
    def paste(token: str, posts: int, prose: str) -> bytes:
        """The posts differ, or the master would be asked whether they are repeats."""
        turns = zip(range(posts), cycle([("Ada", "Bo"), ("Bo", "Ada")]))
        text = "".join(f"{a}: Bell {n} rings. {prose}<attack {b}>\n" for n, (a, b) in turns)
        return request("paste", token, {"text": text})

    links = created(port)
    audience = [opening(f"/t/{links['spectator']}")] * 45
    heavy = paste(links["master"], 3_000, PROSE)
    yield beside(f"{name}, a 3,000-post paste with 45 spectators", port, heavy, audience)
    longer = PROSE * (49_000_000 // 2_000 // len(json.dumps(PROSE)))
    heavy = paste(created(port)["master"], 2_000, longer)
    yield beside(f"{name}, a paste of {len(heavy) / 1e6:.0f} MB", port, heavy)


@contextmanager
def server(*command: str) -> Iterator[tuple[int, int]]:
    """Its port and its process id. Another Python than this one imports nothing from here."""
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = os.environ if command[0] == sys.executable else own
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        try:
            found = process.stdout and re.search(rb"http://\S+:(\d+)", process.stdout.readline())
            assert found, "the server did not start"
            yield int(found[1]), process.pid
        finally:
            process.kill()


def serving(db: str) -> AbstractContextManager[tuple[int, int]]:
    return server(sys.executable, "-m", "tenzone", "serve", "--port", "0", "--db", db, *UNLIMITED)


def measured(name: str, db: str, bare_db: str) -> Iterator[Result]:
    bare = server(sys.executable, str(Path(__file__).with_name("bare.py")), bare_db)
    with serving(db) as (port, _), bare as (bare_port, _):
        yield from crowd(name, port, bare_port)
        yield from long_fights(name, port)
        yield from neighbours(name, port)


def two_processes(db: str) -> Iterator[Result]:
    """All posts to one process; then each fight's to its own; then each fight's to both in turn.
    It has no target. The share of the machine that is busy says whether the cores are the bound."""
    with serving(db) as (first, _), serving(db) as (second, _):
        fights = [fight(first, rules) for rules in islice(cycle(FIGHTS), LIVE_FIGHTS)]
        shares = [fights[n::CONNECTIONS] for n in range(CONNECTIONS)]
        ways = {
            "one process": [(first, first)] * 2,
            "two, each with its own fights": [(first, first), (second, second)],
            "two, each with every fight": [(first, second)] * 2,
        }
        rates: dict[str, list[tuple[float, float]]] = {way: [] for way in ways}
        for _, (way, ports) in product(range(TURNS), ways.items()):
            _rate(shares, ports, rounds=1)
            rates[way].append(_rate(shares, ports, rounds=POSTS_A_TURN // LIVE_FIGHTS))
    alone = statistics.median(rate for rate, _ in rates["one process"])
    for way, runs in rates.items():
        rate, busy = map(statistics.median, zip(*runs, strict=True))
        figure = f"{rate:,.0f}/s: {rate / alone:.2f} times, with {busy:.0%} of the cores busy"
        yield Result(f"PostgreSQL, {way}", figure, met=None)


def _rate(
    shares: Sequence[Sequence[Requests]], ports: Sequence[tuple[int, int]], rounds: int
) -> tuple[float, float]:
    """Posts a second, and the share of the machine's time that was not idle."""

    async def post(share: Sequence[Requests], own: tuple[int, int]) -> None:
        for _, port in zip(range(rounds), cycle(own)):
            for _, body in await exchange(port, [*map(next, share)]):
                assert json.loads(body).get("accepted"), body

    async def together() -> None:
        await asyncio.gather(*map(post, shares, cycle(ports)))

    def ticks() -> list[int]:
        return [*map(int, Path("/proc/stat").read_text().split()[1:9])]

    before, start = ticks(), time.perf_counter()
    asyncio.run(together())
    spent = [now - then for now, then in zip(ticks(), before, strict=True)]
    rate = rounds * sum(map(len, shares)) / (time.perf_counter() - start)
    return rate, 1 - (spent[3] + spent[4]) / max(1, sum(spent))


def table(postgresql: str | None) -> Iterator[Result]:
    """On PostgreSQL it works in a schema of its own, which it drops."""
    with tempfile.TemporaryDirectory() as folder:
        yield from measured("SQLite", f"{folder}/fights.sqlite3", f"{folder}/bare.sqlite3")
    if postgresql:
        with schema(postgresql) as address:
            yield from measured("PostgreSQL", address, address)
        with schema(postgresql) as address:
            yield from two_processes(address)
