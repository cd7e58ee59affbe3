"""Whatever a server can store imports again, once, and without holding up other writers."""

import random
import threading
import time
from io import BytesIO

import pytest
from communities import Guild
from community.test_keeping import (
    ZIP,
    Moved,
    challenge,
    exported,
    parts_of,
    post,
    refusal_of,
    rows,
    start,
    without_ids,
    zipped,
)

from tenzone.cli.app import run
from tenzone.core.parsers import LARGEST, LONGEST_NAME
from tenzone.reading.yaml_tree import Unreadable
from tenzone.record.settings import LONGEST_DEADLINE
from tenzone.referee import systems
from tenzone.store.community import hosting
from tenzone.table.community import importing, unpacking
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.book_editing import BookEditor
from tenzone.table.community.carry import Carrying, Choice
from tenzone.table.community.challenges import Challenges
from tenzone.table.community.character_views import CharacterViews
from tenzone.table.community.characters import LONGEST_REASON, Characters
from tenzone.table.community.importing import import_community
from tenzone.table.community.members import Members
from tenzone.table.community.starting import LONGEST_TITLE, Picked, Starting
from tenzone.wording.message import Mistake

POINTS = 10**12 - 1
NUMBERS = -POINTS, -LARGEST, -1, 0, 1, LARGEST, POINTS
LETTERS = 'aZé\u0301ß🗡\u2028\u200b\x01\x7f"\\’ 9'


def text(dice, length):
    return "".join(dice.choices("bcdfghjklm", k=4) + dice.choices(LETTERS, k=length - 4))


def accepted(change, *values):
    try:
        change(*values)
    except (Mistake, Unreadable):
        return False
    return True


@pytest.mark.parametrize("rules", [system.name.name for system in systems.every()])
def test_values_at_the_bounds_come_back(elsewhere, rules):
    dice, guild = random.Random(rules), Guild(elsewhere, rules)
    staff, ids = guild["Sam"], [*guild.characters.values()]
    characters, views = Characters(staff), CharacterViews(staff)
    fight = Starting(staff).start([*map(Picked, ids)], [], "é" * LONGEST_TITLE, LONGEST_DEADLINE)
    post(guild, "Sam", fight, "<end>")
    for own, points in zip(ids, (-POINTS, POINTS), strict=True):
        old = views.one(own).character
        characters.change(own, old.revision, old.name, old.sheet | {"experience": points})
    choices = {ids[0]: Choice(experience=-LARGEST), ids[1]: Choice(experience=LARGEST)}
    Carrying(staff).confirm(fight, Carrying(staff).review(fight).stamp, choices)
    Challenges(guild["Pia"]).make(*ids, LONGEST_DEADLINE)
    made = 0
    for key in ["experience", *guild.sheet]:
        for number in NUMBERS:
            maker = dice.choice([characters, Characters(guild["Pia"])])
            made += accepted(maker.make, f"{key} n{number}x{made}", guild.sheet | {key: number})
    assert made > len(NUMBERS)
    for length in 5, LONGEST_NAME - 1, LONGEST_NAME:
        accepted(Members(staff).add, text(dice, length))
        accepted(Members(staff).rename_community, text(dice, length), None)
        accepted(characters.make, text(dice, length), guild.sheet)
        name = text(dice, length)
        with pytest.raises(Unreadable):
            BookEditor(guild["Sam"]).save("bestiary", name[:-1] + "\x01", guild.sheet)
        name = name.replace("\x01", "a").replace("\x7f", "Z")
        creature = BookEditor(guild["Sam"]).save("bestiary", name, guild.sheet)
        BookEditor(guild["Sam"]).make_character(creature)
    asked = Characters(guild["Rui"]).make("Cy", guild.sheet)
    characters.turn_down(asked, views.one(asked).request.version, text(dice, LONGEST_REASON))
    first = exported(staff)
    moved = MemberAccess(elsewhere, import_community(elsewhere, BytesIO(first)).token)
    assert without_ids(exported(moved)) == without_ids(first)
    standings = {c.name: c.experience for _, c in CharacterViews(moved).standings()}
    assert (standings["Ada"], standings["Bo"]) == (-POINTS, POINTS)
    parts = parts_of(first)
    beyond = parts["characters.jsonl"].replace(str(POINTS), str(10**30))
    assert "experience" in refusal_of(elsewhere, zipped(parts | {"characters.jsonl": beyond}))


