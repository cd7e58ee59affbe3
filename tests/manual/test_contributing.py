"""The contributor's page, followed to the letter in a copy of the source."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from manual import ROOT, blocks

PAGE = ROOT / "docs/developers/contributing.md"


@pytest.fixture(scope="module")
def patched(tmp_path_factory):
    source = tmp_path_factory.mktemp("source") / "tenzone"
    shutil.copytree(ROOT / "src" / "tenzone", source, ignore=shutil.ignore_patterns("*.nb?"))
    for change in "".join(blocks(PAGE, "diff")).split("--- ")[1:]:
        name, *lines = change.splitlines(keepends=True)
        old, new = ("".join(x[1:] for x in lines if x[0] != other) for other in "+-")
        text = (source / name.strip()).read_text("utf-8")
        assert text.count(old) == 1, old
        (source / name.strip()).write_text(text.replace(old, new), "utf-8")

    def tenzone(command, text, *flags):
        done = subprocess.run(
            [sys.executable, "-m", "tenzone", command, "-", "--json", *flags],
            input=text.encode(),
            env={**os.environ, "PYTHONPATH": str(source.parent)},
            capture_output=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    return tenzone


def test_the_new_move(patched):
    ninja = "{strength: d6, vigor: d6}"
    header = f"---\nrules: wounds\nfighters: {{Sae: {ninja}, Oni: {ninja}}}\n---\n"
    status = patched("referee", header + "Sae: <médite>")
    assert (status["fighters"]["Sae"]["chakra"], status["waiting_for"]) == (1, ["Oni"])
    assert "Sae meditates" in status["rulings"][-1]["text"]


def test_the_walk_through_quotes_the_example_plug_in():
    files = [
        *(ROOT / "examples" / "plugin").glob("**/*.py"),
        ROOT / "examples/plugin/pyproject.toml",
    ]
    source = "".join(file.read_text("utf-8") for file in files)
    quoted = [*blocks(PAGE, "python"), *blocks(PAGE, "toml")]
    assert len(quoted) > 3
    assert [part for block in quoted for part in block.split("\n\n") if part not in source] == []
