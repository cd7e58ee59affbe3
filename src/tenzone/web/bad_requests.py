"""What is wrong with a request that the web libraries turn away, in our own words."""

import re
from collections.abc import Mapping
from typing import Any

from tenzone.wording.message import Message, one_of, say
from tenzone.wording.words import shorten

_TRUE_OR_FALSE = one_of(["true", "false"])
_WANTED: dict[str, object] = {
    "int": say("a whole number"),
    "float": say("a number"),
    "string": say("some text"),
    "bool": _TRUE_OR_FALSE,
    "list": say("a list"),
    "dict": say("keys with values"),
    "model": say("keys with values"),
}
"""By the first word of pydantic's type of error."""


def of_value(fault: Mapping[str, Any]) -> Message:
    """One of pydantic's errors, with its place, such as `body.text`."""
    place = shorten(".".join(map(str, fault["loc"])), 100).encode(errors="replace").decode()
    return say("{place}: {text}", place=place, text=_cause(fault["type"], fault.get("ctx", {})))


def _cause(kind: str, limits: Mapping[str, Any]) -> Message:
    if kind == "missing":
        return say("this is missing.")
    if kind == "extra_forbidden":
        return say("there is no such key.")
    if kind == "json_invalid":
        return say("this is not JSON.")
    if "ge" in limits or "min_length" in limits:
        return say("this is too small. The least is {least}.", least=_limit(limits, "ge", "min"))
    if "le" in limits or "max_length" in limits:
        return say("this is too large. The most is {most}.", most=_limit(limits, "le", "max"))
    wanted = _WANTED.get(kind.partition("_")[0])
    if kind == "literal_error":
        wanted = one_of(re.findall(r"'(.*?)'", limits["expected"]))
    return say("this needs {wanted}.", wanted=wanted) if wanted else say("this can't be used.")


def _limit(limits: Mapping[str, Any], bound: str, end: str) -> str:
    return str(limits.get(bound, limits.get(f"{end}_length")))


def of_body(detail: str) -> Message:
    """From Starlette's account of a form that it could not take apart."""
    most = re.search(r"[0-9]+", detail)
    if most and detail.startswith("Too many files"):
        return say("A form holds at most {most} files.", most=most[0])
    if most and detail.startswith("Too many fields"):
        return say("A form holds at most {most} fields.", most=most[0])
    return say("It arrived damaged or cut off. Open the page again, and send it once more.")
