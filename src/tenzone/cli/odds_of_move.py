"""What `tenzone odds` prints of a move."""

from tenzone.cli.bar_chart import written
from tenzone.cli.console import UNUSABLE, Exit, print_json, warn
from tenzone.cli.fight_file import must_be_whole, refereed
from tenzone.lab.move_odds import of_text
from tenzone.telling.sentences import Teller
from tenzone.wording.message import Mistake


def show_move(
    file: str,
    move: str,
    who: str | None,
    against: str | None,
    json: bool,
    lang: str | None,
    tell: Teller,
) -> None:
    """Raises Exit."""
    with refereed(file, tell, lang) as (transcript, tell):
        must_be_whole(transcript, tell)
    bout = transcript.bout
    tell = Teller(tell.language, lambda: bout.vocabulary)
    try:
        found = of_text(bout, move, who, against)
    except Mistake as mistake:
        # It may quote moves, which only the fight's own vocabulary can spell.
        warn(tell(mistake.message))
        raise Exit(UNUSABLE) from None
    if json:
        print_json(found.as_json(tell))
    else:
        print("\n\n".join(written(section, tell) for section in found.sections()))
