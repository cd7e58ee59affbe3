"""The registry of rule systems: Tenzone's own, and those that installed packages add.

A package names its `System` class under the entry-point group `tenzone.systems`.
"""

from contextlib import suppress
from functools import cache
from importlib import import_module

from tenzone.core import parsers
from tenzone.core.system import AnySystem, System
from tenzone.rules import BUILT_IN
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import Glossary, Word, shorten

GROUP = "tenzone.systems"


class NotInstalled(Mistake):
    def __init__(self, rules: str, package: str) -> None:
        super().__init__(
            say(
                "This fight needs the rules “{rules}”, which are not installed here. Install "
                "{package} beside Tenzone. Nothing has been changed.",
                rules=shorten(rules),
                package=shorten(package, 100),
            )
        )


@cache
def plug_ins() -> dict[str, AnySystem]:
    """By name. One that can't be loaded is logged and left out, so that the others still work."""
    import logging
    from importlib.metadata import entry_points

    found: dict[str, AnySystem] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        try:
            system = entry.load()()
            if not isinstance(system, System):
                raise TypeError(f"{entry.value} is no System")
            taken = Glossary(*BUILT_IN.words, *(other.name for other in found.values()))
            if any(map(taken.find, system.name.spellings)):
                raise ValueError(f"other rules are called {system.name.name} already")
            system.package = (
                f"{entry.dist.name}=={entry.dist.version}" if entry.dist else entry.name
            )
            found[system.name.name] = system
        except Exception as error:
            logging.getLogger("tenzone").error("Can't load the rules %s: %r", entry.name, error)
    return found


def names() -> list[Word]:
    return [*BUILT_IN.words, *(system.name for system in plug_ins().values())]


def every() -> list[AnySystem]:
    return [load(word.name) for word in names()]


def load(name: str) -> AnySystem:
    """By its English name. Raises KeyError."""
    with suppress(KeyError):
        return _built_in(BUILT_IN[name].name)
    return plug_ins()[name]


@cache
def _built_in(name: str) -> AnySystem:
    system: AnySystem = import_module(f"tenzone.rules.{name}").SYSTEM
    return system


def find(raw: object) -> AnySystem:
    """By its name as someone typed it, in any language. Raises Mistake."""
    if found := BUILT_IN.find(parsers.text(raw)):
        return load(found.name)
    try:
        return load(parsers.choice(*names())(raw))
    except Mistake as mistake:
        if Glossary(*names()).nearest(parsers.text(raw)):
            raise
        advice = say(
            "{cause}. Other rules come in a plug-in, which has to be installed beside Tenzone",
            cause=mistake.message,
        )
        raise Mistake(advice) from None
