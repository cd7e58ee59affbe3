"""What a table is set to, beside its fight's header."""

from msgspec import Struct

LONGEST_DEADLINE = 60 * 24 * 365


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    language: str = "en"
    mastered: bool = True
    """False for friends who fight with no master, and for a solo game."""
    hidden: tuple[str, ...] = ()
    """The fighters whose numbers only they and the master are shown."""
    deadline: int | None = None
    """Minutes for each post."""
    deadline_set: int = 0
    """When that was set, in seconds since 1970. No wait counts from earlier."""
