"""Dice that belong to no fight."""

import secrets

from tenzone.dice import Seeded, parse_input
from tenzone.table.channels.answers import Answer
from tenzone.telling.formats import packed
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Message, row

_BAR = 6
"""A phone has room for no longer one."""
_LONGEST_WORKING = 700


def rolled(typed: str) -> Message:
    """Raises Mistake."""
    dice = parse_input(typed).bind(lambda name: None)
    roll = dice.roll(Seeded(secrets.token_hex(), "roll"))
    return row(
        [str(roll)] if len(str(roll)) <= _LONGEST_WORKING else [dice.text, roll.total], " = "
    )


def odds(typed: str, against: str, tell: Translator) -> Answer:
    """Raises Mistake."""
    from tenzone.odds.columns import chart
    from tenzone.odds.expressions import DiceOdds

    section = DiceOdds.of(typed, against or None).section()
    rows = chart(section, tell, _BAR).split("\n")
    blocks = ("\n".join(["```", *rows[at : at + 21], "```"]) for at in range(0, len(rows), 21))
    return Answer(packed([*Answer.saying(tell, section.lines).texts, *blocks]))
