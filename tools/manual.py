"""Runs the commands that the manual shows, and rewrites their output. See `make manual`."""

import contextlib
import io
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from tenzone.cli.app import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def fenced(kind: str) -> re.Pattern[str]:
    return re.compile(rf"^```{kind}\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page: Path, kind: str) -> list[str]:
    return fenced(kind).findall(page.read_text("utf-8"))


def shell_lines(page: Path) -> list[str]:
    """The commands of a page's `sh` blocks, without their comments."""
    text = "".join(blocks(page, "sh")).replace("\\\n", "")
    return [re.sub(r"\s+# .*", "", line) for line in text.splitlines()]


def split(block: str) -> tuple[str, str]:
    """A console block's command, and what it prints."""
    command = re.match(r"(?:.*\\\n)*.*\n", block)[0]
    return command, block[len(command) :]


def output(page: Path, command: str) -> str:
    """A fight file that the command names is an example, or else the page's first fight."""
    arguments = shlex.split(command.replace("\\\n", "").removeprefix("$ tenzone "))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        for name in arguments:
            if name.endswith(".fight") and not Path(name).exists():
                fight = next(text for text in blocks(page, "text") if text.startswith("---\n"))
                Path(name).write_text(fight, "utf-8")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            run(arguments)
    return printed.getvalue()


def refresh(page: Path) -> None:
    def fresh(block: re.Match[str]) -> str:
        command, _ = split(block[1])
        return f"```console\n{command}{output(page, command)}```"

    page.write_text(fenced("console").sub(fresh, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    for path in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        refresh(path)
