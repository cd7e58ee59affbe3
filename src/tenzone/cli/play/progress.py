"""The player's place on the ladder: the hero's name and the enemies beaten, in the data folder."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tenzone.cli.play import folder
from tenzone.cli.play.saves import replace_file
from tenzone.lab.solo_duel.ladder import Rung, hero_name
from tenzone.reading import files
from tenzone.reading.yaml_tree import Unreadable
from tenzone.wording.message import Mistake


class Progress(msgspec.Struct):
    hero: str = ""
    beaten: frozenset[str] = frozenset()


def _path() -> Path:
    return folder.location().with_name("ladder.json")


def read() -> Progress:
    """A missing or damaged file is a fresh start."""
    with suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError, Unreadable, Mistake):
        found = msgspec.json.decode(files.read_bytes(_path()), type=Progress)
        return Progress(hero_name(found.hero), found.beaten)
    return Progress()


def keep_hero(name: str) -> None:
    _write(Progress(name, read().beaten))


def keep_victory(rung: Rung) -> None:
    before = read()
    _write(Progress(before.hero, before.beaten | {rung.name}))


def _write(progress: Progress) -> None:
    """A duel that is saved elsewhere goes on even if the data folder can't be written."""
    with suppress(OSError, Mistake):
        (path := _path()).parent.mkdir(parents=True, exist_ok=True)
        old = path.read_bytes() if path.exists() else None
        replace_file(path, old, msgspec.json.encode(progress, order="sorted"))
