"""Templates. A message, word, move or roll may be put in one as it is, and is translated there."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.web.static_files import STATIC
from tenzone.wording.message import say, say_count, say_in


@pass_context
def _told(context: Context, value: Any) -> Any:
    if type(value) is str:
        return harmless(value)
    if isinstance(value, str | int):
        return value
    return harmless(context["tell"](value))


TEMPLATES = Environment(
    loader=PackageLoader("tenzone.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=_told,
    auto_reload=False,
)
TEMPLATES.globals.update(say=say, say_count=say_count, say_in=say_in, static=STATIC)


def render(template: str, tell: Translator, **values: object) -> str:
    return TEMPLATES.get_template(template).render(tell=tell, **values)
