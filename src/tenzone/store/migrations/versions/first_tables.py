"""Fights, their entries and their seats."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tenzone_fights",
        Column("id", Text, primary_key=True),
        Column("format", Integer, nullable=False),
        *[Column(name, Text, nullable=False) for name in ("rules", "title")],
        *[Column(name, BigInteger, nullable=False) for name in ("created", "updated", "revision")],
        *[Column(name, Integer, nullable=False) for name in ("entries", "erasures")],
        Column("over", Boolean, nullable=False),
        *[Column(name, Text, nullable=False) for name in ("settings", "secrets", "pasted")],
    )
    op.create_table(
        "tenzone_entries",
        Column("fight", Text, _fight(), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("record", Text, nullable=False),
        Column("request", Text),
    )
    op.create_table(
        "tenzone_seats",
        Column("digest", Text, primary_key=True),
        Column("fight", Text, _fight(), nullable=False, index=True),
        Column("role", Text, nullable=False),
        *[Column(name, Text) for name in ("fighter", "nonce")],
        Column("creator", Boolean, nullable=False),
    )


def _fight() -> ForeignKey:
    return ForeignKey("tenzone_fights.id", ondelete="CASCADE")
