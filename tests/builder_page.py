"""The builder's fields, scraped as a browser would send them."""

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from tenzone.telling.sentences import Translator
from tenzone.web.builder.draft import HeaderDraft
from tenzone.web.rendering import TEMPLATES

PAGE = TEMPLATES.from_string(
    '{% import "builder.html" as b with context %}{{ (b.builder if whole else b.addition)(it) }}'
)
SENT = "select, textarea, input:not([type=file], [type=checkbox]:not([checked]))"


class Page:
    def __init__(self, it=None, language="en", html=None):
        if isinstance(it, HeaderDraft):
            it.survey()
        self.html = html or PAGE.render(
            it=it, whole=isinstance(it, HeaderDraft), tell=Translator(language)
        )
        self._find = LexborHTMLParser(self.html).css

    @cached_property
    def values(self):
        return {field.attrs["name"]: _value(field) for field in self._find(SENT)}

    @cached_property
    def buttons(self):
        """Each action, with the id that its answer scrolls to."""
        found = self._find("button[name=edit]")
        return {button.attrs["value"]: button.attrs["formaction"][1:] for button in found}

    @property
    def links(self):
        return [link.attrs["href"][1:] for link in self._find("a")]

    @property
    def ids(self):
        return self._ids("[id]")

    @property
    def invalid(self):
        return set(self._ids("[aria-invalid]"))

    @property
    def folded(self):
        return set(self._ids("details:not([open]) [id]"))

    def _ids(self, selector):
        return [element.attrs["id"] for element in self._find(selector)]


def _value(field):
    if field.tag == "textarea":
        return field.text().replace("\n", "\r\n")
    if field.tag == "select":
        chosen = field.css("option[selected]")
        return _value(chosen[-1]) if chosen else ""
    return field.attrs.get("value") or ""
