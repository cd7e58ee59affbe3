"""What a system needs to offer a turn form of its own, and to read it back."""

from tenzone.forms.fields import Field, Group, Option, Spending, dotted, radios, select
from tenzone.forms.fields import named as options_of
from tenzone.forms.picks import BadPick, Picks, missing, out_of_date

__all__ = [
    "BadPick", "Field", "Group", "Option", "Picks", "Spending", "dotted", "missing", "options_of",
    "out_of_date", "radios", "select",
]  # fmt: skip
