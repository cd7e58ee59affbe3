"""Characters and the standings."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from tenzone.table.community import book
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.character_views import CharacterViews
from tenzone.table.community.characters import LONGEST_REASON, Characters
from tenzone.web.api.bodies import _Body
from tenzone.web.api.community.calling import Caller, community_router
from tenzone.web.api.description import WITH_BODY, as_member
from tenzone.wording import languages

router = community_router()
_Short = Annotated[str, Field(max_length=200)]
_READING, _CHANGING = as_member(404, 422), as_member(403, 404, 409, *WITH_BODY)


class NewCharacter(_Body):
    name: _Short
    sheet: dict[str, Any]
    request: _Short = ""


class CharacterEdit(_Body):
    name: _Short
    sheet: dict[str, Any]
    revision: int


class ProposalAnswer(_Body):
    version: _Short
    approved: bool
    reason: Annotated[str, Field(max_length=LONGEST_REASON)] = ""


class CharacterPlayer(_Body):
    player: _Short | None


class CharacterLife(_Body):
    dead: bool


@dataclass
class CharacterSummary:
    id: str
    name: str
    player: str | None
    player_name: str | None
    approved: bool
    waiting: bool
    dead: bool
    won: int
    lost: int
    drawn: int
    experience: int | None


@dataclass
class CharacterPage:
    characters: list[CharacterSummary]
    has_more: bool


@dataclass
class RankedCharacter(CharacterSummary):
    rank: int


@dataclass
class CharacterProposal:
    name: str
    sheet: dict[str, Any]
    changes: list[str]
    version: str | None
    reason: str | None


@dataclass
class HistoryLine:
    at: int
    kind: str
    by: str | None
    fight: str | None
    changes: list[str]


@dataclass
class CharacterDetail:
    id: str
    name: str
    player: str | None
    sheet: dict[str, Any] | None
    dead: bool
    won: int
    lost: int
    drawn: int
    revision: int
    hidden: bool
    proposal: CharacterProposal | None
    fights: dict[str, str]
    history: list[HistoryLine]
    has_more: bool


def _detail(access: MemberAccess, character: str, page: int = 1, lang: str = "") -> CharacterDetail:
    found = CharacterViews(access).one(character, page)
    tell = book.translator(access, languages.known(lang[:20]) or access.community.language)
    own, request = found.character._asdict(), found.request
    del own["community"], own["proposal"]
    return CharacterDetail(
        **own,
        hidden=found.hidden,
        proposal=request
        and CharacterProposal(
            request.name,
            request.sheet,
            [*map(tell, request.changes)],
            request.version,
            request.reason,
        ),
        fights={fight: past.title for fight, past in found.fights.items()},
        history=[
            HistoryLine(h.at, h.kind, h.by, h.fight, [*map(tell, h.changes)]) for h in found.history
        ],
        has_more=found.has_more,
    )


@router.get("/standings", **_READING)
def read_standings(access: Caller) -> list[RankedCharacter]:
    """By most wins, then fewest losses, then most draws. A hidden `experience` is null."""
    return [RankedCharacter(*line, rank) for rank, line in CharacterViews(access).standings()]


@router.get("/characters", **_READING)
def list_characters(access: Caller, search: str = "", page: int = 1) -> CharacterPage:
    """Those that wait for approval come first, then the caller's."""
    lines, has_more = CharacterViews(access).listed(search, page)
    return CharacterPage([CharacterSummary(*line) for line in lines], has_more)


@router.post("/characters", status_code=201, **_CHANGING)
def make_character(access: Caller, body: NewCharacter) -> CharacterDetail:
    """A player's waits for approval. The same `request` makes only one."""
    return _detail(access, Characters(access).make(body.name, body.sheet, body.request))


@router.get("/characters/{character}", **_READING)
def read_character(
    access: Caller, character: str, page: int = 1, lang: str = ""
) -> CharacterDetail:
    """With a page of its history, the latest first."""
    return _detail(access, character, page, lang)


@router.put("/characters/{character}", **_CHANGING)
def change_character(access: Caller, character: str, body: CharacterEdit) -> CharacterDetail:
    """Only what differs from the character at `revision` changes. A player's is a proposal."""
    Characters(access).change(character, body.revision, body.name, body.sheet)
    return _detail(access, character)


@router.delete("/characters/{character}", status_code=204, **as_member(403, 404, 422))
def delete_character(access: Caller, character: str) -> None:
    """For staff, or for its player if it was never approved."""
    Characters(access).delete(character)


@router.post("/characters/{character}/answer", **_CHANGING)
def answer_proposal(access: Caller, character: str, body: ProposalAnswer) -> CharacterDetail:
    """For staff. It is refused with 409 if the proposal no longer has this `version`."""
    if body.approved:
        Characters(access).approve(character, body.version)
    else:
        Characters(access).turn_down(character, body.version, body.reason)
    return _detail(access, character)


@router.delete("/characters/{character}/proposal", **as_member(403, 404, 422))
def withdraw_proposal(access: Caller, character: str) -> CharacterDetail:
    """For its player."""
    Characters(access).withdraw(character)
    return _detail(access, character)


@router.put("/characters/{character}/player", **_CHANGING)
def give_character(access: Caller, character: str, body: CharacterPlayer) -> CharacterDetail:
    """For staff. `player` is a member's id, or null to make it the staff's."""
    Characters(access).give(character, body.player)
    return _detail(access, character)


@router.put("/characters/{character}/dead", **_CHANGING)
def mark_character(access: Caller, character: str, body: CharacterLife) -> CharacterDetail:
    """For staff."""
    Characters(access).mark(character, body.dead)
    return _detail(access, character)
