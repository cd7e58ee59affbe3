"""A community's rule book and bestiary."""

from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from tenzone.reading.files import LARGEST_FILE
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.book import version
from tenzone.table.community.book_editing import BookEditor
from tenzone.table.community.book_reading import BESTIARY, BookReader
from tenzone.web.api.bodies import Language, Text, _Body, _described, large
from tenzone.web.api.community.calling import Caller, community_router
from tenzone.web.api.description import WITH_BODY, as_member
from tenzone.web.api.wire import from_base64, json_body
from tenzone.web.guard import takes

router = community_router()
_READING, _CHANGING = as_member(403, 404, 422), as_member(403, 404, 409, *WITH_BODY)
_YAML = "application/yaml"


class SettingsChange(_Body):
    settings: dict[Text, Any]
    """All of them: one that is left out goes back to its default."""
    version: Text


class NewBookRow(_Body):
    chapter: Text
    name: Text
    row: dict[Text, Any]
    """As a header gives it."""


class BookRowChange(NewBookRow):
    version: Text
    new_name: Text | None = None


class BookUpload(_Body):
    file: Text
    """Its name. A rule book's ends in .yaml, .yml or .fight."""
    content: Text
    """In base64. The file holds at most 50 MB."""
    chapter: Text = ""
    """Where a spreadsheet's rows go."""


_UPLOAD = {"application/json": {"schema": BookUpload.model_json_schema()}}


class BestiaryMove(_Body):
    name: Text


@_described
@dataclass
class BookResult:
    rules: str
    settings: dict[str, Any]
    """The header's keys that are not tables, such as `options`."""
    words: list[str]
    version: str
    """Of the settings."""
    chapters: dict[str, int]
    """How many rows each table has. For staff, `bestiary` is among them."""
    could_be_creatures: list[str] | None
    """For staff: the living characters with no player and no fights."""


@_described
@dataclass
class BookRowResult:
    """A player gets only the names of a creature that can be summoned."""

    chapter: str
    name: str
    title: str
    words: list[str] | None
    row: dict[str, Any] | None
    version: str | None


@dataclass
class BookRowPage:
    rows: list[BookRowResult]
    total: int
    page: int
    pages: int


@dataclass
class BookUploadResult:
    added: int
    updated: int


def _reader(access: MemberAccess, lang: str | None = None) -> BookReader:
    return BookReader(access, lang or access.community.language)


@router.get("/book", **_READING)
def read_book(access: Caller, lang: Language | None = None) -> BookResult:
    """Its settings, and the names of its tables."""
    reader = _reader(access, lang)
    book, chapters = reader.edition.book, [*reader.chapters, *[BESTIARY] * access.is_staff]
    return BookResult(
        book.rules,
        reader.settings,
        reader.settings_in_words(),
        version(book.settings),
        {chapter: reader.count(chapter) for chapter in chapters},
        reader.unplayed() if access.is_staff else None,
    )


@router.put("/book/settings", **_CHANGING)
def change_book_settings(access: Caller, body: SettingsChange) -> BookResult:
    """For staff."""
    BookEditor(access).configure(body.settings, body.version)
    return read_book(access)


@router.get("/book/rows", **_READING)
def list_book_rows(
    access: Caller, chapter: str = "", search: str = "", page: int = 1, lang: Language | None = None
) -> BookRowPage:
    """Without a `chapter`, those of all but the bestiary."""
    rows, *counts = _reader(access, lang).find(chapter, search, page)
    return BookRowPage([BookRowResult(*row) for row in rows], *counts)


@router.post("/book/rows", status_code=201, **_CHANGING)
def add_book_row(access: Caller, body: NewBookRow) -> BookRowResult:
    """For staff."""
    name = BookEditor(access).save(body.chapter, body.name, body.row)
    return BookRowResult(*_reader(access).row(body.chapter, name))


@router.put("/book/rows", **_CHANGING)
def change_book_row(access: Caller, body: BookRowChange) -> BookRowResult:
    """For staff. It replaces the whole row, which must still have this `version`."""
    wanted = body.name if body.new_name is None else body.new_name
    name = BookEditor(access).save(body.chapter, wanted, body.row, body.name, body.version)
    return BookRowResult(*_reader(access).row(body.chapter, name))


@router.delete("/book/rows", status_code=204, **as_member(403, 404, 409, 422))
def remove_book_row(access: Caller, chapter: str, name: str, version: str) -> None:
    """For staff. A row that something names is refused."""
    BookEditor(access).remove(chapter, name, version)


@router.get(
    "/book/file",
    response_class=Response,
    **as_member(403, 404, 422, content={_YAML: {"schema": {"type": "object"}}}),
)
def download_book(access: Caller) -> Response:
    """For staff: a rule book file, with the bestiary and the approved characters."""
    return Response(_reader(access).file(), media_type=_YAML)


@router.post("/book/file", **as_member(403, 404, 409, *WITH_BODY, body=_UPLOAD))
@takes(LARGEST_FILE, in_base64=True)
async def load_book_rows(request: Request, access: Caller) -> BookUploadResult:
    """For staff. It adds or updates all the rows of a spreadsheet or a rule book file, or none."""
    # The body may be large, so it is read only once its sender has been let in.
    access.must_be_staff()
    return await run_in_threadpool(_loaded, access, await json_body(request))


def _loaded(access: MemberAccess, data: bytes) -> BookUploadResult:
    body = large(data, BookUpload, "content")
    (file,) = from_base64(body.content)
    return BookUploadResult(*BookEditor(access).load(body.file, file, body.chapter))


@router.post("/book/to-bestiary", status_code=204, **_CHANGING)
def make_creature_of(access: Caller, body: BestiaryMove) -> None:
    """For staff. The character must be among the book's `could_be_creatures`."""
    BookEditor(access).make_creature(body.name)


@router.post("/book/to-characters", status_code=204, **_CHANGING)
def make_character_of(access: Caller, body: BestiaryMove) -> None:
    """For staff. A creature of the bestiary becomes a character with no player."""
    BookEditor(access).make_character(body.name)
