"""Starting a fight from an example, from files, and from the server's community."""

import io
import os
import secrets
import zipfile
from pathlib import Path

import openpyxl
import pytest
from bot_table import BORDER
from communities import Guild

from tenzone.dice.sources import seed_hash
from tenzone.table.community.erasing import Erasing
from tenzone.table.community.keeping import Keeping
from tenzone.table.community.members import Members
from tenzone.table.community.seats import MemberSeats
from tenzone.table.fights import Fights
from tenzone.telling.sentences import Translator

EXAMPLES = Path(__file__).parents[2] / "examples"
FIGHTERS = [["name", "speed", "dexterity"], ["Zoé", 9, 5], ["Ugo", 3, 5]]
TECHNIQUES = [["name", "kind", "limit"], ["Sasso", "attack", 1]]


def csv(rows, separator=",", encoding="utf-8"):
    return "\r\n".join(separator.join(map(str, row)) for row in rows).encode(encoding)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def test_every_system_is_offered_and_has_an_example(table, skirmish):
    names = [name for name, _ in table.ann.complete(table.channel, "start", "rules")]
    assert names == ["duel", "limit", "reaction", "wounds", "skirmish"]
    table.start(rules="Skirmish", language="italiano")
    assert "Situazione" in table.status.content


@pytest.mark.parametrize(
    "files",
    [
        [("pg.csv", csv(FIGHTERS)), ("tecniche.csv", csv(TECHNIQUES))],
        [("techniques.csv", csv(TECHNIQUES, "\t")), ("x.csv", csv(FIGHTERS, ";", "cp1252"))],
        [("all.xlsx", workbook(Foglio1=FIGHTERS, Tecniche=TECHNIQUES))],
        [("all.xlsx", workbook(Techniques=TECHNIQUES, Fighters=FIGHTERS))],
    ],
    ids=["csv", "windows", "unnamed sheet", "named sheets"],
)
def test_spreadsheets_give_the_fighters_and_the_techniques(table, files):
    table.start(rules="limit", **dict(zip(("file", "file2"), files, strict=False)))
    assert table.status.buttons[:2] == ["Play Zoé", "Play Ugo"]
    table.say(table.gim, "Zoé: <Sasso>")
    assert table.rulings() == [1]


def test_a_fight_file_finds_its_rule_book_under_the_name_that_discord_gives_it(table):
    fight = (EXAMPLES / "rulebook/bridge.fight").read_text("utf-8")
    named = fight.replace("book.yaml", "nos règles.yaml").encode("utf-16")
    book = ("nos_regles.yaml", (EXAMPLES / "rulebook/book.yaml").read_bytes())
    table.start(file=book, file2=("bridge.fight", named))
    assert table.rulings() == [len(table.posts())]


def test_whoever_wrote_the_files_seed_does_not_know_the_dice(table):
    seed = "f13971d529d3a40e58c1009e"
    table.start(BORDER.replace("rules: limit", f"rules: limit\nseed: {seed}"))
    assert "Seed hash" in table.status.content
    assert seed_hash(seed) not in table.status.content


