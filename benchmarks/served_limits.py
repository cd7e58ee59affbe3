"""The limits of a server and of the bot, at each and past it, with their memory capped."""

import json
import resource
import tempfile
import time
import zipfile
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import httpx2 as httpx
from bot_table import Table, running
from communities import Guild
from fight_files import PROSE, fight_file
from limits import MEMORY, padded, pair
from measure import Result, peak_megabytes
from served import serving

from tenzone.table.community.hosting import HostedCommunities
from tenzone.table.fights import Fights
from tenzone.telling.sentences import Translator

SECONDS = 120
MB = 10**6
NINJA = {"speed": 5, "dexterity": 5}


class Limit(NamedTuple):
    """`send` makes a request of a given size. `named` is what the refusal must say."""

    name: str
    most: int
    named: str
    send: Callable[[httpx.Client, int], httpx.Response]
    is_sound: bool = True
    """If not, the request at the limit is read, and then refused for another cause."""


@cache
def _guild() -> dict[str, bytes]:
    """The parts of a small community's export."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Fights.opened(f"{folder}/db", create=True) as fights,
    ):
        guild, packed = Guild(fights, "limit"), BytesIO()
        HostedCommunities(fights).export(guild.id, packed, Translator("en"))
    with zipfile.ZipFile(packed) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _lines(section: str) -> list[dict[str, Any]]:
    return [*map(json.loads, _guild()[section].splitlines())]


def _with(section: str, lines: list[dict[str, Any]]) -> dict[str, bytes]:
    label = json.loads(_guild()["community.json"])
    label["lines"][section] = len(lines)
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    return _guild() | {section: text.encode(), "community.json": json.dumps(label).encode()}


def _zipped(parts: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _upload(client: httpx.Client, data: bytes) -> httpx.Response:
    zip_file = {"Content-Type": "application/zip"}
    return client.post("/api/v1/communities/import", content=data, headers=zip_file)


def _post_to(client: httpx.Client, parts: dict[str, bytes], path: str, body: object) -> Any:
    """A request from the staff of the community that these parts make."""
    made = _upload(client, _zipped(parts)).raise_for_status().json()
    staff = {"Authorization": f"Bearer {made['member']['token']}"}
    return client.post(f"/api/v1/communities/{made['id']}/{path}", json=body, headers=staff)


def one_more(section: str, model: object, path: str, body: dict[str, Any]) -> Callable[..., Any]:
    """All but the last are imported, as copies of the first line that has the value `model`."""

    def send(client: httpx.Client, size: int) -> httpx.Response:
        lines = _lines(section)
        same = [line for line in lines if model is None or model in line.values()]
        for n in range(size - 1 - len(same)):
            own = {"name": f"Copy {n}", "id": f"copy{n}", "place": 100 + n}
            lines.append(same[0] | {key: own[key] for key in own if key in same[0]})
        return _post_to(client, _with(section, lines), path, {"name": "The last", **body})

    return send


def long_book(client: httpx.Client, size: int) -> httpx.Response:
    row = f"{{kind: attack, limit: 1, description: {'a' * 32_000}}}"
    rows = "".join(f"  T{n}: {row}\n" for n in range(size))
    book = {"name": "Guild", "founder": "Sam", "rules": "limit"}
    made = client.post("/api/v1/communities", json=book).json()
    staff = {"Authorization": f"Bearer {made['member']['token']}"}
    content = b64encode(f"rules: limit\ntechniques:\n{rows}".encode()).decode()
    address = f"/api/v1/communities/{made['id']}/book/file"
    return client.post(address, json={"file": "book.yaml", "content": content}, headers=staff)


def large_zip(client: httpx.Client, size: int) -> httpx.Response:
    empty = len(_zipped(_guild() | {"padding": b""}, zipfile.ZIP_STORED))
    parts = _guild() | {"padding": bytes(size - empty)}
    return _upload(client, _zipped(parts, zipfile.ZIP_STORED))


def unpacked(client: httpx.Client, size: int) -> httpx.Response:
    """Every section ends in as much white space as it may, and another part makes up the rest."""
    line = b" " * (MB - 1) + b"\n"
    parts = {name: data + line * 49 for name, data in _guild().items() if name.endswith("l")}
    parts = _guild() | parts | {"padding": bytes(40 * MB)}
    return _upload(client, _zipped(parts | {"rest": bytes(size - sum(map(len, parts.values())))}))


def large_part(client: httpx.Client, size: int) -> httpx.Response:
    return _upload(client, _zipped(_guild() | {"padding": bytes(size)}))


def _with_values(parts: dict[str, bytes], size: int) -> bytes:
    """Blank lines make up the number."""
    values = sum(data.count(mark) for data in parts.values() for mark in b",[{\n")
    return _zipped(parts | {"cast.jsonl": b"\n" * (size - values)})


def long_history(client: httpx.Client, size: int) -> httpx.Response:
    first = _lines("history.jsonl")[0]
    parts = _with("history.jsonl", [first | {"revision": n} for n in range(size // 18)])
    parts["characters.jsonl"] = parts["characters.jsonl"].replace(b":1}", b":%d}" % size)
    return _upload(client, _with_values(parts, size))


def long_row(client: httpx.Client, size: int) -> httpx.Response:
    """A rule book's values take the most memory."""
    content = {"effects": [0] * (size - 1_000)}
    row = {"chapter": "techniques", "name": "Long", "place": 0, "content": content}
    return _upload(client, _with_values(_with("book.jsonl", [row]), size))


