"""`tenzone host community`: a server's communities, for whoever runs it."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from tenzone.cli import db_options
from tenzone.cli.commands import Argument, Group, Option, command
from tenzone.cli.console import print_json
from tenzone.cli.shared_options import JSON
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say

if TYPE_CHECKING:
    from tenzone.table.community.hosting import ListedCommunity


communities = Group(
    "tenzone host community list|delete|reset-link … [--help]",
    say("List the communities, delete one, or reset a staff member's link."),
    {
        "list": "host_communities:list_communities",
        "delete": "host_communities:delete",
        "reset-link": "host_communities:reset_link",
    },
)


@command(
    "tenzone host community list",
    say("List the communities, the most recently played first."),
    JSON,
    db_options.DATABASE,
)
def list_communities(tell: Translator, json: bool, db: str | None) -> None:
    from tenzone.table.community.hosting import HostedCommunities

    with db_options.opened(db) as fights:
        found = HostedCommunities(fights).every().values()
    if json:
        print_json([community._asdict() for community in found])
    else:
        for community in found:
            print(_line(community))


@command(
    "tenzone host community delete ID [--yes]",
    say("Delete a community and its fights for good. Without --yes, it only shows it."),
    Argument("community", "ID", say("A community's id, from tenzone host community list.")),
    Option("--yes", None, say("Really delete it.")),
    db_options.DATABASE,
)
def delete(tell: Translator, community: str, yes: bool, db: str | None) -> None:
    from tenzone.table.community.hosting import HostedCommunities

    with db_options.opened(db) as fights:
        print(_line(HostedCommunities(fights).one(community)))
        if yes:
            HostedCommunities(fights).delete(community)
            print(tell(say("The community has been deleted, with its fights.")))
        else:
            print(tell(say("Add --yes to delete it, with its fights.")))


@command(
    "tenzone host community reset-link ID [NAME]",
    say("Print a new link for a staff member. The old one stops working."),
    Argument("community", "ID", say("A community's id, from tenzone host community list.")),
    Argument("name", "NAME", say("The staff member's name, if there are several."), required=False),
    db_options.DATABASE,
    db_options.PUBLIC_URL,
)
def reset_link(
    tell: Translator, community: str, name: str | None, db: str | None, public_url: str | None
) -> None:
    from tenzone.table.community.hosting import HostedCommunities

    public = db_options.public_address(public_url)
    with db_options.opened(db) as fights:
        token = HostedCommunities(fights).reset_link(community, name)
    print(db_options.link(public, token, "c"))


def _line(found: "ListedCommunity") -> str:
    day = datetime.fromtimestamp(found.updated, UTC).date()
    counts = f"{found.members:4} {found.fights:5}"
    return harmless(f"{found.id}  {day}  {found.rules:8} {counts}  {found.name}")
