"""Each fight's summary, the fight that it follows, and how each seat was come by.

A summary takes reading the whole fight, so an older fight gets its own when it is first listed
or changed.
"""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tenzone_fights", Column("follows", Text, index=True))
    for name in ("summarised", "played"):
        op.add_column(
            "tenzone_fights", Column(name, BigInteger, nullable=False, server_default="0")
        )
    op.add_column("tenzone_fights", Column("winner", Text))
    op.add_column("tenzone_seats", Column("invitation", Text, index=True))
    op.add_column("tenzone_seats", Column("kept_for", Text))
    op.create_table(
        "tenzone_fighters",
        Column(
            "fight", Text, ForeignKey("tenzone_fights.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("place", Integer, primary_key=True, autoincrement=False),
        *[Column(name, Text, nullable=False) for name in ("name", "side")],
        Column("out", Text),
        *[Column(name, Boolean, nullable=False) for name in ("awaited", "seems_awaited")],
        Column("due", BigInteger),
    )
