"""Brings the translation catalogues up to date with the source, and compiles them.

The compiled files are checked in, so that installing Tenzone needs no Babel.
"""

import io
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

SOURCE = Path(__file__).parent.parent / "src" / "tenzone"
METHODS = [("**.py", "python"), ("**/templates/**.html", "jinja2")]
OPTIONS = {"**/templates/**.html": {"silent": "false"}}
KEYWORDS = {"say": None, "say_in": ((1, "c"), 2), "say_count": (1, 2)}

# Babel's own rules have a third form, for exact millions, and an entry with two would then fall
# back to English. Neither language needs it next to a figure.
PLURALS = {"it": "nplurals=2; plural=(n != 1);", "fr": "nplurals=2; plural=(n > 1);"}

# A fixed date keeps the files from changing when their messages don't.
DATE = datetime(2026, 1, 1, tzinfo=UTC)


def path(language: str, suffix: str) -> Path:
    return SOURCE / "telling" / "locales" / language / "LC_MESSAGES" / f"tenzone.{suffix}"


def read(language: str) -> Catalog:
    with path(language, "po").open("rb") as file:
        return pofile.read_po(file)


@cache
def _extracted() -> list[tuple]:
    return [*extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS)]


def updated(language: str) -> Catalog:
    """The source's messages, each with its translation so far."""
    known = read(language) if path(language, "po").exists() else Catalog()
    catalogue = Catalog(
        locale=language,
        project="Tenzone",
        version="",
        header_comment="# Tenzone's messages. The translations are model-written.",
        creation_date=DATE,
        revision_date=DATE,
        last_translator="The Tenzone authors",
        language_team="none",
        msgid_bugs_address="none",
        fuzzy=False,
    )
    catalogue.mime_headers = [("Plural-Forms", PLURALS[language])]
    for file, _, ids, _, context in _extracted():
        old = known.get(ids, context)
        blank = ("", "") if isinstance(ids, tuple) else ""
        catalogue.add(
            ids, old.string if old else blank, [(Path(file).as_posix(), None)], context=context
        )
    return catalogue


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    mofile.write_mo(buffer, catalogue)
    return buffer.getvalue()


def main() -> None:
    for language in PLURALS:
        catalogue = updated(language)
        path(language, "po").parent.mkdir(parents=True, exist_ok=True)
        with path(language, "po").open("wb") as file:
            pofile.write_po(file, catalogue, width=100)
        path(language, "mo").write_bytes(compiled(read(language)))
        missing = [m for m in catalogue if m.id and not (all(m.string) and m.string)]
        print(f"{language}: {len(catalogue)} messages, {len(missing)} to translate")


if __name__ == "__main__":
    main()
