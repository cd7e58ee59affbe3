"""The manual's pages say what the bot does."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
HOSTS = (DOCS / "hosts/discord-bot.md").read_text("utf-8")
PLAYERS = (DOCS / "players/discord.md").read_text("utf-8")


def test_the_first_fight_plays_as_written(table):
    table.start(rules=re.search(r"`/start rules:(\w+)`", HOSTS)[1])
    for person, label in zip(
        (table.gim, table.ann), re.findall(r"\*\*(Play \w+)\*\*", HOSTS), strict=True
    ):
        person.press(table.status, label)
    (ruling,) = table.say(table.gim, re.search(r"7\. Write `(.*)`", HOSTS)[1])
    assert (table.rulings(), ruling.pinged) == ([1], {table.ann.id})


def test_the_page_lists_every_command_under_its_three_names(table):
    slash = (command for command in table.discord.commands if command["type"] == 1)
    names = {(c["name"], *map(c["name_localizations"].get, ("it", "fr"))) for c in slash}
    assert set(re.findall(r"^\| `/(\w+)` \| `/(\w+)` \| `/(\w+)`", PLAYERS, re.MULTILINE)) == names
