"""`tenzone host`: for whoever runs a server."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from tenzone.cli import db_options
from tenzone.cli.commands import Argument, Group, Option, command
from tenzone.cli.console import STOPPED, print_json, warn
from tenzone.cli.shared_options import JSON
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say
from tenzone.wording.os_errors import cause_of

if TYPE_CHECKING:
    from tenzone.table.fights import Fights


host = Group(
    "tenzone host list|check|backup|restore|purge|reset-link|community … [--help]",
    say("List, check, back up, restore or purge the stored fights, or reset a lost link."),
    {
        "list": "host:list_fights",
        "check": "host:check",
        "backup": "host:backup",
        "restore": "host:restore",
        "purge": "host:purge",
        "reset-link": "host:reset_link",
        "community": "host_communities:communities",
    },
)


@command(
    "tenzone host list",
    say("List the fights, the most recently played first."),
    JSON,
    db_options.DATABASE,
)
def list_fights(tell: Translator, json: bool, db: str | None) -> None:
    with db_options.opened(db) as fights:
        found = fights.summaries()
    if json:
        return print_json([summary._asdict() for summary in found])
    for fight in found:
        day = datetime.fromtimestamp(fight.updated, UTC).date()
        state = f" ({tell(say('over'))})" * fight.over
        line = f"{fight.id}  {day}  {fight.rules:8} {fight.posts:5}  {fight.title}{state}"
        print(harmless(line))
    return None


@command(
    "tenzone host purge [ID …] [--days N] [--yes]",
    say("Delete fights for good. Without --yes, it only lists them."),
    Argument("ids", "ID", say("A fight's id, from tenzone host list."), nargs=-1),
    Option("--days", "N", say("Every fight that has not changed for this many days.")),
    Option("--yes", None, say("Really delete them.")),
    db_options.DATABASE,
)
def purge(
    tell: Translator, ids: Sequence[str], days: int | None, yes: bool, db: str | None
) -> None:
    from tenzone.table.actors import must_be_among
    from tenzone.table.community.hosting import HostedCommunities

    if bool(ids) == (days is not None) or (days or 0) < 0:
        raise Mistake(say("Give either the fights' ids, or --days with a number."))
    with db_options.opened(db) as fights:
        listed = {fight.id: fight for fight in fights.summaries()}
        if days is None:
            must_be_among(listed, *ids)
            doomed = [listed[fight] for fight in dict.fromkeys(ids)]
        else:
            doomed = [f for f in listed.values() if time.time() - f.updated >= days * 86_400]
        unconfirmed = HostedCommunities(fights).unconfirmed()
        if kept := sum(fight.id in unconfirmed for fight in doomed):
            waiting = say(
                "Fights kept until their community's staff confirm what carries over: {count}.",
                count=kept,
            )
            warn(tell(waiting))
            doomed = [fight for fight in doomed if fight.id not in unconfirmed]
        for fight in doomed:
            print(harmless(f"{fight.id}  {fight.title}"))
        if yes:
            print(tell(say("Fights deleted: {count}.", count=fights.purge(doomed))))
        else:
            print(tell(say("Fights that --yes would delete: {count}.", count=len(doomed))))


@command(
    "tenzone host reset-link ID",
    say("Print a new link for a fight's master. The old one stops working."),
    Argument("fight", "ID", say("A fight's id, from tenzone host list.")),
    db_options.DATABASE,
    db_options.PUBLIC_URL,
)
def reset_link(tell: Translator, fight: str, db: str | None, public_url: str | None) -> None:
    from tenzone.table.actors import Host

    public = db_options.public_address(public_url)
    with db_options.opened(db) as fights:
        print(db_options.link(public, fights.reset_link(Host(fight))))


@command(
    "tenzone host check",
    say("Look for damage in every stored fight. Exit status: 1 if there is any."),
    JSON,
    db_options.DATABASE,
)
def check(tell: Translator, json: bool, db: str | None) -> int:
    with db_options.opened(db) as fights:
        sound, faults = _checked(fights, tell)
    if json:
        found = [{"id": fight, "message": message} for fight, message in faults]
        print_json({"sound": sound, "faults": found})
    else:
        for _, message in faults:
            print(harmless(message))
        print(tell(say("Sound fights: {count}.", count=sound)))
    return STOPPED if faults else 0


@command(
    "tenzone host backup FILE",
    say("Copy every fight and community, with its links, into a new file."),
    Argument("file", "FILE", say("The backup's file.")),
    db_options.DATABASE,
)
def backup(tell: Translator, file: str, db: str | None) -> int:
    from tenzone.table import backups

    with db_options.opened(db) as fights:
        with _using(file) as path:
            count = backups.back_up(fights, path)
        print(tell(say("Fights backed up: {count}.", count=count)))
        # Otherwise the last sound backup may be thrown away for this one.
        _, faults = _checked(fights, tell)
    for _, message in faults:
        warn(message)
    return STOPPED if faults else 0


@command(
    "tenzone host restore FILE [ID …] [--yes]",
    say("Put fights and communities back from a backup. Each fight gets a new seed."),
    Argument("file", "FILE", say("The backup's file.")),
    Argument(
        "ids",
        "ID",
        say("Only these fights or communities. Without any, all that the backup holds."),
        nargs=-1,
    ),
    Option(
        "--yes",
        None,
        say("Replace the fights that the database holds already, losing their later posts."),
    ),
    db_options.DATABASE,
)
def restore(tell: Translator, file: str, ids: Sequence[str], yes: bool, db: str | None) -> int:
    from tenzone.table import backups
    from tenzone.table.actors import must_be_among
    from tenzone.table.community.hosting import HostedCommunities

    if not Path(file).expanduser().exists():
        raise Mistake(say("{place}: {text}", place=file, text=say("there is no such file")))
    with _using(file) as path, backups.opened(path) as saved:
        known = (hosted := HostedCommunities(saved)).every()
        if not (held := [*known, *saved.ids()]):
            raise Mistake(say("{name} holds no fights. Nothing has been changed.", name=file))
        must_be_among(held, *ids)
        asked = dict.fromkeys(ids or held)
        communities = [own for own in asked if own in known]
        asked |= dict.fromkeys(fight for own in communities for fight in hosted.fights(own))
        wanted = [own for own in asked if own not in known]
        with db_options.opened(db, create=True) as fights:
            if fights.database.is_sqlite and path.samefile(fights.database.name):
                raise Mistake(say("{name} is the database itself, not a backup.", name=file))
            return _restore(saved, fights, communities, wanted, yes, tell)


@contextmanager
def _using(file: str) -> Iterator[Path]:
    try:
        yield Path(file).expanduser()
    except FileExistsError:
        taken = say("{name} exists already. Give the backup a new name.", name=file)
        raise Mistake(taken) from None
    except OSError as error:
        raise Mistake(say("{place}: {text}", place=file, text=cause_of(error))) from None


def _checked(fights: "Fights", tell: Translator) -> tuple[int, list[tuple[str | None, str]]]:
    """How many fights are sound, and each fault with the id of its fight, if it is in one."""
    findings = fights.check()
    faults = [(found.fight, tell(found.cause)) for found in findings if found.cause]
    return len(findings) - len(faults), faults


def _restore(
    saved: "Fights",
    fights: "Fights",
    communities: Sequence[str],
    wanted: Sequence[str],
    yes: bool,
    tell: Translator,
) -> int:
    from tenzone.table import backups

    if (present := sorted({*wanted} & {*fights.ids()})) and not yes:
        print("\n".join(map(harmless, present)))
        held = say(
            "The database holds these fights already, so nothing has been changed. Give the "
            "ids of those to restore, and add --yes to replace them and lose their later posts."
        )
        raise Mistake(held)
    if communities:
        count = sum(backups.restore_community(saved, fights, own) for own in communities)
        print(tell(say("Communities restored: {count}.", count=count)))
        if left := len(communities) - count:
            held = say(
                "Communities that the database holds, whose members, characters and rule book "
                "are left as they are: {count}.",
                count=left,
            )
            print(tell(held))
    failures = backups.restore(saved, fights, wanted, yes)
    for cause in failures:
        warn(tell(say("Not restored. {cause}", cause=cause)))
    restored = len(wanted) - len(failures)
    print(tell(say("Fights restored, each with a new seed: {count}.", count=restored)))
    return STOPPED if failures else 0
