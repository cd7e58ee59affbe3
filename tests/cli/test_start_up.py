"""A command loads only what it needs."""

import json
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tenzone import reading
from tenzone.cli import app
from tenzone.wording.patterns import regex

EXAMPLES = Path(__file__).parents[2] / "examples"
LIST_MODULES = """
import json, sys
from tenzone.cli.app import run
assert run(sys.argv[1:]) == 0
print(json.dumps([*sys.modules]))
"""
COMMANDS = list(app.TENZONE.members)


def test_refereeing_loads_no_other_command_and_no_library_for_mistakes():
    command = [sys.executable, "-c", LIST_MODULES, "referee", EXAMPLES / "duel.fight"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    loaded = set(json.loads(printed.splitlines()[-1]))
    assert "tenzone.cli.referee" in loaded
    assert not loaded & {"tenzone.cli.serve", "rich", "rapidfuzz", "pydantic"}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_can_be_loaded_alone(command, capsys):
    assert app.run([command, "--help", "--lang", "en"]) == 0
    assert f"Usage: tenzone {command}" in capsys.readouterr().out


def test_a_pattern_is_not_compiled_until_it_is_used():
    broken = regex("(")
    with pytest.raises(re.error):
        broken.search("")
    assert regex("a+", re.IGNORECASE).findall("Aa b a") == ["Aa", "a"]


def test_every_pattern_of_the_readers_compiles():
    found = pkgutil.walk_packages(reading.__path__, "tenzone.reading.")
    values = [value for module in found for value in vars(import_module(module.name)).values()]
    waiting = [value for value in values if type(value) is type(regex(""))]
    assert len(waiting) > 100
    for pattern in waiting:
        pattern.search("")
