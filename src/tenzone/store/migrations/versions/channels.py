"""Fights in Discord: their channels and seats, what the bot has read, and what it owes."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Text

revision = "6"
down_revision = "5"


def _channel(primary_key: bool) -> Column[str]:
    key = ForeignKey("tenzone_channels.id", ondelete="CASCADE")
    return Column(
        "channel", Text, key, nullable=False, primary_key=primary_key, index=not primary_key
    )


def upgrade() -> None:
    op.add_column("tenzone_communities", Column("server", Text, index=True))
    op.add_column("tenzone_members", Column("discord", Text))
    fight = ForeignKey("tenzone_fights.id", ondelete="CASCADE")
    op.create_table(
        "tenzone_channels",
        Column("id", Text, primary_key=True),
        Column("fight", Text, fight, nullable=False, index=True),
        Column("starter", Text, nullable=False),
        Column("begun", BigInteger, nullable=False),
        Column("read", BigInteger, nullable=False),
        Column("sent", BigInteger, nullable=False),
        Column("told", Text, nullable=False),
        Column("revision", BigInteger, nullable=False),
        Column("status", BigInteger),
        Column("shown", Text, nullable=False),
    )
    op.create_table(
        "tenzone_channel_seats",
        _channel(primary_key=True),
        Column("holder", Text, primary_key=True),
        Column("fighter", Text, primary_key=True),
        Column("used", Boolean, nullable=False),
        Column("vacated", Boolean, nullable=False),
    )
    op.create_table(
        "tenzone_channel_posts",
        _channel(primary_key=True),
        Column("message", BigInteger, primary_key=True, autoincrement=False),
        Column("reader", Text),
        Column("moves", Text, nullable=False),
        Column("number", Integer),
        Column("ruled", Boolean, nullable=False),
        Index("ix_tenzone_channel_posts_number", "channel", "number"),
    )
    op.create_table(
        "tenzone_channel_outbox",
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        _channel(primary_key=False),
        Column("kind", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("buttons", Text, nullable=False),
        Column("answers", BigInteger),
        Column("mention", Text),
        Column("nonce", Text, nullable=False),
    )
