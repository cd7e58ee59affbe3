"""The Italian and French quick starts can be followed at the table."""

import re

import pytest
from babel.messages.pofile import read_po
from manual import ROOT, blocks


def page(lang):
    return ROOT / f"docs/players/quick-start.{lang}.md"


@pytest.mark.parametrize(
    ("lang", "rules", "sheet", "target"),
    [
        ("it", "limit", "{speed: 10, dexterity: 10}", "Raiden"),
        ("fr", "wounds", "{strength: d6, vigor: d6}", "Genzo"),
    ],
)
def test_the_summary_under_the_post_is_played(referee, lang, rules, sheet, target):
    (post,) = blocks(page(lang), "text")
    order = f"order: [Ada, {target}]\n" if rules == "limit" else ""
    header = f"rules: {rules}\nseed: rain\nfighters: {{Ada: {sheet}, {target}: {sheet}}}\n{order}"
    result = referee(f"---\n{header}---\nAda: {post}")
    assert result.status == 0, result.out + result.err
    assert f"Ada attacks {target}" in result.out


@pytest.mark.parametrize("lang", ["it", "fr"])
def test_each_label_is_one_that_the_table_shows(lang):
    with (ROOT / f"src/tenzone/telling/locales/{lang}/LC_MESSAGES/tenzone.po").open("rb") as file:
        shown = {re.sub(r" \{\w+\}$", "…", str(message.string)) for message in read_po(file)}
    labels = set(re.findall(r"\*\*(.+?)\*\*", page(lang).read_text("utf-8")))
    assert labels
    assert labels - shown == set()
