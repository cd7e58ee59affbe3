"""DiscordChatExporter's JSON and CSV."""

import csv
import json
import re
from collections.abc import Iterator

import msgspec

from tenzone.reading.files import LARGEST_FILE
from tenzone.reading.sources.parts import MarkedPost, PlainText, ThreadSource, cut_off
from tenzone.reading.yaml_tree import Unreadable, unreadable
from tenzone.wording.message import say
from tenzone.wording.patterns import regex

JSON_OPENING = regex(
    r'^[ \t]*+\{\s*+"(?:guild|channel|dateRange|exportedAt|messages|messageCount)"\s*+:',
    re.MULTILINE,
)
_MESSAGES = regex(r'"messages"\s*+:\s*+\[')
_BETWEEN = regex(r"[\s,]*+")
_ENDING = regex(r"\](?:[^{}]|\{[^{}]*+\})*+\}")
_CONTENT = regex(r'"content"\s*+:\s*+"((?:[^"\\\n]|\\.)*+)')
# The exporter gives a number for a type that it has no name for. Up to 18 they are Discord's notes.
_SYSTEM_NOTE = regex(
    r"Recipient(?:Add|Remove)|Call|Channel(?:NameChange|IconChange|PinnedMessage)"
    r"|GuildMemberJoin|ThreadCreated|[1-9]|1[0-8]"
)
CSV_TITLES = regex(
    r'^"?AuthorID"?([,;\t])"?Author"?\1"?Date"?\1"?Content\b', re.MULTILINE | re.IGNORECASE
)


class _Author(msgspec.Struct, rename="camel"):
    name: str | None = None
    nickname: str | None = None
    is_bot: bool = False


class _Field(msgspec.Struct):
    name: str | None = None
    value: str | None = None


class _Embed(msgspec.Struct):
    title: str | None = None
    description: str | None = None
    fields: list[_Field] = []


class _Forwarded(msgspec.Struct):
    content: str | None = None
    embeds: list[_Embed] = []


class _Message(msgspec.Struct, rename="camel"):
    content: str | None
    author: _Author | None = None
    id: str | int = ""
    type: str | int = "Default"
    timestamp: str = ""
    timestamp_edited: str | None = None
    embeds: list[_Embed] = []
    forwarded_message: _Forwarded | None = None


def read_json(text: str, line: int) -> ThreadSource:
    """It is read a message at a time, so a cut costs only the last one. Several exports may follow
    each other, with typed posts around them. Raises Unreadable."""
    source, at = ThreadSource(), 0
    while opening := JSON_OPENING.search(text, at):
        source.parts.append(PlainText(line, text[at : opening.start()]))
        line += text.count("\n", at, opening.start())
        at = _export(text, opening.start(), line, source)
        line += text.count("\n", opening.start(), at)
    source.parts.append(PlainText(line, text[at:]))
    return source


def _export(text: str, at: int, line: int, source: ThreadSource) -> int:
    """Adds the posts of the export that starts at `at`, and returns where it ends."""
    if not (messages := _MESSAGES.search(text, at)):
        raise _damaged(line)
    decoder, end = json.JSONDecoder(strict=False), messages.end()
    while True:
        gap = _BETWEEN.match(text, end)
        assert gap
        line, at = line + text.count("\n", at, gap.end()), gap.end()
        if text.startswith("]", at):
            ending = _ENDING.match(text, at)
            return ending.end() if ending else at + 1
        try:
            fields, end = decoder.raw_decode(text, at)
            source.parts += _posts(msgspec.convert(fields, _Message), line)
        except json.JSONDecodeError as error:
            if "}" in text[error.pos :] and not error.msg.startswith("Unterminated"):
                raise _damaged(line + text.count("\n", at, error.pos)) from None
            content = _CONTENT.search(text, at)
            source.warnings.append(cut_off(line, content[1] if content else ""))
            return len(text)
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise _damaged(line) from None


def _damaged(line: int) -> Unreadable:
    return unreadable(say("this export is damaged here: export the channel again"), line)


def _posts(message: _Message, line: int) -> Iterator[MarkedPost]:
    author, forwarded = message.author or _Author(), message.forwarded_message or _Forwarded()
    text = message.content or ""
    if forwarded.content:
        text = f"{text}\n[quote]{forwarded.content.replace('[/', '(/')}[/quote]".lstrip("\n")
    post = MarkedPost(
        line,
        tuple(dict.fromkeys(name for name in (author.nickname, author.name) if name)),
        text,
        "bot" if author.is_bot else "post",
        id=f"discord:{message.id}" if message.id != "" else "",
        time=message.timestamp,
        edited=bool(message.timestamp_edited),
    )
    if not _SYSTEM_NOTE.fullmatch(str(message.type)):
        yield post
    pieces = []
    for embed in (*message.embeds, *forwarded.embeds):
        pieces += [embed.title, embed.description]
        pieces += [part for field in embed.fields for part in (field.name, field.value)]
    yield post.embed("\n".join(filter(None, pieces)))


def read_csv(text: str, first_line: int) -> ThreadSource:
    """A row for each message. Posts may be typed around and between rows. Raises Unreadable."""
    titles = CSV_TITLES.search(text)
    assert titles
    source, delimiter = ThreadSource([PlainText(first_line, text[: titles.start()])]), titles[1]
    first_line += text.count("\n", 0, titles.start())
    lines = text[titles.start() :].rstrip("\n").split("\n")
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    # An account's id is a long number, which a spreadsheet may have turned into 1,23E+17.
    starts_row = re.compile(rf'"?[\d.,Ee+]*+"?{re.escape(delimiter)}|\d+,|"\d*+"?\Z')
    at = loose = 1
    while at < len(lines):
        if CSV_TITLES.match(lines[at]):
            lines[at] = ""
        if not starts_row.match(lines[at]):
            at += 1
            continue
        source.parts.append(PlainText(first_line + loose, "\n".join(lines[loose:at])))
        row, length = _row(lines, at, delimiter, first_line)
        if row is None:
            rest = "\n".join(lines[at:]).split(delimiter, 3)[3:]
            source.warnings.append(cut_off(first_line + at, "".join(rest).lstrip('"')))
        elif any(row):
            names = (name,) if (name := row[1].strip()) else ()
            source.parts.append(MarkedPost(first_line + at, names, row[3], time=row[2]))
        at = loose = at + length
    source.parts.append(PlainText(first_line + loose, "\n".join(lines[loose:])))
    return source


def _row(
    lines: list[str], at: int, delimiter: str, first_line: int
) -> tuple[list[str] | None, int]:
    """The row that starts at a line, or None if the file ends in it, and how many lines it has."""
    rest = (lines[number] + "\n" for number in range(at, len(lines)))
    reader = csv.reader(rest, delimiter=delimiter, strict=True)
    try:
        row = next(reader)
    except csv.Error as error:
        if "end of data" in str(error):
            return None, reader.line_num
        unclosed = say("a quotation mark in this row is not closed")
        raise unreadable(unclosed, first_line + at) from None
    if len(row) >= 4 or not any(row):
        return row, reader.line_num
    if at + reader.line_num == len(lines):
        return None, reader.line_num
    raise unreadable(say("this row has too few columns"), first_line + at)
