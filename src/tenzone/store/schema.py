"""The tables as they are now. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    true,
)

REVISION = "6"
"""Migrations are numbered from 1, without gaps."""
VERSION_TABLE = "tenzone_version"
METADATA = MetaData()

FIGHTS = Table(
    "tenzone_fights",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("updated", BigInteger, nullable=False),
    # Every change raises it, and only from the value that the writer last read.
    Column("revision", BigInteger, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("erasures", Integer, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("settings", Text, nullable=False),
    Column("secrets", Text, nullable=False),
    # What Tenzone 1.0.0 knew pasted posts by. The next paste moves it into `pastes`.
    Column("pasted", Text, nullable=False),
    Column("pastes", Text, nullable=False, server_default="{}"),
    # Digests of the four columns above, which the chain doesn't cover.
    Column("seal", Text, nullable=False, server_default=""),
    # When it was last put back from a backup, in microseconds since 1970.
    Column("restored", BigInteger, nullable=False, server_default="0"),
    # The id of the fight whose rematch or next fight it is. That one may have been deleted.
    Column("follows", Text, index=True),
    # The two columns below, and its rows in FIGHTERS, are true while this equals `revision`.
    Column("summarised", BigInteger, nullable=False, server_default="0"),
    # When its last public post was made. `updated` would tell of a sealed choice.
    Column("played", BigInteger, nullable=False, server_default="0"),
    Column("winner", Text),
)

# The columns are those of `summaries.Standing`.
FIGHTERS = Table(
    "tenzone_fighters",
    METADATA,
    Column("fight", Text, ForeignKey(FIGHTS.c.id, ondelete="CASCADE"), primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("side", Text, nullable=False),
    Column("out", Text),
    Column("awaited", Boolean, nullable=False),
    Column("seems_awaited", Boolean, nullable=False),
    Column("due", BigInteger),
)

ENTRIES = Table(
    "tenzone_entries",
    METADATA,
    Column("fight", Text, ForeignKey(FIGHTS.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("record", Text, nullable=False),
    Column("request", Text),
)

SEATS = Table(
    "tenzone_seats",
    METADATA,
    Column("digest", Text, primary_key=True),
    Column("fight", Text, ForeignKey(FIGHTS.c.id, ondelete="CASCADE"), nullable=False, index=True),
    Column("role", Text, nullable=False),
    Column("fighter", Text),
    Column("nonce", Text),
    Column("creator", Boolean, nullable=False),
    Column("invitation", Text, index=True),
    Column("kept_for", Text),
    # No foreign key: these rows must go with a new revision of their fight, or caches keep them.
    Column("member", Text, index=True),
)


def _owned_by(name: str, owner: str, primary_key: bool = False, index: bool = False) -> Column[str]:
    """A row is deleted with the one that this column names."""
    key = ForeignKey(owner, ondelete="CASCADE")
    return Column(name, Text, key, nullable=False, primary_key=primary_key, index=index)


def _maybe_of(name: str, other: str) -> Column[str]:
    """It is emptied when the row that it names is deleted."""
    return Column(name, Text, ForeignKey(other, ondelete="SET NULL"), index=True)


COMMUNITIES = Table(
    "tenzone_communities",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    # The keys of its rule book that are not tables, in JSON.
    Column("settings", Text, nullable=False),
    # Every change to the rule book or the bestiary raises it.
    Column("edition", BigInteger, nullable=False),
    # The id of the Discord server that it is played on.
    Column("server", Text, index=True),
)

MEMBERS = Table(
    "tenzone_members",
    METADATA,
    Column("id", Text, primary_key=True),
    _owned_by("community", "tenzone_communities.id", index=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    # Of their personal link, which is never stored.
    Column("digest", Text, nullable=False, unique=True),
    Column("joined", BigInteger, nullable=False),
    # With the token of whoever made their link, it gives that link. It never leaves the server.
    # `communities.Member` reads its forms.
    Column("nonce", Text),
    # When their link was made, if staff made it.
    Column("linked", BigInteger),
    # When their topic was removed with their old link, unless they have given one since.
    Column("silenced", BigInteger),
    # The id of the Discord user who has shown the bot their present link.
    Column("discord", Text),
)

# The rule book's tables, and the bestiary.
BOOK_ROWS = Table(
    "tenzone_book_rows",
    METADATA,
    _owned_by("community", "tenzone_communities.id", primary_key=True),
    Column("chapter", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("place", Integer, nullable=False),
    Column("content", Text, nullable=False),
)

CHARACTERS = Table(
    "tenzone_characters",
    METADATA,
    Column("id", Text, primary_key=True),
    _owned_by("community", "tenzone_communities.id", index=True),
    _maybe_of("player", "tenzone_members.id"),
    Column("name", Text, nullable=False),
    # In JSON. There is none until staff first approve it.
    Column("sheet", Text),
    # What its player has asked for and staff have not answered, in JSON.
    Column("proposal", Text),
    Column("dead", Boolean, nullable=False),
    # Its record, and the sheet's experience, so that the standings read no fight and no sheet.
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("experience", BigInteger, nullable=False),
    # Every change raises it.
    Column("revision", Integer, nullable=False),
)

# What changed each character. Its columns are those of `community.characters.Happening`.
HISTORY = Table(
    "tenzone_history",
    METADATA,
    _owned_by("character", "tenzone_characters.id", primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    _maybe_of("member", "tenzone_members.id"),
    # It may have been deleted since.
    Column("fight", Text, index=True),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
)

COMMUNITY_FIGHTS = Table(
    "tenzone_community_fights",
    METADATA,
    _owned_by("fight", "tenzone_fights.id", primary_key=True),
    _owned_by("community", "tenzone_communities.id"),
    Column("started", BigInteger, nullable=False),
    # False for a challenge.
    Column("mastered", Boolean, nullable=False, server_default=true()),
    # What staff confirmed to carry over, in JSON. There is none before, nor once it is taken back.
    Column("carried", Text),
    # Whether the fight has stopped ending as it did when that was confirmed.
    Column("outdated", Boolean, nullable=False, server_default=false()),
    Index("ix_tenzone_community_fights_started", "community", "started"),
)

# The characters in a community's fight, and who plays each.
CAST = Table(
    "tenzone_cast",
    METADATA,
    _owned_by("fight", "tenzone_community_fights.fight", primary_key=True),
    Column("fighter", Text, primary_key=True),
    _maybe_of("character", "tenzone_characters.id"),
    _maybe_of("player", "tenzone_members.id"),
)

# Who played a fighter before it changed hands in mid-fight, so that each post is known as theirs.
FORMER_PLAYERS = Table(
    "tenzone_former_players",
    METADATA,
    _owned_by("fight", "tenzone_community_fights.fight", primary_key=True),
    Column("fighter", Text, primary_key=True),
    # The number of the first entry after the change.
    Column("until", Integer, primary_key=True, autoincrement=False),
    _maybe_of("player", "tenzone_members.id"),
)

# Which member wrote each post that came from a master's seat.
MASTERS_POSTS = Table(
    "tenzone_masters_posts",
    METADATA,
    _owned_by("fight", "tenzone_community_fights.fight", primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _maybe_of("member", "tenzone_members.id"),
)

# Those that have no answer yet.
CHALLENGES = Table(
    "tenzone_challenges",
    METADATA,
    Column("id", Text, primary_key=True),
    _owned_by("challenger", "tenzone_characters.id", index=True),
    _owned_by("challenged", "tenzone_characters.id", index=True),
    Column("made", BigInteger, nullable=False),
    # Minutes for each post.
    Column("deadline", Integer),
)


def _goes_with(name: str, other: str) -> Column[str]:
    """It may be empty. If not, the row is deleted with the one that it names."""
    return Column(name, Text, ForeignKey(other, ondelete="CASCADE"), index=True)


# Where notices go. The columns are those of `listeners.Listener`.
LISTENERS = Table(
    "tenzone_listeners",
    METADATA,
    Column("id", Text, primary_key=True),
    _goes_with("fight", "tenzone_fights.id"),
    Column("fighter", Text),
    _goes_with("community", "tenzone_communities.id"),
    _goes_with("member", "tenzone_members.id"),
    Column("origin", Text, nullable=False),
    Column("address", Text, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("rulings", Boolean, nullable=False),
    Column("trouble", Text),
    Column("failures", Integer, nullable=False),
    Column("held", BigInteger, nullable=False),
    Column("leased", BigInteger, nullable=False),
)

# What is still to be sent. The columns are those of `outbox.Pending`.
OUTBOX = Table(
    "tenzone_outbox",
    METADATA,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _owned_by("listener", "tenzone_listeners.id", index=True),
    Column("kind", Text, nullable=False),
    _goes_with("fight", "tenzone_fights.id"),
    Column("fighter", Text),
    Column("mark", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False, index=True),
    _goes_with("challenge", "tenzone_challenges.id"),
    _goes_with("challenger", "tenzone_characters.id"),
    _goes_with("challenged", "tenzone_characters.id"),
    Column("parts_sent", Integer, nullable=False),
    # A row that is replaced while it is being sent must not pass its id on.
    sqlite_autoincrement=True,
)

# The Discord channels that hold a fight. The columns here and below are those of `channels.py`.
CHANNELS = Table(
    "tenzone_channels",
    METADATA,
    Column("id", Text, primary_key=True),
    _owned_by("fight", "tenzone_fights.id", index=True),
    Column("starter", Text, nullable=False),
    Column("begun", BigInteger, nullable=False),
    Column("read", BigInteger, nullable=False),
    Column("sent", BigInteger, nullable=False),
    Column("told", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("status", BigInteger),
    Column("shown", Text, nullable=False),
)

CHANNEL_SEATS = Table(
    "tenzone_channel_seats",
    METADATA,
    _owned_by("channel", "tenzone_channels.id", primary_key=True),
    Column("holder", Text, primary_key=True),
    Column("fighter", Text, primary_key=True),
    Column("used", Boolean, nullable=False),
    Column("vacated", Boolean, nullable=False),
)

CHANNEL_POSTS = Table(
    "tenzone_channel_posts",
    METADATA,
    _owned_by("channel", "tenzone_channels.id", primary_key=True),
    Column("message", BigInteger, primary_key=True, autoincrement=False),
    Column("reader", Text),
    Column("moves", Text, nullable=False),
    Column("number", Integer),
    Column("ruled", Boolean, nullable=False),
    Index("ix_tenzone_channel_posts_number", "channel", "number"),
)

CHANNEL_OUTBOX = Table(
    "tenzone_channel_outbox",
    METADATA,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _owned_by("channel", "tenzone_channels.id", index=True),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("buttons", Text, nullable=False),
    Column("answers", BigInteger),
    Column("mention", Text),
    Column("nonce", Text, nullable=False),
)
