"""`tenzone roll`."""

import re
import secrets
from collections.abc import Sequence

from tenzone.cli.commands import Argument, Option, command
from tenzone.cli.console import print_json
from tenzone.cli.shared_options import SEED
from tenzone.dice import DiceOwed, Expression, Reported, Roll, Seeded, in_order, parse_input
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, joined, say


@command(
    say("tenzone roll DICE [OPTIONS]"),
    say(
        'Roll dice and show the sum.\n\n  tenzone roll 2d6+1\n  tenzone roll "d6!" --rolled "6 6 3"'
    ),
    Argument(
        "dice",
        "DICE",
        say(
            "Such as 2d6+1, d%, d6! (explodes), 4d6kh3 (keeps the highest 3), 2d20kl1, "
            "4d10>=7 (counts successes), (2d6)>=7 (tests the total) or max(d8!, d6!). "
            "Put it in quotes if it has ! < > * or brackets."
        ),
        nargs=-1,
        dashed=True,
    ),
    Option("--rolled", "FACES", say("Use these faces, in order, instead of rolling.")),
    SEED,
    Option("--json", None, say("Print JSON, with the total and every die.")),
)
def roll(
    tell: Translator, dice: Sequence[str], rolled: str | None, seed: str | None, json: bool
) -> None:
    expression = parse_input(" ".join(dice)).bind(lambda name: None)
    if rolled is None:
        result = expression.roll(Seeded(secrets.token_hex() if seed is None else seed, "roll"))
    else:
        result = _from_faces(expression, rolled)
    if json:
        print_json(_as_json(result))
    else:
        print(harmless(str(result)))


def _from_faces(expression: Expression, typed: str) -> Roll:
    if not re.fullmatch(r"[\s,;]*(?:[0-9]{1,9}(?:[\s,;]+|$))*", typed):
        raise Mistake(say("--rolled takes whole numbers, such as “6 6 3”."))
    faces = [int(face) for face in re.findall(r"[0-9]+", typed)]
    table = Reported(faces)
    try:
        result = expression.roll(table)
    except DiceOwed as owed:
        missing = joined(in_order(owed.dice))
        too_few = say("--rolled has too few faces: {dice} still to roll.", dice=missing)
        raise Mistake(too_few) from None
    if table.used < len(faces):
        extra = joined(faces[table.used :], " ")
        raise Mistake(say("--rolled has too many faces: {faces} left over.", faces=extra))
    return result


def _as_json(roll: Roll) -> dict[str, object]:
    text = roll.expression.text
    dice = [{"sides": d.die.sides, "faces": d.faces, "value": d.value} for d in roll.dice]
    return {"expression": text, "total": roll.total, "dice": dice, "text": str(roll)}
