"""A post that its author checks, mends and sends in private."""

from contextlib import suppress
from functools import partial

from tenzone.core.lines import Line
from tenzone.core.moves import FreeRoll
from tenzone.referee.narrator import advice
from tenzone.referee.session import Refused
from tenzone.table.channels import hearing, panels, telling
from tenzone.table.channels.access import ChannelAccess
from tenzone.table.channels.answers import LONGEST_DRAFT, Answer, Button, mark
from tenzone.table.channels.authors import (
    Voice,
    as_tags,
    reader_for,
    signed_text,
    tries_a_move,
    voice_of,
)
from tenzone.table.channels.dice import rolled
from tenzone.table.channels.hearing import InTheOpen, Written
from tenzone.table.composer import must_be_asked
from tenzone.table.draft import Fix
from tenzone.table.errors import Conflict, Forbidden, Unavailable
from tenzone.telling import blocks
from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import shorten


def check(access: ChannelAccess, text: str, source: int | None = None, *first: Message) -> Answer:
    """What the post would do, or why not. `source` is the channel's message that it comes from."""
    try:
        return _checked(access, voice_of(access, text), source, first)
    except Unavailable:
        raise
    except Mistake as mistake:
        return _with_draft(
            access, Answer.saying(access.tell, [*first, mistake.message]), text, source
        )


def _checked(
    access: ChannelAccess, voice: Voice, source: int | None, first: tuple[Message, ...] = ()
) -> Answer:
    narrator, buttons = voice.seat.narrator(access.language), list[Button]()
    if isinstance(verdict := voice.seat.check(voice.text, voice.name), Refused):
        lines = [Line(verdict.refusal.message), Line(advice(verdict), strong=True)]
        for fix in _fixes(access, voice, verdict):
            label = narrator.tell(fix.label)
            buttons.append(access.button(label, "fix", source, mark(fix.tags), strong=True))
    else:
        lines = [Line(say("This post is legal."), strong=True), *narrator.preview(verdict)]
        question = access.session.question(voice.author)
        buttons.append(access.button(say("Post it"), "send", source, question, strong=True))
    answer = Answer.saying(narrator.tell, [*first, *lines], buttons)
    return _with_draft(access, answer, signed_text(access, voice), source)


def _with_draft(
    access: ChannelAccess, answer: Answer, text: str, source: int | None = None
) -> Answer:
    """A longer one than a form holds can only have come from the channel, where it still is."""
    if len(text) > LONGEST_DRAFT:
        return answer._replace(buttons=())
    return answer._replace(
        buttons=[*answer.buttons, access.button(say("Edit"), "write", source)], draft=text
    )


def _fixes(access: ChannelAccess, voice: Voice, refused: Refused) -> list[Fix]:
    composer = voice.seat.composer(voice.name, access.language)
    return composer.draft({"text": voice.text}).fixes(refused)


def fix(access: ChannelAccess, text: str, source: int | None, wanted: str) -> Answer:
    """Write the advice with this mark into the draft."""
    with suppress(Mistake):
        return _mended(access, voice_of(access, text), source, wanted)
    return check(access, text, source)


def _mended(access: ChannelAccess, voice: Voice, source: int | None, wanted: str = "") -> Answer:
    verdict = voice.seat.check(voice.text, voice.name)
    for one in _fixes(access, voice, verdict) if isinstance(verdict, Refused) else ():
        draft = voice.seat.composer(voice.name, access.language).draft({"text": voice.text})
        mended = voice._replace(text=draft.mended(one.tags)["text"])
        if wanted in ("", mark(one.tags)) and len(signed_text(access, mended)) <= LONGEST_DRAFT:
            return _checked(access, mended, source)
    return _checked(access, voice, source)


def send(access: ChannelAccess, text: str, source: int | None, question: str, reply: int) -> Answer:
    """Play the draft of the private message `reply`, once however often it is asked."""
    request, earlier = mark(reply, text, question), source and hearing.known(access, source)
    if panels.has_played(access, request) or (earlier and earlier.ruled):
        return panels.turn(access, say("This has been played."))
    try:
        voice = voice_of(access, text)
        if access.session.read(voice.author, voice.text).post.has_moves:
            must_be_asked(access.session, voice.author, question)
        telling.catch_up(access)
        also = partial(hearing.remember, access, earlier) if earlier else None
        played = voice.seat.post(voice.text, voice.name, request, also=also)
    except (Conflict, Unavailable) as mistake:
        return check(access, text, source, mistake.message)
    except Mistake:
        return check(access, text, source)
    return (
        _refused(access, voice, source) if isinstance(played, Refused) else _played(access, voice)
    )


