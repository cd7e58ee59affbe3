"""Files that somebody has sent together."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PureWindowsPath
from typing import NamedTuple

from tenzone.reading import files
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee import book_file


class Upload(NamedTuple):
    name: str
    data: bytes


def main_file(uploads: Sequence[Upload], pasted: str = "") -> Upload | None:
    """The one that names the others. None if the `pasted` text names them all."""
    spreadsheets = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
    others = [upload for upload in uploads if not upload.name.lower().endswith(spreadsheets)]
    others.sort(key=lambda upload: upload.name.lower().endswith((".txt", ".yaml", ".yml")))
    for text in chain([pasted], map(_text_of, others[:3] if len(others) > 1 else ())):
        if others and (book := book_file.named_in(text)):
            name = PureWindowsPath(book).name.lower()
            return next((upload for upload in others if upload.name.lower() != name), None)
    return next(iter(others), None)


def _text_of(upload: Upload) -> str:
    try:
        return files.decode(upload.data)
    except Unreadable:
        return ""