def test_a_plug_ins_community_moves(elsewhere, skirmish):
    first = exported(Guild(elsewhere, "skirmish")["Sam"])
    assert without_ids(exported(Moved(elsewhere, first)["Sam"])) == without_ids(first)


def test_the_host_moves_a_community_with_its_sealed_choices(elsewhere, tmp_path, capsys):
    guild, path = Guild(elsewhere, "duel"), tmp_path / "guild.zip"
    fight = Challenges(guild["Rui"]).accept(challenge(guild))
    post(guild, "Rui", fight, "Whispered. <rest> <keep>")
    export, db = ["export", guild.id, "--output", str(path)], ["--db", elsewhere.database.name]
    assert run([*export[:2], *db]) == run([*export, "--as", "Ada", *db]) == 2
    assert not run(export + db)
    data = path.read_bytes()
    assert (run(export + db), path.read_bytes()) == (2, data)
    assert "exists already" in capsys.readouterr().err
    assert not run(["import", str(path), *db])
    moved = Moved(elsewhere, data)
    post(moved, "Pia", *moved.titles.values(), "<rest> <keep>")
    assert not moved.notes
    assert "Whispered" in "".join(parts_of(exported(moved["Sam"])).values())


@pytest.fixture
def in_batches(elsewhere, monkeypatch):
    """A file of three fights, and a list of things to do in the pauses between them."""
    guild, pauses = Guild(elsewhere), []
    for _ in range(3):
        start(guild, "Ada")
    monkeypatch.setattr(importing, "ENTRIES_AT_ONCE", 1)
    monkeypatch.setattr(time, "sleep", lambda _: pauses and pauses.pop(0)())
    return exported(guild["Sam"]), pauses


def sizes(fights):
    with fights.database.reading() as connection:
        return sorted((found.members, found.fights) for found in hosting.listed(connection))


def test_others_write_between_the_batches_and_no_link_opens_a_part(fights, in_batches):
    (data, pauses), guild, seen = in_batches, Guild(fights), []
    pauses += [lambda: start(guild, "Ada"), lambda: seen.extend(sizes(fights))]
    import_community(fights, BytesIO(data))
    assert (seen, sizes(fights)) == ([(0, 2), (3, 1)], [(3, 1), (3, 3)])


def test_two_processes_with_one_request_store_it_once(process, in_batches):
    (data, pauses), here, tokens = in_batches, process(), []

    def send(fights):
        importing._attempt.cache_clear()  # noqa: SLF001
        tokens.append(import_community(fights, BytesIO(data), secret="same").token)

    pauses.append(lambda: send(process()))
    send(here)
    assert (len(tokens), len({*tokens}), sizes(here)) == (2, 1, [(3, 3)])
    Members(MemberAccess(here, tokens[0])).replace_own_link("secret")
    send(here)
    assert MemberAccess(here, tokens[-1]).is_staff


def test_a_second_tap_waits_for_the_first_and_checks_nothing(client, in_batches, monkeypatch):
    (data, pauses), answers = in_batches, []

    def send():
        headers = ZIP | {"Tenzone-Secret": "s" * 32}
        answers.append(client.post("/api/v1/communities/import", content=data, headers=headers))

    second = threading.Thread(target=send)
    pauses += [lambda: monkeypatch.delattr(unpacking.Unpacked, "fight"), second.start]
    send()
    second.join()
    assert len({answer.json()["member"]["token"] for answer in answers}) == 1
    assert (len(answers), sizes(client.app.state.site.fights)) == (2, [(3, 3)])


def test_what_a_crash_left_goes_with_a_later_import(fights, in_batches, monkeypatch):
    data, pauses = in_batches

    def crash():
        raise KeyboardInterrupt

    pauses.append(crash)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(importing, "_delete_unfinished", lambda *_: None)
        import_community(fights, BytesIO(data))
    import_community(fights, BytesIO(data))
    assert sizes(fights) == [(0, 1), (3, 3)]
    monkeypatch.setattr(importing, "ABANDONED_AFTER", -1)
    import_community(fights, BytesIO(data))
    assert (sizes(fights), len(rows(fights)["tenzone_fights"])) == ([(3, 3)] * 2, 6)
