"""What a release stored opens, whole, in this one. The numbered folders are never made again."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from tenzone.core.value import FORMAT
from tenzone.referee.transcript import referee as refereed
from tenzone.store.database import Database
from tenzone.table.channels import hearing, telling
from tenzone.table.channels.access import Asker
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.importing import import_community
from tenzone.table.fights import Fights
from tenzone.table.notices.addresses import AllowedHosts
from tenzone.web.app import create_app
from tenzone.web.site import Hosting

HERE = Path(__file__).parent
FROZEN = {
    1: "1df7ec993075ae082ec25899e17d073c9fc3e16cb24db5f3d1f7ee0bafc4e561",
    2: "7894e13bb3658db2516af982f8310bec99de8f2baa6951e292aa7cefedbda7b3",
}
each_fight = pytest.mark.parametrize(
    ("folder", "rules"),
    [(path.parent.name, path.stem) for path in sorted(HERE.glob("[0-9]*/*.fight"))],
    indirect=["folder"],
)
only_format_2 = pytest.mark.parametrize("folder", [2], indirect=True)


@pytest.fixture(params=FROZEN)
def folder(request):
    return HERE / str(request.param)


@pytest.fixture
def expected(folder, rules, skirmish):
    """The fight's dice, its status and fingerprints, its links, and a post that goes on."""
    return json.loads((folder / f"{rules}.expected.json").read_text("utf-8"))


@pytest.fixture
def database(folder, tmp_path):
    return Path(shutil.copy(folder / "fights.sqlite3", tmp_path))


def holds(whole, part):
    """Later releases may add keys."""
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    if not isinstance(part, dict):
        return whole == part
    return all(holds(whole[key], value) for key, value in part.items())


def test_the_files_are_those_that_were_frozen(folder):
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        digest.update(path.name.encode() + path.read_bytes())
    assert digest.hexdigest() == FROZEN[int(folder.name)]
    assert max(FROZEN) in (FORMAT - 1, FORMAT), "only the newest format may still change"


@each_fight
def test_a_fight_file_deals_the_same_dice_and_plays_on(referee, folder, rules, expected):
    text = (folder / f"{rules}.fight").read_text("utf-8")
    dice = [
        [page.entry.number, cast.who, " ".join(f"d{sides}:{face}" for sides, face in cast.faces)]
        for page in refereed(text).session.log.pages
        for cast in page.entry.casts
    ]
    assert dice == expected["dice"]
    before = referee(text, "--json").json
    assert holds(before, expected["status"])
    assert [ruling["fingerprint"] for ruling in before["rulings"]] == expected["fingerprints"]
    after = referee(text + "{author}: {text}\n".format(**expected["next"]), "--json").json
    assert (after["refusal"], len(after["rulings"])) == (None, len(before["rulings"]) + 1)


def plays_on(tenzone, db, tokens, expected, tmp_path):
    with (
        closing(Database(db)) as database,
        TestClient(create_app(Fights(database), Hosting()), "http://localhost") as client,
    ):
        for seat, token in tokens.items():
            view = client.get("/api/v1/fight", headers={"Authorization": f"Bearer {token}"}).json()
            assert (view["fighter"] or view["role"]) == seat
            assert client.get(f"/t/{token}").status_code == 200
        client.headers["Authorization"] = f"Bearer {tokens['master']}"
        view = client.get("/api/v1/fight").json()
        assert holds(view["status"], expected["status"])
        assert [ruling["prose"] for ruling in view["rulings"]] == expected["prose"]
        assert client.post("/api/v1/posts", json=expected["next"]).json()["accepted"]
        (tmp_path / "later.json").write_bytes(client.get("/api/v1/export").content)
    assert tenzone("verify", tmp_path / "later.json").status == 0


@each_fight
def test_an_export_verifies(tenzone, folder, rules, expected):
    report = json.loads(tenzone("verify", folder / f"{rules}.json", "--json").out)
    assert holds(report, {"sound": True, "whole": True, "head": expected["head"]})


@each_fight
def test_an_export_is_imported_and_plays_on(tenzone, folder, rules, expected, address, tmp_path):
    imported = tenzone("import", folder / f"{rules}.json", "--db", address, "--json")
    links = json.loads(imported.out)["links"]
    tokens = {link["fighter"] or link["role"]: link["token"] for link in links}
    plays_on(tenzone, address, tokens, expected, tmp_path)


@each_fight
def test_the_database_opens_by_every_link_and_plays_on(tenzone, database, expected, tmp_path):
    plays_on(tenzone, str(database), expected["tokens"], expected, tmp_path)


@pytest.fixture
def community(folder):
    """Its id, its members' tokens, and the API's answers to them by path."""
    return json.loads((folder / "community.expected.json").read_text("utf-8"))


