"""The tables as they are now. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, MetaData, Table, Text

REVISION = "3"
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
)
