"""What `tenzone referee` prints."""

import sys
from collections.abc import Iterator
from itertools import islice

from tenzone.cli.console import STOPPED, print_json, warn
from tenzone.core.view import Viewer
from tenzone.reading.sources.parts import Remark
from tenzone.referee.narrator import Narrator, at_line
from tenzone.referee.seed_advice import foreseeable
from tenzone.referee.session import Refused
from tenzone.referee.transcript import Transcript
from tenzone.telling.blocks import Block, next_lines
from tenzone.telling.formats import FORMATS, plain
from tenzone.wording.message import Mistake, one_of, say


def known_format(name: str) -> str:
    """Raises Mistake."""
    if (name := name.lower()) not in (names := [*FORMATS, "html"]):
        raise Mistake(say("--format takes {names}, not “{name}”.", names=one_of(names), name=name))
    return name


def report(
    transcript: Transcript, language: str, name: str | None, markup: str, json: bool, last: bool
) -> int:
    """Print what the viewer called `name` may see, and return the exit status. Raises Mistake."""
    session = transcript.session
    viewer = Viewer(master=json) if name is None else session.viewer(name)
    narrator = Narrator(session, viewer, language, transcript.refused, FORMATS.get(markup, plain))
    if json:
        print_json(_as_json(transcript, narrator, last))
    elif markup == "html":
        print(_as_page(transcript, narrator))
    else:
        for at, block in enumerate(_blocks(transcript, narrator, last)):
            sys.stdout.write("\n" * bool(at) + narrator.written(block) + "\n")
    _tell_operator(transcript, narrator, hints=name is None)
    return STOPPED if transcript.stopped_at else 0


def _in_order(transcript: Transcript, narrator: Narrator) -> list[int | Refused]:
    """The pages and the refused posts that the viewer may see, as they stood in the thread."""
    pages = transcript.session.log.pages
    seen: list[int | Refused] = [*narrator.pages(), *filter(narrator.sees, transcript.refused)]
    return sorted(seen, key=lambda i: pages[i].entry.number if isinstance(i, int) else i.number)


def _block(transcript: Transcript, narrator: Narrator, item: int | Refused) -> Block | None:
    if isinstance(item, int):
        return narrator.ruling_block(item)
    return narrator.refusal_block(item, set_aside=item is not transcript.stopped_at)


def _blocks(transcript: Transcript, narrator: Narrator, last: bool) -> Iterator[Block]:
    items = _in_order(transcript, narrator)
    found = (_block(transcript, narrator, item) for item in (reversed(items) if last else items))
    yield from islice(filter(None, found), 1 if last else None)
    yield narrator.status_block()


def _as_page(transcript: Transcript, narrator: Narrator) -> str:
    from tenzone.telling.page import Passage, page

    passages = []
    for item in _in_order(transcript, narrator):
        author, prose = narrator.post(item)
        if (block := _block(transcript, narrator, item)) or prose.strip():
            posters = transcript.session.posters
            name = narrator.tell(posters.master_word) if author == posters.master else author
            passages.append(Passage(name, prose, block))
    return page(narrator.view, passages, narrator.status_block(), narrator.tell)


def _as_json(transcript: Transcript, narrator: Narrator, last: bool) -> dict[str, object]:
    """Only each `text`, which is for pasting, is in the fight's language."""
    english = Narrator(transcript.session, narrator.view.viewer, "en", transcript.refused)

    def refusal(refused: Refused) -> dict[str, object]:
        set_aside = refused is not transcript.stopped_at
        text = narrator.refusal(refused, set_aside).text
        return {**vars(english.refusal(refused, set_aside)), "text": text}

    stopped = transcript.stopped_at
    rulings = [ruling for ruling in map(narrator.ruling, narrator.pages()) if ruling.text]
    warnings = transcript.warnings if narrator.view.viewer.master else []
    return {
        **vars(narrator.status()),
        "refusal": refusal(stopped) if stopped and narrator.sees(stopped) else None,
        "set_aside": [*map(refusal, filter(narrator.sees, transcript.set_aside))],
        "warnings": [{"line": w.line, "message": english.tell(w.message)} for w in warnings],
        "rulings": [vars(ruling) for ruling in (rulings[-1:] if last else rulings)],
    }


def _tell_operator(transcript: Transcript, narrator: Narrator, hints: bool) -> None:
    """Whoever runs the command has the file, so is told what must stay out of the thread."""
    session, stopped, tell = transcript.session, transcript.stopped_at, narrator.tell
    master = Narrator(session, Viewer(master=True), tell.language, transcript.refused)
    remarks = [*transcript.warnings, *(Remark(None, advice) for advice in foreseeable(session))]
    if hints:
        for refused in transcript.refused:
            if not narrator.sees(refused):
                refusal = master.refusal(refused)
                secret = say(
                    "Post {number} ({author}) is refused. Tell only its author: {text}",
                    number=refusal.post,
                    author=refusal.author,
                    text=refusal.message,
                )
                remarks.append(Remark(refused.line, secret))
        state = session.log.state
        if (waiting := next_lines(master.view, state)) != next_lines(narrator.view, state):
            sealed = say(
                "Not for the thread, since a choice is sealed. {text} "
                "Use --as NAME for what one player may see.",
                text=waiting[0].message,
            )
            remarks.append(Remark(None, sealed))
        if stopped and not narrator.view.viewer.master:
            halt = say(
                "Reading stopped at post {number}. Add a corrected post right after it, "
                "or use --keep-going.",
                number=stopped.number,
            )
            remarks.append(Remark(stopped.line, halt))
    for line, message in remarks:
        warn(tell(at_line(line, message)))
