"""The manual's page says what the bot does."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/players/discord.md").read_text("utf-8")


def test_the_first_fight_plays_as_written(table):
    table.start(rules=re.search(r"`/start rules:(\w+)`", PAGE)[1])
    for person, label in zip(
        (table.gim, table.ann), re.findall(r"\*\*(Play \w+)\*\*", PAGE), strict=True
    ):
        person.press(table.status, label)
    (ruling,) = table.say(table.gim, re.search(r"7\. Write `(.*)`", PAGE)[1])
    assert (table.rulings(), ruling.pinged) == ([1], {table.ann.id})


def test_the_page_lists_every_command_under_its_three_names(table):
    slash = (command for command in table.discord.commands if command["type"] == 1)
    names = {(c["name"], *map(c["name_localizations"].get, ("it", "fr"))) for c in slash}
    assert set(re.findall(r"^\| `/(\w+)` \| `/(\w+)` \| `/(\w+)`", PAGE, re.MULTILINE)) == names
