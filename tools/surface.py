"""What the manual promises to keep, one fact a line. `make surface` adds to the snapshot."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec
from click import Context

import tenzone
from tenzone.cli.app import TENZONE, run
from tenzone.cli.commands import Command, Group
from tenzone.core import codec
from tenzone.core.events import Event
from tenzone.core.model import Model
from tenzone.core.move import Move
from tenzone.core.moves import SHARED
from tenzone.core.state import Fighter, State
from tenzone.core.step import Step
from tenzone.record import chain, export_file
from tenzone.referee import seeds, systems
from tenzone.rules import BUILT_IN
from tenzone.store.database import Database
from tenzone.table.fights import Fights
from tenzone.web import app as web
from tenzone.web.site import Hosting
from tenzone.wording.words import Word

ROOT = Path(__file__).parent.parent
SNAPSHOT = ROOT / "tests" / "public"
RULES = [word.name for word in BUILT_IN.words]


def _type(hint: object) -> str:
    """Without module paths, which are free to change."""
    text = hint.__name__ if type(hint) in (type, type(msgspec.Struct)) else str(hint)
    text = re.sub(r"(?:\w+\.)+(?=\w)", "", text)
    text = re.sub(r"^Optional\[(.*)\]$", r"\1 | None", text)
    return re.sub(r"ForwardRef\('(\w+)'[^)]*\)|~", lambda found: found[1] or "", text)


def python() -> Iterator[str]:
    for name in tenzone.__all__:
        kind = getattr(tenzone, name)
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-1])
        if dataclasses.is_dataclass(kind):
            yield from (
                f"{name}.{key}: {_type(hint)}" for key, hint in kind.__annotations__.items()
            )
            continue
        for key, member in vars(kind).items():
            if key == "__init__" or not key.startswith("_"):
                yield from _signature(f"{name}.{key}", getattr(member, "fget", member))


def _signature(name: str, function: Any) -> Iterator[str]:
    signature = inspect.signature(function)
    given = list(signature.parameters.values())[1:]
    needed = ", ".join(p.name for p in given if p.default is p.empty)
    yield f"{name}({needed}) -> {_type(signature.return_annotation)}"
    for place, p in enumerate(given, 1):
        where = "by name" if p.kind is p.KEYWORD_ONLY else f"at {place}"
        default = "" if p.default is p.empty else f" = {p.default!r}"
        yield f"{name} takes {p.name} {where}: {_type(p.annotation)}{default}"


def commands() -> Iterator[str]:
    return _commands(TENZONE, "tenzone")


def _commands(command: Command, name: str) -> Iterator[str]:
    if isinstance(command, Group):
        yield from (f"{name} {flag}" for flag in ("--help", "-h", "--version"))
        for word in command.members:
            yield from _commands(command.get_command(Context(command), word), f"{name} {word}")
        return
    yield f"{name} needs {sum(argument.required for argument in command.arguments)}"
    for argument in command.arguments:
        yield f"{name} ARGUMENT VALUE" + "..." * (argument.nargs < 0)
    for flag, option in command.options.items():
        usage = " VALUE" + "..." * option.multiple if option.takes else ""
        if option.takes and isinstance(option.default, str | int):
            usage += f" = {option.default}"
        if flag != "--version":
            yield from (f"{name} {given}{usage}" for given in (flag, option.envvar) if given)


def answers() -> Iterator[str]:
    """The keys of each command's JSON. A fighter's name or a total is written as `*`."""
    frozen = ROOT / "tests" / "formats" / "1"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for rules in RULES:
            yield from _keys(f"referee {rules}", "referee", frozen / f"{rules}.fight")
        small = "{weapon: d4, armour: d4, skill: d4, life: 3, breath: 3, fate: 0"
        armed = "{strength: 4, dexterity: 4, stamina: 3}"
        ninja = "{strength: d6, vigor: d6}"
        for rules, first, second in [
            ("duel", small + "}", small + ", ai: brute}"),
            ("reaction", armed, armed),
            ("wounds", ninja, ninja),
        ]:
            header = f"---\nrules: {rules}\nfighters: {{Ada: {first}, Bo: {second}}}\n---\n"
            Path(f"{rules}.fight").write_text(header)
        Path("refused.fight").write_text(header + "Bo: <attack>")
        few = ("wounds.fight", "-n", 1, "--cores", 1)
        yield from _keys("referee refused", "referee", "refused.fight")
        yield from _keys("roll", "roll", "d6")
        yield from _keys("odds", "odds", "d2", "--against", "d2")
        yield from _keys("odds reaction", "odds", "reaction.fight", "<strike torso>")
        yield from _keys("odds wounds", "odds", "wounds.fight", "<attack>")
        yield from _keys("simulate", "simulate", *few)
        yield from _keys("simulate --vary", "simulate", *few, "--vary", "Ada.armour=1")
        yield from _keys("solve", "solve", "duel.fight")
        yield from _keys("verify", "verify", frozen / "duel.json")
        yield from _keys("import", "import", frozen / "duel.json", "--db", "db")
        yield from _keys("host list", "host", "list", "--db", "db")


def _keys(label: str, *arguments: object) -> Iterator[str]:
    def paths(value: object, path: str) -> Iterator[str]:
        yield path
        for item in value if isinstance(value, list) else ():
            yield from paths(item, f"{path}[]")
        for key, item in value.items() if isinstance(value, dict) else ():
            yield from paths(item, f"{path}.{key if re.fullmatch('[a-z_]+', key) else '*'}")

    with (
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()),
    ):
        run([*map(str, arguments), "--json", "--lang", "en"])
    yield from paths(json.loads(out.getvalue()), f"{label}: ")


def description() -> dict[str, Any]:
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Database(f"{folder}/db")) as db,
    ):
        return web.create_app(Fights(db), Hosting()).openapi()


def routes() -> Iterator[str]:
    """The pages that a link can lead to, and the API. Forms and live updates are a page's own."""
    for pages in web.PAGES:
        for route in pages.router.routes:
            if "GET" in route.methods and not route.path.endswith("/stream"):
                yield f"GET {route.path}"
    yield from api(description())