def _master(client: httpx.Client, text: str) -> dict[str, str]:
    made = client.post("/api/v1/fights", json={"fight": text}).raise_for_status().json()
    return {"Authorization": f"Bearer {made['token']}", "Content-Type": "application/json"}


def verified(client: httpx.Client, size: int) -> httpx.Response:
    master = _master(client, fight_file("reaction", 3_600))
    client.post("/api/v1/posts", json={"text": "<end>"}, headers=master).raise_for_status()
    export = client.get("/api/v1/export", headers=master).content
    assert size // 2 < len(export) <= size, len(export)
    client.get("/verify")
    form = {"csrf": next(value for name, value in client.cookies.items() if "csrf" in name)}
    return client.post("/verify", data=form, files={"file": ("fight.json", export.ljust(size))})


def pasted(client: httpx.Client, size: int) -> httpx.Response:
    story = PROSE.encode("ascii", "ignore").decode() * 300
    thread = "".join(f"Ada: Bell {n} rings. {story}\n" for n in range(size // (len(story) + 30)))
    body = json.dumps({"text": thread}).encode().ljust(size)
    return client.post("/api/v1/paste", content=body, headers=_master(client, pair()))


def request(client: httpx.Client, size: int) -> httpx.Response:
    body = json.dumps({"text": "Rain."}).encode().ljust(size)
    return client.post("/api/v1/posts", content=body, headers=_master(client, pair()))


_TECHNIQUE = {"chapter": "techniques", "row": {"kind": "attack", "limit": 1}}
LIMITS = [
    Limit("members", 2_000, "2000", one_more("members.jsonl", None, "members", {})),
    Limit(
        "characters",
        2_000,
        "2000",
        one_more("characters.jsonl", None, "characters", {"sheet": NINJA}),
    ),
    Limit(
        "techniques", 2_000, "2000", one_more("book.jsonl", "techniques", "book/rows", _TECHNIQUE)
    ),
    Limit("rows of 32,000 characters in a book", 46, "1500000", long_book),
    Limit("bytes of a community's zip", 50 * MB, "50 MB", large_zip),
    Limit("its bytes unpacked", 500 * MB, "500 MB", unpacked),
    Limit("its bytes in one part", 50 * MB, "50 MB", large_part),
    Limit("its values, as history", 1_000_000, "1000000 values", long_history),
    Limit("its values, in one row", 1_000_000, "1000000 values", long_row, is_sound=False),
    Limit("bytes at /verify", 10 * MB, "10 MB", verified),
    Limit("bytes of a paste", 50 * MB, "50 MB", pasted),
    Limit("bytes of a request", 2 * MB, "2 MB", request),
]


def _cap(process: int) -> None:
    """Not the address space, since each thread reserves much that it never uses."""
    resource.prlimit(process, resource.RLIMIT_DATA, (MEMORY, MEMORY))


def _result(name: str, as_expected: bool, said: str, seconds: float, process: int) -> Result:
    figure = f"{seconds:.1f} s, {peak_megabytes(process):.0f} MB"
    figure += "" if as_expected else f": {said[-200:]!r}"
    return Result(name, figure, as_expected and seconds <= SECONDS)


def tried(limit: Limit) -> Iterator[Result]:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(f"{folder}/db") as (port, process),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=5 * SECONDS) as client,
    ):
        _cap(process)
        name, answer = f"{limit.name}: {limit.most:,}", limit.send(client, limit.most)
        is_read = answer.is_client_error and limit.named not in answer.text
        works = answer.is_success if limit.is_sound else is_read
        yield _result(name, works, answer.text, answer.elapsed.total_seconds(), process)
        answer = limit.send(client, limit.most + 1)
        named = answer.is_client_error and limit.named in answer.text
        took = answer.elapsed.total_seconds()
        yield _result(f"{name} + 1 refused", named, answer.text, took, process)


def attached(table: Table, size: int) -> str:
    file = "long.fight", padded(pair(), f"Ada: {PROSE * 12}\n", size).encode()
    return str(table.gim.command(table.channel, "start", file=file, wait=False).wait(SECONDS).text)


def long_message(table: Table, size: int) -> str:
    file = {"message.txt": b"<Kunai>".ljust(size)}
    return str(table.at_the_border().say(table.ann, "", files=file)[0].content)


def of_the_bot() -> Iterator[Result]:
    """Against the tests' stand-in for Discord."""
    for name, most, send, begun in (
        ("bytes of a file for /start", 10 * MB, attached, "has begun"),
        ("bytes of a message.txt", MB, long_message, "Kaede attacks"),
    ):
        with tempfile.TemporaryDirectory() as folder, running(Path(folder, "db")) as bot:
            _cap(process := bot.process.pid)
            for size, more, expected in (
                (most, "", begun),
                (most + 1, " + 1 refused", "too large"),
            ):
                start, said = time.perf_counter(), send(Table(bot), size)
                took = time.perf_counter() - start
                yield _result(f"{name}: {most:,}{more}", expected in said, said, took, process)


def served_limits() -> Iterator[Result]:
    """It caps and measures another process, so it needs Linux."""
    for limit in LIMITS:
        yield from tried(limit)
    yield from of_the_bot()
