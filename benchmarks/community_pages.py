"""What a community's pages cost with 5,000 fights, against 50."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from measure import Result
from postgresql import schema as postgresql_schema
from starlette.testclient import TestClient

from tenzone.core.value import replace
from tenzone.referee import book
from tenzone.referee.starter import example
from tenzone.store import schema
from tenzone.store.community import book_rows, characters
from tenzone.table.actors import Host
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.founding import NewCommunity
from tenzone.table.community.members import Members
from tenzone.table.community.starting import Picked, Starting
from tenzone.table.fights import Fights
from tenzone.web.app import create_app
from tenzone.web.site import Hosting

CHARACTERS, TECHNIQUES, FEW, MANY, REQUESTS, TARGET = 500, 2_000, 50, 5_000, 60, 2
OF_A_FIGHT = schema.ENTRIES, schema.FIGHTERS, schema.COMMUNITY_FIGHTS, schema.CAST


def founded(fights: Fights, count: int) -> dict[str, str]:
    """The addresses to measure. One fight in ten is the player's, and one in eleven runs."""
    start = example("limit", "en")
    first = next(f for f in start.state.present() if f.is_person)
    sheet = start.system.sheet_of(replace(first, side=first.name, also=()))
    new = NewCommunity(book.from_state(start.system, start.state)._replace(sheets={}))
    token = new.found(fights, "Guild", "Sam", "en")
    staff = MemberAccess(fights, token)
    community = staff.community.id
    players = [Members(staff).add(name).token for name in ("Pia", "Rui")]
    pia, rui = (MemberAccess(fights, player).member.id for player in players)
    ids = [f"{community[:8]}{number:04}" for number in range(CHARACTERS)]
    with staff.changing() as connection:
        for number, own in enumerate(ids):
            new = characters.Character(
                own, community, rui if number else pia, f"Hero {number}", sheet
            )
            characters.write(
                connection, None, new._replace(won=number * count // 25_000), "made", None
            )
    models = {}
    for one in (0, 1):
        for over in (False, True):
            picks = [Picked(ids[one]), Picked(ids[2])]
            fight = models[one, over] = Starting(staff).start(picks, deadline=1_440)
            if over:
                fights.run(Host(fight), lambda access: access.post("<end>"))
    with staff.changing() as connection:
        known = book_rows.chapters(connection, community)["techniques"]
        row = next(iter(known.values()))
        more = {f"Art {number}": row for number in range(TECHNIQUES - len(known))}
        book_rows.fill(connection, community, {"techniques": more})
        for (one, over), model in models.items():
            same = [
                n for n in range(len(models), count) if (min(n % 10, 1), n % 11 > 0) == (one, over)
            ]
            copy(connection, model, same, over)
    if not fights.database.is_sqlite:
        with fights.database.writing() as connection:
            connection.exec_driver_sql("ANALYZE")
    pages = {
        "a player's page": players[0],
        "a staff member's page": token,
        "the standings": f"{players[0]}/standings",
    }
    return {name: f"/c/{path}" for name, path in pages.items()}


def copy(connection: sa.Connection, fight: str, numbers: list[int], confirmed: bool) -> None:
    for table in (schema.FIGHTS, *OF_A_FIGHT) if numbers else ():
        column = "id" if table is schema.FIGHTS else "fight"
        rows = [
            row._asdict()
            for row in connection.execute(table.select().where(table.c[column] == fight))
        ]
        if confirmed and table is schema.COMMUNITY_FIGHTS:
            rows[0]["carried"] = "{}"
        connection.execute(
            table.insert(), [row | {column: f"{fight[:8]}{n:04}"} for n in numbers for row in rows]
        )


def measured(address: str) -> Iterator[Result]:
    """The two communities are asked in turn, so that a busy machine slows both alike."""
    with ExitStack() as stack:
        fights = stack.enter_context(Fights.opened(address, create=True))
        few, many = founded(fights, FEW), founded(fights, MANY)
        app = create_app(fights, Hosting(requests_per_minute=0))
        client: Any = stack.enter_context(TestClient(app, "http://127.0.0.1"))
        database = "SQLite" if fights.database.is_sqlite else "PostgreSQL"
        for name in few:
            times: dict[str, list[float]] = {few[name]: [], many[name]: []}
            for page in [*times] * REQUESTS:
                began = time.perf_counter()
                client.get(page).raise_for_status()
                times[page].append(1_000 * (time.perf_counter() - began))
            small, large = map(statistics.median, times.values())
            figure = f"{large:.1f} ms against {small:.1f}: {large / small:.2f}"
            yield Result(f"{name} on {database}, at most twice", figure, large <= TARGET * small)


def community(postgresql: str | None) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        yield from measured(str(Path(folder, "fights.sqlite3")))
    if postgresql:
        with postgresql_schema(postgresql) as address:
            yield from measured(address)