def _refused(access: ChannelAccess, voice: Voice, source: int | None) -> Answer:
    return _checked(access, voice, source, (say("Not played."),))


def _played(access: ChannelAccess, voice: Voice) -> Answer:
    """Only what the channel's own ruling doesn't tell the author."""
    session = access.session
    if session.system.blind:
        return panels.turn(access)
    narrator = voice.seat.narrator(access.language)
    block = narrator.ruling_block(len(session.log.pages) - 1) if session.hidden else None
    return Answer.saying(narrator.tell, [say("Played."), *(block.in_full if block else ())])


def move(
    access: ChannelAccess, typed: list[str], story: str, name: str | None, request: int
) -> Answer:
    """Play a command's moves, whose brackets may be left out. With no `name`, as the master."""
    session = access.session
    if name:
        session.poster(name)
    reader = None if name is None else reader_for(access)
    tags = [as_tags(session, reader, one) for one in typed if one.strip()]
    for tag in tags:
        if not tries_a_move(session.read(reader, tag)):
            unknown = say("“{text}” is not a move of this fight.", text=shorten(tag, 60))
            return _with_draft(
                access, Answer.saying(access.tell, [unknown]), " ".join([story, *tags])
            )
    if name is None and all(holder.fighter for holder in access.own):
        raise Forbidden(say("Only the master may do this."))
    heading = session.posters.master if name is None else name
    text = f"{heading}: " * bool(heading) + "\n\n".join(filter(None, [story, " ".join(tags)]))
    try:
        voice = voice_of(access, text)
    except Mistake:
        return check(access, text)
    played = voice.seat.post(voice.text, voice.name, str(request))
    return _refused(access, voice, None) if isinstance(played, Refused) else _played(access, voice)


def roll(access: ChannelAccess, dice: str, name: str, request: int) -> Answer:
    """A free roll, with the fight's own dice if the asker has a seat."""
    if not access.own:
        telling.announce(access, rolled(dice))
        return Answer.saying(access.tell, [say("Played.")])
    if name:
        access.session.poster(name)
    voice = voice_of(access, access.tell(FreeRoll(dice)), name)
    reading = access.session.read(voice.author, voice.text)
    if not reading.refusal and [type(move) for move in reading.post.moves] != [FreeRoll]:
        raise Mistake(say("“{text}” could be misread. Write it more plainly.", text=shorten(dice)))
    played = voice.seat.post(voice.text, voice.name, str(request))
    if isinstance(played, Refused):
        return Answer.saying(voice.seat.narrator(access.language).tell, [played.refusal.message])
    return Answer.saying(access.tell, [say("Played.")])


def referee(access: ChannelAccess, written: Written) -> Answer:
    """Play a message of the channel because its author asks."""
    if written.message < access.channel.begun:
        raise Mistake(say("That was written before this fight began."))
    if (earlier := hearing.known(access, written.message)) and earlier.ruled:
        return Answer.saying(access.tell, [say("This has been played.")])
    post = hearing.unplayed(access, written)
    if earlier and earlier.number is not None and not post.moves:
        return _notes(access, earlier.number)
    try:
        voice = hearing.open_voice(access, written)
    except InTheOpen as secret:
        return panels.turn(access, secret.message)
    telling.catch_up(access)
    played = voice.seat.post(voice.text, voice.name, also=partial(hearing.remember, access, post))
    if isinstance(played, Refused):
        hearing.keep(access, post)
        return _refused(access, voice, written.message)
    return _played(access, voice) if post.moves else _notes(access, played.number)


def explain(access: ChannelAccess, written: Written, mend: bool) -> Answer:
    """Why a message of the channel was not played, or not all of it. Nothing is played."""
    earlier = hearing.known(access, written.message)
    if earlier and earlier.number is not None:
        return _notes(access, earlier.number)
    try:
        voice = voice_of(access, written.text, written.signed)
    except Mistake:
        return check(access, written.text)
    return (_mended if mend else _checked)(access, voice, written.message)


def _notes(access: ChannelAccess, number: int) -> Answer:
    """On a post that has been played, as far as the asker may read them."""
    log = access.session.log
    post = log.pages[number].entry.post
    player = post.author and log.state.player(post.author)
    own = next((holder for holder in access.own if holder.fighter in (player, None)), None)
    narrator = access.seated(own).narrator(access.language)
    said = say("This has been played.") if post.moves else say("It holds no move, so it is story.")
    notes = blocks.note_lines(narrator.view.notes(number, post.notes))
    return Answer.saying(narrator.tell, [said, *notes])