def test_an_export_plays_on(table):
    table.at_the_border().say(table.ann, "<Kunai>")
    (file,) = table.gim.press(table.gim.command(table.channel, "close"), "Close it").files.items()
    table.start(file=file)
    table.say(table.gim, "Ren: <defend Block> <Kunai>")
    assert [author for author, _ in table.posts()] == ["Kaede", "Ren"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Give the rules"),
        ({"rules": "chess"}, "plug-in"),
        ({"rules": "limit", "language": "Klingon"}, "Choose English"),
        ({"file": ("a.csv", csv(FIGHTERS))}, "Give the rules"),
        ({"rules": "wounds", "file": ("a.fight", BORDER.encode())}, "for the rules “limit”"),
        ({"file": ("a.fight", BORDER.replace("speed: 20", "sped: 20").encode())}, "Line 4"),
        ({"file": ("a.fight", f"{BORDER}Kaede: <Fireball>".encode())}, "Reading stopped"),
        ({"file": ("a.fight", b"")}, "can't start"),
        ({"file": ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\x81\x8d")}, "not text"),
        ({"file": ("a.fight", b" " * 10_000_001)}, "10 MB"),
        ({"rules": "limit", "file": ("a.csv", csv([*FIGHTERS, ["Eva", "x", 1]]))}, "cell B4"),
        ({"rules": "limit", "file": ("a.csv", csv(FIGHTERS)), "file2": ("b.csv", b"a")}, "Two spr"),
        ({"fighters": "Ada, Bo"}, "no community"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fight_that_cannot_start_says_why_in_private(table, options, cause):
    reply = table.gim.command(table.channel, "start", **options)
    assert cause in reply.text
    assert table.channel.ever_public == []
    assert "No fight" in table.gim.command(table.channel, "turn").text


def test_two_starts_at_once_make_one_fight(table):
    replies = [
        p.command(table.channel, "start", wait=False, rules="limit") for p in (table.ann, table.ben)
    ]
    assert sorted("has begun" in reply.wait().text for reply in replies) == [False, True]
    table.settle()
    assert len(table.statuses) == 1


def test_a_missing_permission_is_named(table):
    table.channel.deny("read_message_history", "send_messages")
    text = table.gim.command(table.channel, "start", rules="duel").text
    assert "Send Messages and Read Message History" in text


def introduce(person, table, link):
    return person.submit(person.command(table.channel, "community"), link).text


@pytest.fixture
def guild(table, monkeypatch, request):
    """Gim is Sam of the staff, and Ann is Pia, who plays Ada."""
    # The database outlasts the test, so its ids must not repeat.
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: os.urandom(size).hex())
    with Fights.opened(table.bot.db) as fights:
        guild = Guild(fights, getattr(request, "param", "reaction"), ogre={"life": 7351})
        assert "not this server's" in introduce(table.ann, table, guild.tokens["Sam"])
        assert "now this server's" in introduce(
            table.gim, table, f"https://x/c/{guild.tokens['Sam']}"
        )
        assert "You are Pia" in introduce(
            table.ann, table, f" <https://x{guild.page('Pia', '/book')}> "
        )
        yield guild


def test_a_communitys_fight_seats_its_members(table, guild):
    offered = table.gim.complete(table.channel, "start", "fighters", "Ada, ")
    assert [name for name, _ in offered] == ["Ada, Bo", "Ada, Ogre"]
    assert "staff" in table.ann.command(table.channel, "start", fighters="Ada, Bo").text
    assert (
        "Did you mean Ogre" in table.gim.command(table.channel, "start", fighters="Ada, Orge").text
    )
    table.start(fighters="ada, Bo", against="Ogre x2")
    assert table.look(lambda seat: seat.view().fighters) == ["Ada", "Bo", "Ogre 1", "Ogre 2"]
    assert table.status.buttons[:2] == ["Play Bo", "My turn"]
    asked = table.cat.press(table.status, "Play Bo")
    assert "leads nowhere" in table.cat.submit(table.cat.press(asked, "Give my link"), "x").text
    introduce(table.ben, table, guild.tokens["Rui"])
    table.discord.until(lambda: table.ben.mention in table.status.content)
    for person in (table.ann, table.ben, table.cat, table.gim):
        table.say(person, "Dust.")
    assert [author for author, _ in table.posts()] == ["Ada", "Bo", "Master"]
    assert "7351" not in str(table.channel.ever_public)
    assert "7351" in table.gim.command(table.channel, "turn").text
    (own,) = MemberSeats(guild["Pia"]).open(table.look(lambda seat: seat.fight))
    assert own.seat.fighter == "Ada"


def test_a_replaced_link_loses_its_seat_in_discord_too(table, guild):
    table.start(fighters="Ada, Bo")
    Members(guild["Sam"]).replace_link(guild.members["Pia"])
    assert "no seat" in table.say(table.ann, "<yield>")[0].content


def test_a_members_discord_id_is_in_their_own_export_only_and_goes_with_them(table, guild):
    def exported(write):
        write(data := io.BytesIO(), Translator())
        with zipfile.ZipFile(data) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    table.start(fighters="Ada, Bo")
    table.say(table.ann, "Her own words.")
    user = str(table.ann.id).encode()
    assert user in exported(Keeping(guild["Pia"]).export_own)
    assert user not in exported(Keeping(guild["Sam"]).export)
    Erasing(guild["Sam"]).delete_member(guild.members["Pia"], "Pia")
    table.settle()
    guild.fights.database.scrub()
    stored = Path(table.bot.db).read_bytes()
    assert (user in stored, b"Her own words" in stored) == (False, False)


@pytest.mark.parametrize("guild", ["duel"], indirect=True)
def test_in_a_communitys_duel_only_staff_see_a_choice_and_only_while_they_are_staff(table, guild):
    Members(guild["Sam"]).change(guild.members["Rui"], None, "staff")
    introduce(table.ben, table, guild.tokens["Rui"])
    table.start(fighters="Ada, Bo")
    table.ann.command(table.channel, "move", move="heal")
    assert "Ada heals" in table.gim.command(table.channel, "turn").text
    assert "Ada heals" not in table.ben.command(table.channel, "turn").text
    Members(guild["Rui"]).change(guild.members["Sam"], None, "player", keep_links=True)
    assert "Ada heals" not in table.gim.command(table.channel, "turn").text
