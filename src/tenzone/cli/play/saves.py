"""Saved duels. A save is a fight file whose first line says that it is one.

No other file is ever written: a duel from a user's own file goes on in a new save.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from tenzone.cli.play import script
from tenzone.core.choices import choices
from tenzone.core.move import Move
from tenzone.reading import files
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.session import Session
from tenzone.referee.transcript import referee
from tenzone.rules.duel.state import DuelState
from tenzone.wording.message import Mistake, say
from tenzone.wording.os_errors import cause_of


def person(session: Session) -> str:
    """The one who plays. Raises Mistake unless this is a solo duel with the referee's dice."""
    state = session.log.state
    people = [name for name, fighter in state.fighters.items() if fighter.is_person]
    if not isinstance(state, DuelState) or len(people) != 1:
        raise Mistake(
            say("tenzone play needs a duel in which exactly one fighter has “ai” on the sheet.")
        )
    if state.setup.table_dice:
        raise Mistake(say("tenzone play rolls the dice itself: take “dice” out of the header."))
    return people[0]


class Save:
    """Each move is ruled on by reading the whole file again, so a resumed duel can't differ."""

    def __init__(self, path: Path, data: bytes) -> None:
        """Raises Unreadable or Mistake."""
        transcript = referee(files.decode(data))
        if transcript.stopped_at or transcript.session.lacks_a_seed:
            raise _unsavable()
        self.path, self._data = path, data
        self.session, self.language = transcript.session, transcript.language
        self.who = person(self.session)

    @property
    def state(self) -> DuelState:
        state = self.session.log.state
        assert isinstance(state, DuelState)
        return state

    @property
    def legal(self) -> list[Move]:
        return choices(self.session.system, self.state, self.who)

    @staticmethod
    def at(path: Path) -> "Save | None":
        """None unless the file is a save that can take more posts as it stands."""
        with suppress(Unreadable, Mistake, OSError, UnicodeDecodeError):
            if path.is_file() and (data := files.read_bytes(path)).startswith(script.MARK):
                data.decode("utf-8")
                return Save(path, data)._tried()
        return None

    @staticmethod
    def create(path: Path, session: Session, language: str, seed: str | None = None) -> "Save":
        """A new file with a session's sheets, seeds and moves, but no story. Raises Mistake."""
        if os.path.lexists(path):
            raise Mistake(say("{file} exists already. Give --save a new name.", file=str(path)))
        data = script.written(session, language, [seed] if seed else session.seeds_to_keep)
        try:
            save = Save(path, data)._tried()
        except Unreadable:
            raise _unsavable() from None
        if _standing(save.session) != _standing(session):
            raise _unsavable()
        replace_file(path, None, data)
        return save

    def play(self, move: Move) -> None:
        """The move is on disk before anyone can see its dice. Raises Mistake."""
        following = self._with(move)
        replace_file(self.path, self._data, following._data)
        self.session, self._data = following.session, following._data

    def _tried(self) -> "Save":
        for move in self.legal[:1]:
            self._with(move)
        return self

    def _with(self, move: Move) -> "Save":
        post = script.post_line(self.session, self.language or "en", self.who, [move]).encode()
        ending = b"\r\n" if b"\r\n" in self._data else b"\n"
        data = self._data + ending * (not self._data.endswith(b"\n")) + post + ending
        following = Save(self.path, data)
        pages = following.session.log.pages
        if len(pages) <= len(self.session.log.pages) or pages[-1].entry.post.moves != (move,):
            raise _unsavable()
        return following


def _unsavable() -> Mistake:
    return Mistake(say("This duel can't be saved so that it reads the same. Try plainer names."))


def _standing(session: Session) -> object:
    state = session.log.state
    assert isinstance(state, DuelState)
    values = {name: session.system.status(state, name, True) for name in state.fighters}
    return state.round, state.over, state.choices, values


def replace_file(path: Path, old: bytes | None, new: bytes) -> None:
    """Whole or not at all, and only if the file still holds `old`, so that neither a crash nor a
    second game in the same file loses a move. Raises Mistake."""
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
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> Mistake:
    cause = cause_of(error)
    return Mistake(say("The duel can't be saved in {file}: {cause}", file=str(path), cause=cause))
