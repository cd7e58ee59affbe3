"""Each stated limit, just under it and just over it, in a process with capped memory and time."""

import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from fight_files import FIGHTS, PROSE, SEED, fight_file
from measure import Result

MEMORY = 2 * 2**30
SECONDS = 120
QUICK = 5
"""The most seconds for a refusal."""

_MEASURED = f"""
import atexit, pathlib, runpy
peak = runpy.run_path({str(Path(__file__).with_name("measure.py"))!r})["peak_megabytes"]
atexit.register(lambda: pathlib.Path("peak").write_text(str(peak())))
runpy.run_module("tenzone")
"""

HEAL = "{on: self, change: {life: 1}}"
NINJA = "speed: 5, dexterity: 5"
SHEETS = {
    "duel": "weapon: d8, armour: d6, skill: d6",
    "limit": NINJA,
    "reaction": "strength: 4, dexterity: 4, stamina: 3",
    "wounds": "strength: d8, vigor: d8",
}


class Limit(NamedTuple):
    """`file` makes a fight file of a given size. `named` is what the refusal must say."""

    name: str
    most: int
    named: str
    file: Callable[[int], str]
    seconds: float = QUICK
    roster: Callable[[int], bytes] | None = None
    refused_in: float = QUICK
    """Longer for what can be counted only by reading it."""
    is_legal: bool = True
    """If not, the post at the limit is read, and then breaks a rule of the game."""


