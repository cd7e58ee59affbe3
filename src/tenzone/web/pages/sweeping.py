"""Sweeping one value of a fight or of an example: the form, the chart and the spreadsheet."""

from collections.abc import Callable
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends
from starlette.responses import Response

from tenzone.lab import jobs, sweep_files
from tenzone.lab.position import Position
from tenzone.lab.sweep_values import MOST_TRIED, sweepable
from tenzone.referee import systems
from tenzone.referee.starter import example
from tenzone.telling.chart import shares_chart
from tenzone.telling.sentences import Translator
from tenzone.web.browser import Browser, Visitor
from tenzone.web.errors import status_of
from tenzone.wording.message import Mistake, say

router = APIRouter()


class _Typed(NamedTuple):
    value: str
    first: str
    last: str
    step: str
    csv: bool


def _typed(
    value: str = "", first: str = "", last: str = "", step: str = "", csv: bool = False
) -> _Typed:
    return _Typed(value, first, last, step, csv)


Typed = Annotated[_Typed, Depends(_typed)]


@router.get("/lab/sweep/{rules}")
def of_example(browser: Visitor, rules: str, typed: Typed) -> Response:
    system, language = systems.find(rules), browser.tell.language
    start = Position(example(system.name.name, language).state)
    tell = Translator(language, lambda: system.vocabulary(start.state))

    def page(status: int, values: dict[str, object]) -> Response:
        return browser.page("example_sweep.html", status, tell, system=system, **values)

    return _swept(browser, start, typed, tell, page)


@router.get("/t/{token}/lab/sweep")
def of_fight(browser: Visitor, typed: Typed) -> Response:
    """The fight is unlocked while the worker computes, so posts go on meanwhile."""
    start, tell = browser.run(
        lambda access: (access.position(from_start=True), access.narrator(browser.language).tell)
    )

    def page(status: int, values: dict[str, object]) -> Response:
        return browser.run(
            lambda access: browser.table_page("sweep.html", access, status, **values)
        )

    return _swept(browser, start, typed, tell, page)


def _swept(
    browser: Browser,
    start: Position,
    typed: _Typed,
    tell: Translator,
    page: Callable[[int, dict[str, object]], Response],
) -> Response:
    offered, path = sweepable(start), browser.request.url.path
    query = urlencode({name: text for name, text in typed._asdict().items() if text})
    shown: dict[str, object] = {"offered": offered.values(), "typed": typed, "action": path}
    shown |= {"here": f"{path}?{query}", "most": MOST_TRIED, "seconds": jobs.SWEEP_SECONDS}
    if not typed.value:
        return page(200, shown | {"fault": None, "results": None})
    try:
        if (value := offered.get(typed.value)) is None:
            raise Mistake(say("Choose one of this fight's values."))
        axis = value.axis(typed.first, typed.last, typed.step)
        results = browser.site.lab.run(jobs.swept, start, axis, value.label)
    except Mistake as mistake:
        return page(status_of(mistake)[0], shown | {"fault": mistake.message, "results": None})
    if typed.csv:
        named = axis._replace(name=tell(value.label))
        data = sweep_files.as_csv([named], results, decimal_comma=tell.language != "en")
        saved_as = {"Content-Disposition": 'attachment; filename="tenzone-lab.csv"'}
        return Response(data, media_type="text/csv", headers=saved_as)
    series = sweep_files.series(results)
    chart = shares_chart(axis.values, [shares for _, shares in series])
    shown |= {"value": value, "series": series, "chart": chart}
    return page(200, shown | {"fault": None, "results": results})
