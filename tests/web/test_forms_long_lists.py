"""The table's page in a fight whose rule book is too long to list."""

import pytest

from tenzone import Fight
from tenzone.core import tables
from tenzone.referee import book
from tenzone.referee.fight import session_of
from tenzone.referee.shortlist import MOST_LISTED
from tenzone.referee.starter import starter

NOTE = "too long to show whole"
ROWS = {
    "limit": ("techniques", {"kind": "attack", "limit": 1, "power": 5}),
    "reaction": ("actions", {"effort": 1, "dice": 1}),
    "wounds": ("techniques", {"damage": "2d6"}),
}


def seats(client, rules, count, **last):
    """The first fighter's link, the second's, and the master's."""
    header = book.from_text(starter(rules, "en")).plain()
    table, row = ROWS[rules]
    header[table] = {f"Art {number}x": row for number in range(count)} | last
    links = client.create(header)
    return [links[name] for name in [*header["fighters"]][:2]] + [links["master"]]


@pytest.mark.parametrize("rules", ROWS)
def test_the_page_stays_small_and_says_how_to_play_the_rest(client, rules):
    pages = [client.get(f"/t/{seat}").text for seat in seats(client, rules, 2_000)[:2]]
    assert max(map(len, pages)) < 80_000
    assert any(NOTE in page and 'Art 0x"' in page for page in pages)


def test_a_list_at_the_limit_is_whole(client):
    page = client.get(f"/t/{seats(client, 'limit', MOST_LISTED)[0]}").text
    assert (NOTE in page, f'"use:Art {MOST_LISTED - 1}x"' in page) == (False, True)


def test_a_typed_technique_is_played_and_then_listed_for_its_user_alone(client):
    first, second, _ = seats(client, "limit", 300, Guard={"kind": "parry", "limit": 1})
    assert '"use:Art 250x"' not in client.get(f"/t/{first}").text
    client.play(first, "<attack Art 250x>")
    page = client.get(f"/t/{second}").text
    assert ('"use:Guard"' in page, '"use:Art 250x"' in page) == (True, False)
    client.play(second, "<take>")
    page = client.get(f"/t/{first}").text
    assert page.index('"use:Art 250x"') < page.index('"use:Art 0x"')


@pytest.mark.parametrize("rules", ROWS)
@pytest.mark.parametrize("own_rows", [0, 3])
def test_a_tables_names_are_those_of_its_written_rows(rules, own_rows):
    header = book.from_text(starter(rules, "en")).plain()
    table, row = ROWS[rules]
    header.pop(table, None)
    header |= {table: {f"Art {n}x": row for n in range(own_rows)}} if own_rows else {}
    session = session_of(Fight(header))
    now = session.system, session.log.state
    for name in tables.names(session.system):
        assert tables.row_names(*now, name) == [*tables.written(*now, name)]