def api(described: dict[str, Any]) -> Iterator[str]:
    schemas = described["components"]["schemas"]
    for address, methods in described["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {address}"
            yield from _facts({**operation, "responses": {}}, route, schemas)
            for status, response in operation["responses"].items():
                yield f"{route} {status}"
                label = "an error" if status >= "400" else f"{route} {status}"
                yield from _facts(response, label, schemas)


def _facts(node: Any, path: str, schemas: dict[str, Any]) -> Iterator[str]:
    """Prose, examples and the names of schemas may change.

    What a request needs is one fact, since needing more breaks a caller.
    """
    if not isinstance(node, dict):
        yield f"{path} = {json.dumps(node)}"
        return
    if node.get("additionalProperties") is False:
        yield f"{path} needs {sorted(node.get('required', []))}"
    if "parameters" in node:
        yield f"{path} needs {sorted(p['name'] for p in node['parameters'] if p.get('required'))}"
    for key, value in node.items():
        if key == "$ref":
            yield from _facts(schemas[value.rpartition("/")[2]], path, schemas)
        elif key == "properties":
            for name, schema in value.items():
                yield from _facts(schema, f"{path} .{name}", schemas)
        elif key not in _PROSE and (key, value) != ("minLength", 0):
            for item in value if isinstance(value, list) else [value]:
                step = item["name"] if key == "parameters" else "" if key in _WRAPPERS else key
                yield from _facts(item, f"{path} {step}".strip(), schemas)


_PROSE = {"description", "summary", "title", "examples", "name"}
_WRAPPERS = {"content", "schema", "anyOf"}


def words() -> Iterator[str]:
    """What a fight file may hold: each spelling of a tag's words, and of a header's keys."""
    for rules in ("all", *RULES):
        for move in SHARED if rules == "all" else systems.load(rules).moves:
            head = move.form.head
            tag = head.name if isinstance(head, Word) else "NAME"
            for word in _words_in(move.form):
                yield from (f"{rules} <{tag}> {said}" for said in word.spellings)
    for rules in RULES:
        for model in _models(systems.load(rules).header):
            for mark in model.marks().values():
                yield from (f"{rules} {mark.word.name}: {said}" for said in mark.word.spellings)


def _words_in(part: object) -> Iterator[Word]:
    if isinstance(part, Word):
        yield part
    elif isinstance(part, msgspec.Struct | tuple):
        for inner in part if isinstance(part, tuple) else msgspec.structs.astuple(part):
            yield from _words_in(inner)


def _models(hint: object) -> Iterator[type[Model]]:
    """The models that a type names, with those of their fields and spreadsheets."""
    inner = list(get_args(hint))
    if isinstance(hint, type) and issubclass(hint, Model):
        yield hint
        inner += [field.annotation for field in hint.model_fields.values()]
        inner += [row for rows in getattr(hint, "spreadsheets", {}).values() for row in rows]
    for part in inner:
        yield from _models(part)


def stored() -> Iterator[str]:
    """A class's name, fields and defaults are all in the stored data, which leaves defaults out."""
    outer = (export_file.Export, chain.Prose, chain.Play, seeds.Secrets)
    for rules in RULES:
        waiting, seen = [Event, Move, Step, State, Fighter, *outer], set()
        while waiting:
            hint = waiting.pop()
            waiting += getattr(hint, "__args__", ())
            if hint in seen or not (isinstance(hint, type) and issubclass(hint, msgspec.Struct)):
                continue
            for kind in codec.kinds_of(hint, systems.load(rules)).values():
                seen |= {hint, kind}
                waiting += codec.fields_of(kind).values()
                yield from _fields(rules if ".rules." in kind.__module__ else "all", kind)


def _fields(owner: str, kind: type[msgspec.Struct]) -> Iterator[str]:
    names, defaults = kind.__struct_fields__, kind.__struct_defaults__
    usual = dict(zip(reversed(names), reversed(defaults), strict=False))
    needed = [name for name in names if usual.get(name, msgspec.NODEFAULT) is msgspec.NODEFAULT]
    yield f"{owner} {kind.__name__}({', '.join(needed)})"
    for name, hint in codec.fields_of(kind).items():
        default = usual.get(name)
        default = default.factory() if hasattr(default, "factory") else default
        rest = "" if name in needed else f" = {codec.encode(default).decode()}"
        yield f"{owner} {kind.__name__}.{name}: {_type(hint)}{rest}"


PARTS = {part.__name__: part for part in (python, commands, answers, routes, words, stored)}


def promised(part: str) -> set[str]:
    path = SNAPSHOT / f"{part}.txt"
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


if __name__ == "__main__":
    for part, facts in PARTS.items():
        lines = sorted(promised(part) | set(facts()))
        (SNAPSHOT / f"{part}.txt").write_text("\n".join(lines) + "\n", "utf-8")
    (ROOT / "docs" / "openapi.json").write_text(json.dumps(description(), indent=1) + "\n")
