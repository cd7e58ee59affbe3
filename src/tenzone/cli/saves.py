"""Saved duels. A save is a fight file whose first line says that it is one.

No other file is ever written: a duel from a user's own file goes on in a new save.
"""

import io
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from platformdirs import user_data_path
from ruamel.yaml import YAML

from tenzone.core.choices import choices
from tenzone.core.move import Move
from tenzone.core.writing import header_of
from tenzone.reading import files
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.bout import Bout
from tenzone.referee.sequel import opening_state
from tenzone.referee.transcript import referee
from tenzone.rules.duel.state import DuelState
from tenzone.telling.sentences import Teller
from tenzone.wording.message import Mistake, joined, say

MARK = b"# Saved by tenzone play"
_LOOKED_AT = 20


def person(bout: Bout) -> str:
    """The one who plays. Raises Mistake unless this is a solo duel with the referee's dice."""
    state = bout.log.state
    people = [name for name, fighter in state.fighters.items() if fighter.is_person]
    if not isinstance(state, DuelState) or len(people) != 1:
        raise Mistake(
            say("tenzone play needs a duel in which one of the two fighters has “ai” on the sheet.")
        )
    if state.setup.table_dice:
        raise Mistake(say("tenzone play rolls the dice itself: take “dice” out of the header."))
    return people[0]


class Save:
    """The bytes are the duel: each move is ruled on by reading them again, as a resumed duel is."""

    def __init__(self, path: Path, data: bytes) -> None:
        """Raises Unreadable or Mistake."""
        transcript = referee(files.decode(data))
        if transcript.stopped_at or transcript.bout.seed_was_made:
            raise _unsavable()
        self.path, self._data = path, data
        self.bout, self.language = transcript.bout, transcript.language
        self.who = person(self.bout)

    @property
    def state(self) -> DuelState:
        state = self.bout.log.state
        assert isinstance(state, DuelState)
        return state

    @property
    def legal(self) -> list[Move]:
        return choices(self.bout.system, self.state, self.who)

    @staticmethod
    def at(path: Path) -> "Save | None":
        """None unless the file is a save that can take more posts as it stands."""
        with suppress(Unreadable, Mistake, OSError, UnicodeDecodeError):
            if path.is_file() and (data := files.read_bytes(path)).startswith(MARK):
                data.decode("utf-8")
                return Save(path, data)._tried()
        return None

    @staticmethod
    def create(path: Path, bout: Bout, language: str, seed: str | None = None) -> "Save":
        """A new file with the sheets, seed and moves of `bout`, but no story. Raises Mistake."""
        if os.path.lexists(path):
            raise Mistake(say("{file} exists already. Give --save a new name.", file=str(path)))
        data = _written(bout, language, seed or bout.seed)
        try:
            save = Save(path, data)._tried()
        except Unreadable:
            raise _unsavable() from None
        if _standing(save.bout) != _standing(bout):
            raise _unsavable()
        _replace(path, None, data)
        return save

    def play(self, move: Move) -> None:
        """The move is on disk before anyone can see its dice. Raises Mistake."""
        following = self._with(move)
        _replace(self.path, self._data, following._data)
        self.bout, self._data = following.bout, following._data

    def _tried(self) -> "Save":
        for move in self.legal[:1]:
            self._with(move)
        return self

    def _with(self, move: Move) -> "Save":
        post = _post(self.bout, self.language or "en", self.who, [move]).encode()
        ending = b"\r\n" if b"\r\n" in self._data else b"\n"
        data = self._data + ending * (not self._data.endswith(b"\n")) + post + ending
        following = Save(self.path, data)
        pages = following.bout.log.pages
        if len(pages) <= len(self.bout.log.pages) or pages[-1].entry.post.moves != (move,):
            raise _unsavable()
        return following


def _unsavable() -> Mistake:
    return Mistake(say("This duel can't be saved so that it reads the same. Try plainer names."))


def _standing(bout: Bout) -> object:
    state = bout.log.state
    assert isinstance(state, DuelState)
    values = {name: bout.system.status(state, name, True) for name in state.fighters}
    return state.round, state.over, state.choices, values


def _post(bout: Bout, language: str, author: str | None, moves: Sequence[Move]) -> str:
    tags = Teller(language, lambda: bout.vocabulary)(joined(moves, " "))
    return f"{author or bout.posters.master}: {tags}"


def _written(bout: Bout, language: str, seed: str) -> bytes:
    header = {**header_of(bout.system, opening_state(bout.log)), "language": language}
    writer, sheets = YAML(), io.StringIO()
    # Through JSON, which leaves only plain lists and tables, and no alias.
    writer.dump(json.loads(json.dumps(header)), sheets)
    posts = (page.entry.post for page in bout.log.pages)
    lines = [
        MARK.decode(),
        "---",
        f"seed: {json.dumps(seed, ensure_ascii=False)}",
        sheets.getvalue().rstrip("\n"),
        "---",
        *(_post(bout, language, post.author, post.moves) for post in posts if post.has_moves),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _replace(path: Path, old: bytes | None, new: bytes) -> None:
    """Whole or not at all, and only if the file still holds `old`. Raises Mistake."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and target.read_bytes() != old:
            raise Mistake(
                say("Something else has changed {file}, so the move is not played.", file=str(path))
            )
        if target.exists():
            # Renaming would get round a file's being read-only.
            target.open("ab").close()
        handle, draft = tempfile.mkstemp(".part", ".tenzone-", target.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(new)
                file.flush()
                os.fsync(handle)
            if target.exists():
                shutil.copymode(target, draft)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> Mistake:
    cause = error.strerror or str(error)
    return Mistake(say("The duel can't be saved in {file}: {cause}", file=str(path), cause=cause))


def folder() -> Path:
    return user_data_path("tenzone", appauthor=False) / "duels"


def new_path(family: str) -> Path:
    """A free name in the data folder, such as `duel-3.fight`. Raises Mistake."""
    try:
        folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder(), error) from None
    names = (folder() / f"{family}-{number}.fight" for number in count(1))
    return next(path for path in names if not os.path.lexists(path))


def unfinished(family: str = "*") -> Save | None:
    """The one that was played last, among the latest saves in the data folder."""
    latest = (path for _, path in sorted(_dated(family), reverse=True))
    saves = map(Save.at, islice(latest, _LOOKED_AT))
    return next((save for save in saves if save and not save.state.over), None)


def _dated(family: str) -> Iterator[tuple[int, Path]]:
    with suppress(OSError):
        for path in folder().glob(f"{family}-*.fight"):
            yield path.lstat().st_mtime_ns, path
