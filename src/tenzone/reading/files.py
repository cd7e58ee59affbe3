"""Files as people save them."""

from pathlib import Path

from tenzone.reading.yaml_tree import unreadable
from tenzone.wording.long_text import by_stretches, first_match
from tenzone.wording.message import say
from tenzone.wording.os_errors import cause_of
from tenzone.wording.patterns import regex

LARGEST_FILE = 50_000_000
MOST_LINES = 2_000_000
GDRCD_DOWNLOAD = 65_536
"""GDRCD breaks a log off after this many bytes, even in the middle of a letter."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_DOCUMENTS = (b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")
_NUL = regex("\x00")
_SPOILT = regex("\x00|Â[«»]|Ã[\xa0¢§¨©ª¬²´¹]|â€[™œ¦]")
"""What Italian and French in UTF-8 look like once they are read as Windows-1252."""
_LINE_END = regex("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")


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
        cause = cause_of(error)
        raise unreadable(say("it can't be opened: {cause}", cause=cause)) from None
    within_limit(len(data))
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 with its mark, or else Windows-1252. Raises Unreadable."""
    from charset_normalizer import from_bytes

    within_limit(len(data))
    if data.startswith(_DOCUMENTS):
        raise unreadable(say("this is a document or a spreadsheet: save it as plain text"))
    within_lines(max(map(data.count, b"\n\r\x0b\x0c")))
    if len(data) == GDRCD_DOWNLOAD:
        data = data.rstrip(bytes(range(0x80, 0x100)))
    # With no sample to score, the bytes alone decide. A score would take sound UTF-8 for
    # Windows-1252 when posts are decorated with `~*~`, and so would a page's stale `charset`.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    not_text = say("this is not text, or it mixes encodings: save it as UTF-8")
    if found is None:
        raise unreadable(not_text)
    text = plain_lines(str(found)).rstrip("\x00\x1a")
    within_lines(text.count("\n"))
    if damage := first_match(_SPOILT if found.encoding == "cp1252" else _NUL, text):
        raise unreadable(not_text, text.count("\n", 0, damage.start()) + 1)
    return text


def plain_lines(text: str) -> str:
    return by_stretches(lambda stretch: _LINE_END.sub("\n", stretch), text.lstrip("\ufeff"))
