"""Styles, scripts and pictures. Their address changes with them, so a browser never asks twice."""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent / "static"


def address_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return f"/static/{digest.hexdigest()[:12]}"


STATIC = address_of(FOLDER)
