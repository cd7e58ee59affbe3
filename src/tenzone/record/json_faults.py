"""Why an export's JSON can't be read, and where, from msgspec's English account of it."""

import re

import msgspec

from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import shorten

_PATH = re.compile(r" - at `\$\.?(.*)`$")
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*?)`")
_BYTE = re.compile(r"\(byte ([0-9]+)\)")


def cause_of(error: Exception, text: str = "") -> Message:
    """`text` is what was being decoded."""
    if isinstance(error, Mistake):
        return error.message
    said = str(error)
    if isinstance(error, UnicodeError):
        return say("it is not text")
    if isinstance(error, msgspec.ValidationError):
        cause = say("a value has the wrong form")
        if field := _FIELD.match(said):
            cause = say("“{key}” doesn't belong here", key=shorten(field[2]))
            if field[1].startswith("missing"):
                cause = say("“{key}” is missing", key=shorten(field[2]))
        path = _PATH.search(said)
        return say("{place}: {text}", place=shorten(path[1], 100), text=cause) if path else cause
    if "truncated" in said:
        return say("it is cut off before its end")
    if byte := _BYTE.search(said):
        line = text.encode(errors="replace").count(b"\n", 0, int(byte[1])) + 1
        return say("line {line} is not JSON", line=line)
    return say("a value has the wrong form")
