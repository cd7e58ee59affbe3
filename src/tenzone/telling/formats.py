"""Blocks as plain text, BBCode and Discord's Markdown. Whatever users wrote stays text in each."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tenzone.core import markers
from tenzone.core.lines import Line
from tenzone.telling.blocks import Block
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.patterns import regex

Format = Callable[[Block, Translator], str]


def plain(block: Block, tell: Translator) -> str:
    lines = ["  " * line.detail + harmless(tell(line.message)) for line in block.in_full]
    return "\n".join([_opening(block, tell), *lines, markers.closing(block.fingerprint)])


def _opening(block: Block, tell: Translator) -> str:
    return markers.opening(harmless(tell(block.title)))


# phpBB has no way to escape a bracket, and sees a tag in `[i suoi passi]`; some forums also run
# raw HTML. So both kinds become look-alikes, which our reader takes for the real ones.
_NO_TAGS = str.maketrans("[]<>", "［］‹›")
_SMILEY = regex(r"(?<=[8:;])(?=-?[()DPpox|?])")
_COLOURS = {"ruling": "#B8860B", "refusal": "#D9534F", "status": "#4682B4"}


def _no_bbcode(text: str) -> str:
    """A word joiner keeps the end of `(3 + 8)` from becoming a smiley."""
    return _SMILEY.sub("\u2060", text.translate(_NO_TAGS))


def bbcode(block: Block, tell: Translator) -> str:
    """Only `quote`, `color` and `b`: `size` means a different thing on each kind of forum."""
    opening = _no_bbcode(_opening(block, tell))
    lines = [f"[quote][color={_COLOURS[block.kind]}][b]{opening}[/b][/color]"]
    for line in block.in_full:
        text = "\u00a0" * 4 * line.detail + _no_bbcode(harmless(tell(line.message)))
        lines.append(f"[b]{text}[/b]" if line.strong else text)
    lines.append(f"[color=#888888]{markers.closing(block.fingerprint)}[/color][/quote]")
    return "\n".join(lines)


DISCORD_MESSAGE = 2_000
_SPOILER = r"\|\|"

_MARKDOWN = regex(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|&(?=#?\w+;)")
# Discord pings even through a backslash, and turns `:name:` and addresses into pictures.
_LIVE = regex(r"(?<=@)|(?<=:)(?=\w+:|//)")


def _no_markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda found: "\\" + found[0], _LIVE.sub("\u200b", text))


def discord_length(text: str) -> int:
    """As Discord's client counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def markdown(block: Block, tell: Translator) -> str:
    """One or more Discord messages with a blank line between them."""
    return "\n\n".join(marked_messages(block, tell))


def marked_messages(block: Block, tell: Translator, size: int = DISCORD_MESSAGE) -> list[str]:
    """Each has both markers, so that each is skipped when it comes back in a thread."""
    opening = f"**{_no_markdown(_opening(block, tell))}**"
    closing = f"*{markers.closing(block.fingerprint)}*"
    bodies = markdown_messages(block.in_full, tell, size - discord_length(opening + closing) - 2)
    return ["\n".join(filter(None, [opening, body, closing])) for body in bodies or [""]]


def markdown_messages(
    lines: Iterable[Line], tell: Translator, size: int = DISCORD_MESSAGE
) -> list[str]:
    """The lines, in as few Discord messages of this size as will hold them."""
    marked = (
        f"- {piece}" if line.detail else f"**{piece}**" if line.strong else piece
        for line in lines
        for piece in _pieces(harmless(tell(line.message)), size - 7)
    )
    return packed(marked, size)


def packed(texts: Iterable[str], size: int = DISCORD_MESSAGE) -> list[str]:
    """Texts that each fit a message, one under another in as few as will hold them."""
    messages: list[str] = []
    for text in texts:
        if messages and discord_length(longer := f"{messages[-1]}\n{text}") <= size:
            messages[-1] = longer
        else:
            messages.append(text)
    return messages


def with_spoilers(messages: Sequence[str]) -> list[str]:
    """Escaped messages of one text, in which what stood between `||` is covered again."""
    if sum(message.count(_SPOILER) for message in messages) % 2:
        return [*messages]
    covered, is_open = [], False
    for message in messages:
        was_open, is_open = is_open, is_open != bool(message.count(_SPOILER) % 2)
        covered.append("||" * was_open + message.replace(_SPOILER, "||") + "||" * is_open)
    return covered


def titled_markdown(title: str, text: str) -> list[str]:
    """Discord messages that hold one line between them, each under the same short title."""
    heading = f"**{_no_markdown(title.strip())}**\n"
    return [heading + piece for piece in _pieces(text, DISCORD_MESSAGE - discord_length(heading))]


def _pieces(text: str, room: int) -> Iterator[str]:
    """A line, escaped, in pieces that fit. They break at a space where there is one."""
    while discord_length(whole := _no_markdown(text[: room + 1])) > room:
        end = room
        while (over := discord_length(_no_markdown(text[:end])) - room) > 0:
            end -= max(1, over // 3)
        space = text.rfind(" ", end // 2, end)
        yield _no_markdown(text[: space if space > 0 else end].rstrip())
        text = text[space if space > 0 else end :].lstrip()
    if whole:
        yield whole


FORMATS: dict[str, Format] = {"text": plain, "bbcode": bbcode, "markdown": markdown}