@pytest.fixture
def stored(database):
    """The database's fights, and a function that asks the API about a community of it."""
    hosting = Hosting(notice_hosts=AllowedHosts.read("ntfy.example"))
    with Fights.opened(str(database)) as fights:
        # It is never started, so it sends no notice.
        client = TestClient(create_app(fights, hosting), "http://localhost")

        def ask(token, community, path, method="GET"):
            headers = {"Authorization": f"Bearer {token}"}
            address = f"/api/v1/communities/{community}{path}"
            return client.request(method, address, headers=headers).raise_for_status().json()

        yield fights, ask


@only_format_2
def test_a_community_opens_by_every_link_and_plays_on(stored, community):
    (_, ask), own, tokens = stored, community["id"], community["tokens"]
    for who, answers in community["answers"].items():
        for path, answer in answers.items():
            assert holds(ask(tokens[who], own, path), answer), path
    (challenge,) = ask(tokens["Rui"], own, "/challenges")
    ask(tokens["Pia"], own, f"/challenges/{challenge['id']}/accept", "POST")
    assert len(ask(tokens["Sam"], own, "/fights")["fights"]) == 3


@only_format_2
def test_a_communitys_export_is_imported_whole(stored, community, folder):
    fights, ask = stored
    with (folder / "community.zip").open("rb") as file:
        token, warnings = import_community(fights, file)
    own, was = MemberAccess(fights, token).community.id, community["answers"]["Sam"]
    assert (warnings, own != community["id"]) == ([], True)
    assert holds(ask(token, own, "/book"), was["/book"])
    renumbered = [
        {k: v for k, v in row.items() if k not in ("id", "player")} for row in was["/standings"]
    ]
    assert holds(ask(token, own, "/standings"), renumbered)
    listed = ask(token, own, "/fights")["fights"]
    assert {(f["title"], f["confirmed"]) for f in listed} == {
        ("The ford", True),
        ("Ada · Bo", False),
    }


@only_format_2
def test_a_discord_channel_keeps_its_seats_and_what_it_was_owed(stored):
    fights, _ = stored
    seats = {
        (channel, user): Asker(fights, channel, user).run(lambda a: [h.fighter for h in a.own])
        for channel in ("1001", "1002")
        for user in ("11", "12", "13")
    }
    held = {place: own for place, own in seats.items() if own}
    assert held == {("1001", "11"): [None], ("1001", "12"): ["Ada"], ("1002", "13"): [None]}
    bot = Asker(fights, "1001")
    assert bot.run(lambda access: hearing.known(access, 5001)).number == 1
    assert "Ada" in bot.run(lambda access: telling.next_parcel(access, True)).text


@pytest.mark.parametrize("command", ["referee", "simulate", "solve", "play"])
def test_a_newer_fight_file_is_refused_and_untouched(tenzone, folder, tmp_path, command):
    text = (folder / "duel.fight").read_text("utf-8")
    newer = text.replace("---\n", f"---\nformato: {FORMAT + 1}\nweather: rain\n", 1)
    (path := tmp_path / "newer.fight").write_text(newer, "utf-8")
    result = tenzone(command, path, "--lang", "en")
    assert (result.status, "Line 2" in result.err, "newer Tenzone" in result.err) == (2, True, True)
    assert "weather" not in result.err
    assert path.read_text("utf-8") == newer


def test_a_fight_file_may_state_its_format(referee, folder):
    text = (folder / "duel.fight").read_text("utf-8")
    text = text.removesuffix("Master: <undo>\n")
    assert referee(text.replace("---\n", f"---\nformat: {folder.name}\n", 1)) == referee(text)
    assert referee(text.replace("---\n", "---\nformat: bbcode\n", 1)).status == 2


def test_a_newer_export_is_refused_and_stores_nothing(tenzone, folder, database, tmp_path):
    export = json.loads((folder / "duel.json").read_bytes())
    (path := tmp_path / "newer.json").write_text(json.dumps({**export, "format": FORMAT + 1}))
    before = tenzone("host", "list", "--db", database)
    for result in (tenzone("verify", path), tenzone("import", path, "--db", database)):
        assert (result.status, "newer Tenzone" in result.err) == (2, True)
    assert tenzone("host", "list", "--db", database) == before


@pytest.mark.parametrize("command", ["serve --port 0", "host list", "host purge --days 0 --yes"])
def test_a_newer_database_is_refused_and_untouched(tenzone, database, command):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE tenzone_version SET version_num = 'later'")
    before = database.read_bytes()
    result = tenzone(*command.split(), "--db", database)
    assert (result.status, "newer Tenzone" in result.err) == (2, True)
    assert database.read_bytes() == before
