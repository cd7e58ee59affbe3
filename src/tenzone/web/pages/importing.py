"""Starting a fight from a fight file or an export."""

from collections.abc import Sequence

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.reading import files
from tenzone.reading.files import LARGEST_FILE
from tenzone.reading.yaml_tree import Unreadable
from tenzone.record import export_file
from tenzone.referee.narrator import fault_text
from tenzone.referee.opening import files_among
from tenzone.table.new_fight import NewFight
from tenzone.table.uploads import main_file
from tenzone.web.browser import Browser, Visitor
from tenzone.web.guard import takes
from tenzone.web.pages.creating import open_fight
from tenzone.wording.message import Mistake, say

router = APIRouter()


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
@takes(LARGEST_FILE)
def from_file(browser: Visitor) -> Response:
    browser.admit_creation()
    text, tell = browser.form.get("text", ""), browser.tell
    named = files_among(dict(browser.uploads))
    try:
        chosen = main_file(browser.uploads, text)
        if export_file.looks_like_one(data := chosen.data if chosen else text.encode()):
            new, anyway = NewFight.from_export(data), say("Import it all the same")
            # A page can't fill in a file, and an export may be too long for the text box.
            again = [say("To import it all the same, choose the file again.")] * bool(chosen)
        elif (text := files.decode(data)).strip():
            new = NewFight.from_text(text, named, tell.language, "keep_going" in browser.form)
            anyway, again = say("Create it as far as it was read"), []
        else:
            raise Mistake(say("Choose a fight file or an export. A spreadsheet goes in the forms."))
    except Unreadable as error:
        return _file_page(browser, text, [fault_text(fault, tell) for fault in error.faults])
    except Mistake as mistake:
        return _file_page(browser, text, [mistake.message])
    if (notes := new.notes(tell.language)) and "anyway" not in browser.form:
        return _file_page(browser, text, [*notes, *again], anyway=anyway)
    return open_fight(browser, new)
