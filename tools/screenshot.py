"""Takes the README's picture of the web table: `python tools/screenshot.py`. It needs Chromium."""

import base64
import json
import sys
import tempfile
from pathlib import Path

import httpx2

from tenzone.lab.solo_duel import ladder
from tenzone.web import static_files

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

import chromium  # noqa: E402
from serving import serving  # noqa: E402

PHONE = {"width": 390, "height": 700}
QUAY = """---
title: Blood on the quay
rules: reaction
dice: table
fighters:
  Aldo:  {strength: 5, dexterity: 4, stamina: 3, main: {name: sword, damage: 6}}
  Bruna: {strength: 3, dexterity: 6, stamina: 2, main: {name: spear, damage: 5}}
---
Aldo: «Fatti sotto!» He steps in under the lantern. <strike torso> <rolled 9 3 7 10 5>
Master: <rolled Bruna 8 2 6 4>
Bruna: She gives a pace on the wet stones, and is too late. <parry>
"""
STYLE = """
body { display: flex; gap: 28px; margin: 0; padding: 28px; background: url(%s) center / cover; }
img { width: 390px; border: 7px solid #120d16; border-radius: 26px; box-shadow: 0 8px 24px #000a; }
"""


def duel(enemy, seed, attacks):
    opening = ladder.rung_named(enemy).duel("en", "Isolde")
    header = json.dumps({**opening.system.header_of(opening.state), "seed": seed})
    return f"---\n{header}\n---\n" + "Isolde: <attack> <keep>\n" * attacks


# Each phone's fight, whose seat it is, and its colour scheme.
PHONES = [
    (duel("tactician", "8d99af9470d4a657fffebc88", 1), "Isolde", "dark"),
    (QUAY, "Aldo", "light"),
    (duel("brute", "785f3ec7eb32f30b90cd0fcf", 2), "Isolde", "dark"),
]


def inline(kind, content):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def phone(browser, server, fight, who, scheme):
    """The table at its latest post, as a PNG."""
    links = httpx2.post(f"{server.url}/api/v1/fights", json={"fight": fight}).json()["links"]
    link = next(link for link in links if link["fighter"] == who)
    looks = {"locale": "en", "color_scheme": scheme, "reduced_motion": "reduce"}
    page = browser.new_page(viewport=PHONE, device_scale_factor=2, **looks)
    if not page.goto(link["url"] + "#latest").ok:
        sys.exit(f"The table of {who} failed:\n{server.log}")
    return page.screenshot()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "fights.sqlite3") as server,
        chromium.started() as browser,
    ):
        pictures = [inline("png", phone(browser, server, *one)) for one in PHONES]
        style = STYLE % inline("svg+xml", (static_files.FOLDER / "arena.svg").read_bytes())
        page = browser.new_page(viewport={"width": 1324, "height": 770})
        images = "".join(f'<img src="{picture}">' for picture in pictures)
        page.set_content(f"<!doctype html><style>{style}</style>{images}")
        page.screenshot(path=ROOT / "docs" / "table.png")


if __name__ == "__main__":
    main()
