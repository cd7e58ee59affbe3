"""Files as people save them."""

import codecs
import re
from pathlib import Path

from tenzone.reading.yaml_tree import unreadable
from tenzone.wording.message import say

LARGEST_FILE = 50_000_000
MOST_LINES = 2_000_000

# The mark of UTF-32 begins like that of UTF-16, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TWICE_ENCODED = re.compile("Â[«»]")


def within_limit(size: int) -> None:
    if size > LARGEST_FILE:
        raise unreadable(say("a file holds at most {most} MB", most=LARGEST_FILE // 1_000_000))


def within_lines(breaks: int) -> None:
    """A line costs as much to read as hundreds of characters do."""
    if breaks > MOST_LINES:
        raise unreadable(say("a file holds at most {most} lines", most=MOST_LINES))


def read_bytes(path: Path) -> bytes:
    """Raises Unreadable."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except PermissionError:
        raise unreadable(say("it is in use, or you have no permission to read it")) from None
    except (FileNotFoundError, NotADirectoryError):
        raise unreadable(say("there is no such file")) from None
    except IsADirectoryError:
        raise unreadable(say("this is a folder, not a file")) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise unreadable(say("it can't be opened: {cause}", cause=cause)) from None
    within_limit(len(data))
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark; or else Windows-1252. Raises Unreadable."""
    within_limit(len(data))
    if data.startswith(_DOCUMENTS):
        raise unreadable(say("this is a document or a spreadsheet: save it as plain text"))
    within_lines(max(map(data.count, b"\n\r\x0b\x0c")))
    try:
        text = data.decode(wide) if (wide := _wide_encoding(data)) else _narrow(data)
    except UnicodeDecodeError:
        raise unreadable(say("this is not text, or it mixes encodings: save it as UTF-8")) from None
    text = plain_lines(text).rstrip("\x00\x1a")
    within_lines(text.count("\n"))
    if damage := re.search("\x00", text) or _TWICE_ENCODED.search(text):
        line = text.count("\n", 0, damage.start()) + 1
        raise unreadable(say("this is not text, or it mixes encodings: save it as UTF-8"), line)
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes) -> str:
    """Line by line, since one file may hold text that was pasted from both."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return "".join(map(_narrow_line, data.splitlines(keepends=True)))


def _narrow_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def plain_lines(text: str) -> str:
    return _LINE_END.sub("\n", text.lstrip("\ufeff"))
