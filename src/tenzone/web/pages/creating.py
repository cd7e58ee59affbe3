"""The ways to start a fight: an example, the forms, a file, or the last fight."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple, Self
from urllib.parse import quote

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.forms.labels import TIME_UNITS
from tenzone.reading import files, yaml_tree
from tenzone.reading.yaml_tree import Unreadable
from tenzone.record import export_file
from tenzone.referee import systems
from tenzone.referee.narrator import fault_text
from tenzone.referee.starter import example
from tenzone.table.links import well_formed
from tenzone.table.new_fight import NewFight
from tenzone.web.browser import Browser, Upload, Visitor, seat_mark
from tenzone.web.builder.draft import HeaderDraft
from tenzone.wording.message import Message, Mistake, say

router = APIRouter()


class DeadlineFields(NamedTuple):
    """The two fields of a form that give the time for each post."""

    amount: str
    unit: str
    units: dict[int, Message] = TIME_UNITS

    @classmethod
    def of(cls, minutes: int | None) -> Self:
        """In the largest unit that divides it."""
        unit = max(unit for unit in TIME_UNITS if (minutes or 60) % unit == 0)
        return cls(str(minutes // unit) if minutes else "", str(unit))

    @classmethod
    def typed(cls, browser: Browser) -> Self:
        return cls(browser.form.get("deadline", ""), browser.form.get("unit", cls.of(None).unit))


def minutes_given(browser: Browser) -> int | None:
    """Raises Mistake."""
    count, unit = browser.number("deadline"), browser.number("unit") or 1
    return None if count is None else count * unit


def _open(browser: Browser, new: NewFight) -> Response:
    token = browser.site.fights.create(new).token
    browser.remember(token)
    return browser.go(f"/t/{token}" + "/links" * (new.player is None or new.soloist is None))


@router.post("/example")
def from_example(browser: Visitor) -> Response:
    browser.admit_creation()
    rules, language = browser.form.get("rules", ""), browser.tell.language
    return _open(browser, NewFight.of(example(rules, language), language))


def _builder(
    browser: Browser, draft: HeaderDraft, status: int = 200, fault: object = None
) -> Response:
    """A next fight's forms carry the last one's link as `after`, and have their own draft."""
    after = given if well_formed(given := browser.form.get("after", "")) else ""
    return browser.page(
        "new.html",
        status,
        draft=draft.survey(),
        system=systems.load(draft.rules).name,
        form=browser.form,
        fault=fault,
        deadline=DeadlineFields.typed(browser),
        after=after,
        seat_mark=after and seat_mark(after),
        here=f"/t/{after}/next" if after else f"/new?rules={draft.rules}",
    )


@router.get("/new")
def blank_forms(browser: Visitor, rules: str = "duel") -> Response:
    return _builder(browser, HeaderDraft.example(rules, browser.tell.language))


@router.post("/new")
def from_forms(browser: Visitor) -> Response:
    draft = HeaderDraft.submitted(browser.form)
    if "edit" in browser.form:
        return _builder(
            browser, draft.edited(browser.form["edit"], next(iter(browser.uploads), None))
        )
    if table := browser.form.get("save"):
        return _saved(browser, draft, table)
    if (start := draft.opening()) is None:
        return _builder(browser, draft, 422)
    if draft.has_new_warnings:
        return _builder(browser, draft)
    try:
        new = NewFight.of(start, browser.tell.language)
        new.configure(draft.hidden, minutes_given(browser))
        if browser.form.get("seat") == "player":
            new.play_without_master(browser.form.get("player", "").strip())
        browser.admit_creation()
        return _open(browser, new)
    except Mistake as mistake:
        return _builder(browser, draft, 422, mistake.message)


def _saved(browser: Browser, draft: HeaderDraft, table: str) -> Response:
    if (data := draft.as_csv(table, browser.tell.language)) is None:
        return _builder(browser, draft, 422)
    name = quote(browser.tell(draft.tables[table].label) + ".csv")
    saving = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(data, media_type="text/csv", headers=saving)


@router.get("/import")
def file_form(browser: Visitor) -> Response:
    return _file_page(browser, "", [], 200)


def _file_page(
    browser: Browser, text: str, notes: Sequence[object], status: int = 422, anyway: object = None
) -> Response:
    """`anyway` labels a button that creates the fight in spite of the notes."""
    typed = {"text": text, "keep_going": "keep_going" in browser.form, "here": "/import"}
    return browser.page("import.html", status, None, notes=notes, anyway=anyway, **typed)


@router.post("/import")
def from_file(browser: Visitor) -> Response:
    browser.admit_creation()
    text, tell = browser.form.get("text", ""), browser.tell
    sheets = {upload.name.lower(): upload for upload in browser.uploads}

    def spreadsheet(name: str) -> bytes:
        """Only from among the uploads: a header never names a file of the server's."""
        if found := sheets.get(PureWindowsPath(name).name.lower()):
            return found.data
        raise yaml_tree.unreadable(say("choose this file too, together with the fight file"))

    try:
        chosen = _fight_among(browser.uploads)
        if export_file.looks_like_one(data := chosen.data if chosen else text.encode()):
            new, anyway = NewFight.from_export(data), say("Import it all the same")
            # A page can't fill in a file, and an export may be too long for the text box.
            again = [say("To import it all the same, choose the file again.")] * bool(chosen)
        elif (text := files.decode(data)).strip():
            new = NewFight.from_text(text, spreadsheet, tell.language, "keep_going" in browser.form)
            anyway, again = say("Create it as far as it was read"), []
        else:
            raise Mistake(say("Choose a fight file or an export. A spreadsheet goes in the forms."))
    except Unreadable as error:
        return _file_page(browser, text, [fault_text(fault, tell) for fault in error.faults])
    except Mistake as mistake:
        return _file_page(browser, text, [mistake.message])
    if (notes := new.notes(tell.language)) and "anyway" not in browser.form:
        return _file_page(browser, text, [*notes, *again], anyway=anyway)
    return _open(browser, new)


def _fight_among(uploads: Sequence[Upload]) -> Upload | None:
    spreadsheets = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
    others = [upload for upload in uploads if not upload.name.lower().endswith(spreadsheets)]
    return min(others, key=lambda upload: upload.name.lower().endswith(".txt"), default=None)


@router.get("/t/{token}/next")
def next_fight(browser: Visitor, token: str) -> Response:
    header, player, hidden, minutes = browser.run(lambda access: access.carried_over(rematch=False))
    deadline = DeadlineFields.of(minutes)
    browser.form = {"seat": "player", "player": player} if player else {}
    browser.form |= {"after": token, "deadline": deadline.amount, "unit": deadline.unit}
    return _builder(browser, HeaderDraft.of(header, hidden))


@router.post("/t/{token}/again")
def again(browser: Visitor) -> Response:
    last = browser.run(lambda access: access.carried_over(rematch=True))
    browser.admit_creation()
    return _open(browser, NewFight.rematch(last, browser.tell.language))
