"""What a seat can take away: the export, and one ruling as markup."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from starlette.responses import PlainTextResponse, Response

from tenzone.record import export_file
from tenzone.table.actors import Link
from tenzone.table.seat_access import SeatAccess
from tenzone.telling.formats import FORMATS
from tenzone.web.browser import Visitor, seated
from tenzone.web.errors import log_damage
from tenzone.web.site import Site

router = APIRouter()
Format = Annotated[Literal["text", "bbcode", "markdown"], Query(alias="format")]


def download(site: Site, token: str) -> Response:
    """The seat's export. The sound part of a damaged fight goes under a name that says so."""
    name, file, damage = site.fights.export(Link(token))
    if damage:
        log_damage(damage)
        name += "-sound-part"
    saved_as = {"Content-Disposition": f'attachment; filename="tenzone-{name}.json"'}
    return Response(export_file.written(file), media_type="application/json", headers=saved_as)


@router.get("/t/{token}/export")
def export(browser: Visitor) -> Response:
    return download(browser.site, browser.token)


@router.get("/t/{token}/posts/{number}")
@seated
def ruling(browser: Visitor, access: SeatAccess, number: int, markup: Format = "text") -> Response:
    """Where a copy button leads without JavaScript."""
    return PlainTextResponse(access.view(browser.language).ruling_to_copy(number, FORMATS[markup]))
