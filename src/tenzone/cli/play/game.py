"""One run of `tenzone play`: which duel it is, where it is saved, and how to come back to it."""

import hashlib
import os
import shlex
import subprocess
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tenzone.cli.console import INTERRUPTED, UNUSABLE, warn
from tenzone.cli.fight_file import must_be_whole, refereed
from tenzone.cli.play import folder, progress, saves
from tenzone.cli.play.coaching import Coach
from tenzone.cli.play.dialogue import Dialogue
from tenzone.cli.play.keyboard import keyboard
from tenzone.cli.play.saves import Save
from tenzone.cli.play.screen import Screen
from tenzone.core.codec import encode
from tenzone.core.header import SEED_SEPARATOR
from tenzone.lab.solo_duel import ladder, narration
from tenzone.referee.seed_advice import line_to_add
from tenzone.referee.sequel import opening_state
from tenzone.referee.session import Session
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say


class PlayOptions(NamedTuple):
    file: str | None
    enemy: str | None
    name: str | None
    seed: str | None
    save: str | None
    lang: str | None


def run(request: PlayOptions, tell: Translator) -> int:
    """The exit status. Raises Exit or Mistake."""
    if request.file is not None and request.enemy is not None:
        raise Mistake(say("A file names its own enemy, so leave out --enemy."))
    if request.file is not None and request.name is not None:
        raise Mistake(say("A file names its own hero, so leave out --name."))
    if request.seed is not None and not request.seed.strip():
        raise Mistake(say("--seed needs some text."))
    screen, save, status = Screen(tell), None, 0
    try:
        with keyboard() as keys, closing(Coach()) as coach:
            dialogue = Dialogue(screen, keys, coach)
            duel = _chosen(request, screen, dialogue)
            while True:
                if isinstance(duel, Save):
                    save = duel
                    dialogue.duel(save)
                session = duel.session if isinstance(duel, Save) else duel
                scene = narration.scene(session.log)
                if scene and scene.moment == "won":
                    progress.keep_victory(scene.rung)
                if not (rung := dialogue.ending(session, scene)):
                    break
                # A seed and a file are for one duel.
                duel = _climbed(rung, dialogue.hero, request._replace(seed=None, save=None), screen)
    except EOFError:
        pass
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Mistake as mistake:
        warn(screen.tell(mistake.message))
        status = UNUSABLE
    if save:
        screen.gap()
        if save.state.over:
            screen.say(say("The duel is saved. To review it later:"))
        else:
            screen.say(say("The duel is saved. To come back to it:"))
        screen.unbroken(_command(["tenzone", "play", str(save.path)]))
    return status


def _command(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _chosen(request: PlayOptions, screen: Screen, dialogue: Dialogue) -> Save | Session:
    """A save to play in, or a duel that is over already."""
    if request.file is not None:
        return _from_file(request.file, request, screen, dialogue)
    enemy: ladder.Rung | Save | None = None
    if request.enemy is not None:
        enemy = ladder.rung_named(request.enemy)
    if request.name is not None:
        dialogue.name_hero(request.name)
    if enemy is None:
        plain = request.seed is None and request.save is None
        enemy = dialogue.enemy(folder.unfinished() if plain else None)
    if isinstance(enemy, Save):
        if enemy.language and request.lang is None:
            screen.tell = Translator(enemy.language)
        return enemy
    return _climbed(enemy, dialogue.hero, request, screen)


def _climbed(rung: ladder.Rung, hero: str, request: PlayOptions, screen: Screen) -> Save:
    start = rung.duel(screen.tell.language, hero)
    return _created(request, Session.of(start), "duel", screen)


def _from_file(
    file: str, request: PlayOptions, screen: Screen, dialogue: Dialogue
) -> Save | Session:
    with refereed(file, screen.tell, request.lang) as (transcript, screen.tell):
        session = transcript.session
        saves.person(session)
        must_be_whole(transcript, screen.tell)
    posts = [page.entry.post for page in session.log.pages if page.entry.post.has_moves]
    if posts and request.seed is not None:
        raise Mistake(say("This duel has begun, so --seed can't change its dice."))
    if session.listed and session.lacks_a_seed:
        warn(screen.tell(line_to_add(session)))
    if session.log.state.over:
        return session
    elsewhere = request.save is not None and not _same(file, request.save)
    if not elsewhere and request.seed is None and (save := Save.at(Path(file))):
        return save
    # The name follows the duel, so that the same file leads back to the same saves.
    source = (opening_state(session.log), posts, SEED_SEPARATOR.join(session.listed) or None)
    family = f"file-{hashlib.sha256(encode(source)).hexdigest()[:8]}"
    if request.save is None and request.seed is None:
        unfinished = folder.unfinished(family)
        if unfinished and dialogue.resumes(unfinished):
            return unfinished
    save = _created(request, session, family, screen)
    screen.say(say("{file} is left as it is, and the duel goes on in a copy.", file=file), "dim")
    return save


def _same(one: str, other: str) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _created(request: PlayOptions, session: Session, family: str, screen: Screen) -> Save:
    path = folder.new_path(family) if request.save is None else Path(request.save)
    return Save.create(path, session, screen.tell.language, request.seed)