class Run(NamedTuple):
    status: int
    said: str
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def capped(text: str, roster: bytes = b"") -> Run:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    with tempfile.TemporaryDirectory() as folder, Path(folder, "said").open("w+") as said:
        Path(folder, "limit.fight").write_text(text, encoding="utf-8")
        for name in ("roster.csv", "roster.xlsx"):
            Path(folder, name).write_bytes(roster)
        (peak := Path(folder, "peak")).write_text("nan")
        command = [sys.executable, "-c", _MEASURED, "referee", "limit.fight", "--last", "--lang=en"]
        child = subprocess.Popen(command, cwd=folder, stdout=said, stderr=said, preexec_fn=cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        took = usage.ru_utime + usage.ru_stime
        return Run(child.returncode, said.read(), took, float(peak.read_text()))


def header(rules: str, *fighters: str, more: str = "") -> str:
    rows = "".join(f"  {row}\n" for row in fighters)
    return f"---\nrules: {rules}\nseed: {SEED}\nfighters:\n{rows}{more}---\n"


def pair(more: str = "", name: str = "Ada", sheet: str = NINJA) -> str:
    return header("limit", f"{name}: {{{sheet}}}", f"Bo: {{{NINJA}}}", more=more)


def crowd(rules: str, size: int, keys: str = "") -> str:
    return header(rules, *(f"F{n}: {{{SHEETS[rules]}{keys}}}" for n in range(size)))


def padded(start: str, unit: str, size: int) -> str:
    """Exactly `size` bytes."""
    count, rest = divmod(size - len(start.encode()), len(unit.encode()))
    return start + unit * count + " " * rest


def posting(text: str) -> str:
    return f"{pair()}Ada: {text}\n"


def long_header(size: int) -> str:
    return padded(pair()[4:-4], f"# {'x' * 77}\n", size - 1) + "\n---\n"


def sentences(size: int) -> str:
    """Brackets that are all different, and all nearly moves, are the most work to read."""
    nearly = "".join(
        f"«attack Bo and use the Wall or Kunai or Fence {'z' * (n % 9)} q{n}»"
        for n in range(size // 40)
    )
    return posting(nearly[: size - 1] + ".")


def lines(size: int) -> str:
    posts = pair() + ("Ada: Well.\n" + "The rain: it goes on.\n" * 99) * (size // 100 - 1)
    return posts + "\n" * (size - posts.count("\n"))


def techniques(size: int) -> str:
    rows = "".join(f"  T{n}: {{kind: attack, limit: 1}}\n" for n in range(size))
    return pair(f"techniques:\n{rows}") + "Ada: <T7 at Bo>\n"


def aliased(size: int) -> str:
    """A header of `size` values, nearly all from one list of blank names that aliases repeat."""
    each, rest = divmod(size - 1 - 4 - 200 * 4, 200)
    blank = "'', "
    first = f"F0: {{{NINJA}, also: &a [{blank * each}]}}"
    last = f"F199: {{{NINJA}, also: [{blank * (each + rest)}]}}"
    return header("limit", first, *(f"F{n}: {{{NINJA}, also: *a}}" for n in range(1, 199)), last)


def waiting(size: int) -> str:
    paused = fight_file("wounds", 0).replace(f"seed: {SEED}", "dice: table")
    return paused + "Ada: <attack Bo>\n" + "Master: <damage Bo 1>\n" * size


def faces(size: int) -> str:
    return pair("dice: table\n") + f"Ada: <rolled {'1 ' * size}>\n"


def named_roster(file: str) -> Callable[[int], str]:
    return lambda _: f"---\nrules: limit\nseed: {SEED}\nfighters: {file}\n---\n"


def cells(size: int) -> bytes:
    rows = "name,speed,dexterity\nAda,5,5\nBo,5,5\n"
    full, rest = divmod(size - 9, 100)
    return (rows + ("#," * 99 + "#\n") * full + ",".join("#" * rest)).encode()


def unpacked(size: int) -> bytes:
    from openpyxl import Workbook

    book, packed = Workbook(), BytesIO()
    for row in (("name", "speed", "dexterity"), ("Ada", 5, 5), ("Bo", 5, 5)):
        book.active.append(row)
    book.save(packed)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * (size - sum(i.file_size for i in archive.infolist())))
    return packed.getvalue()


def technique(keys: str) -> str:
    return pair(f"techniques:\n  T: {{kind: attack, limit: 1, {keys}}}\n") + "Ada: <T at Bo>\n"


def table_of(table: str, row: str) -> Callable[[int], str]:
    return lambda size: pair(f"{table}:\n" + "".join(f"  N{n}: {{{row}}}\n" for n in range(size)))


def resources(size: int) -> str:
    names = (f"r{chr(97 + n % 26)}{chr(97 + n // 26)}: 5" for n in range(size))
    return pair(sheet=f"{NINJA}, resources: {{{', '.join(names)}}}")


def summary(size: int) -> str:
    return posting(f"She is quick.\nAction: {', '.join(['Kunai'] * size)}")


def page(inside: str) -> str:
    """One post of a phpBB page. It has four elements of its own, and two levels."""
    post = f'<div class="author">by <strong>Ada</strong></div><div class="content">{inside}</div>'
    return f'{pair()}<div class="post">{post}</div>'


def elements(size: int) -> str:
    return page("Well.") + "<i></i>" * (size - 4)


def levels(size: int) -> str:
    return page(f"{'<span>' * (size - 2)}Well.{'</span>' * (size - 2)}")


def roll(dice: Callable[[int], str]) -> Callable[[int], str]:
    return lambda size: posting(f"<roll {dice(size)}>")


LIMITS = [
    Limit("dice in a roll", 1_000, "1000 dice", roll("{}d6".format)),
    Limit("sides", 10**6, "1000000 sides", roll("d{}".format)),
    Limit("levels of brackets", 50, "50 levels", roll(lambda n: f"{'(' * n}d6{')' * n}")),
    Limit("a total", 10**15, str(10**15), roll(lambda n: f"{n - 6}+d6")),
    Limit("a die that explodes for ever", 1, "for ever", roll(lambda n: f"1000d{3 - n}!")),
    Limit("characters in a name", 100, "100 characters", lambda n: pair(name="A" * n)),
    Limit("a sheet's number", 10**6, "1000000", lambda n: pair(sheet=f"{NINJA}, life: {n}")),
    Limit(
        "characters in a post", 50_000, "50000 char", lambda n: posting((PROSE * n)[: n - 1] + ".")
    ),
    Limit("characters of sentences", 50_000, "50000 char", sentences),
    Limit("tags in a post", 200, "200 tags", lambda n: posting("<roll 5d6>" * n)),
    Limit("dice in a post", 1_000, "1000 dice", lambda n: posting(f"<roll 1d6><roll {n - 1}d6>")),
    Limit("moves in a summary", 200, "200 moves", summary, is_legal=False),
    Limit("effects in a row", 20, "20", lambda n: technique(f"effects: [{f'{HEAL}, ' * n}]")),
    Limit("a description", 32_767, "32767", lambda n: technique(f"description: {'a' * n}")),
    Limit("turns of a cooldown", 1_000, "1000", lambda n: technique(f"cooldown: {n}")),
    Limit("conditions", 200, "200", table_of("conditions", "turn_end: {life: -1}")),
    Limit("creatures", 200, "200", table_of("creatures", NINJA)),
    Limit("resources on a sheet", 20, "20", resources),
    Limit("elements of a page", 1_000_000, "1000000", elements, 60, refused_in=30),
    Limit("levels of a page", 400, "400", levels),
    Limit("faces in a queue", 2_000, "2000", faces),
    Limit("master's moves waiting", 1_000, "1000", waiting),
    *(
        Limit(f"{rules} fighters", 200, "200", lambda n, rules=rules: crowd(rules, n))
        for rules in FIGHTS
        if rules != "duel"
    ),
    *(
        Limit(f"{rules} computers", 200, "200", lambda n, r=rules: crowd(r, n, ", ai: true"), 60)
        for rules in FIGHTS
        if rules != "duel"
    ),
    Limit("techniques", 2_000, "2000", techniques),
    Limit("characters in a header", 2_000_000, "2000000 characters", long_header),
    Limit("values in a header", 500_000, "500000 values", aliased),
    Limit("cells", 2_000_000, "2000000 cells", named_roster("roster.csv"), 20, cells),
    Limit("bytes unpacked", 50_000_000, "50 MB", named_roster("roster.xlsx"), 20, unpacked),
    Limit("posts", 100_000, "100000 posts", lambda n: fight_file("reaction", n), 60),
    Limit(
        "Discord posts", 100_000, "100000 posts", lambda n: fight_file("reaction", n, "Discord"), 60
    ),
    Limit(
        "bytes of posts",
        50_000_000,
        "50 MB",
        lambda n: padded(pair(), f"Ada: {PROSE * 12}\n", n),
        60,
    ),
    Limit("lines", 2_000_000, "2000000 lines", lines, 60),
]


def tried(limit: Limit) -> Iterator[Result]:
    under, over = (
        capped(limit.file(size), limit.roster(size) if limit.roster else b"")
        for size in (limit.most, limit.most + 1)
    )
    is_read = under.status == (0 if limit.is_legal else 1) and (
        limit.is_legal or limit.named not in under.said
    )
    works = is_read and under.seconds <= limit.seconds
    name = f"{limit.name}: {limit.most:,}"
    yield Result(f"{name} in {limit.seconds} s", _figure(under, is_read), works)
    named = over.status in (1, 2) and limit.named in over.said and "Traceback" not in over.said
    yield Result(
        f"{name} + 1 refused", _figure(over, named), named and over.seconds <= limit.refused_in
    )


def _figure(run: Run, as_expected: bool) -> str:
    return str(run) if as_expected else f"{run}, status {run.status}: {run.said[-200:]!r}"


def limits() -> Iterator[Result]:
    for limit in LIMITS:
        yield from tried(limit)
