"""Keeping users' text from being anything but text, in any format."""

from tenzone.core import markers
from tenzone.wording.patterns import regex

# Control codes could drive a terminal, and direction overrides could disguise a number.
_UNSAFE = regex("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """One line, with no control code and nothing that reads as a ruling's marker."""
    return markers.defused(text if text.isprintable() else _UNSAFE.sub("\ufffd", text))
