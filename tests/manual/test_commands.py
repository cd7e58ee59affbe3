"""Every command that the docs give is run. `tools/installs.py` runs those that install."""

import contextlib
import io
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import postgresql
import pytest
from communities import Guild
from installs import INSTALLS
from manual import PAGES, ROOT, shell_lines
from serving import Server, serving

from tenzone.referee.starter import starter
from tenzone.table.fights import Fights

PORTS = ("8000", "8786")


class Shell:
    """A reader's terminal, in a folder of its own, on ports of its own."""

    def __init__(self, folder):
        self.folder, self.started, self.preamble = folder, [], "set -eo pipefail\n"
        shutil.copytree(ROOT / "examples", folder / "examples")
        path = [Path(sys.executable).parent, os.environ["PATH"]]
        self.env = {**os.environ, "PATH": os.pathsep.join(map(str, path)), "NO_PROXY": "*"}
        self.env |= {"TENZONE_DB": str(folder / "fights.sqlite3"), "XDG_DATA_HOME": str(folder)}
        self.words = {port: str(free_port()) for port in PORTS}

    def run(self, line):
        for word, value in self.words.items():
            line = re.sub(rf"(?<![\w$]){word}(?![\w=])", value, line)
        if re.match(r"(export )?[A-Z_]+=", line):
            self.preamble += line + "\n"
        elif line.endswith("&") or line.startswith("tenzone serve"):
            self.start(line.removesuffix("&"))
        else:
            done = subprocess.run(**self.options(line), capture_output=True, text=True, timeout=200)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
            return done.stdout
        return ""

    def options(self, line):
        return {"args": ["bash", "-c", self.preamble + line], "cwd": self.folder, "env": self.env}

    def start(self, line):
        """It must come to listen, or for a worker be used by a later line."""
        if not re.search(r"--port|worker", line):
            line += f" --port {self.words['8786' if 'dask' in line else '8000']}"
        self.started.append(
            process := subprocess.Popen(**self.options(line), start_new_session=True)
        )
        for port in re.findall(r"--port (\d+)", line):
            while not listens(int(port)):
                assert process.poll() is None, line
                time.sleep(0.1)

    def close(self):
        for process in self.started:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def shell(tmp_path):
    with contextlib.closing(Shell(tmp_path)) as shell:
        yield shell


def lines(name, *programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"not installed: {', '.join(missing)}")
    return [line for line in shell_lines(ROOT / name) if not INSTALLS.fullmatch(line)]


OWN_TEST = ("README.md", "hosting.md", "http-api.md", "contributing.md")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if shell_lines(p) and p.name not in OWN_TEST], ids=lambda p: p.name
)
def test_a_pages_commands_succeed_in_order(shell, page):
    assert "".join(map(shell.run, lines(page)))


def test_the_apis_example(shell):
    with serving(shell.folder / "fights.sqlite3") as server:
        shell.words["8000"] = str(server.port)
        said = "".join(map(shell.run, lines("docs/developers/http-api.md", "curl", "jq")))
    assert "Aldo attacks Bruna" in said


def test_hosting(tenzone, postgresql_server, tmp_path, monkeypatch):
    """In this process, since each command would spend seconds loading the database's libraries."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    values = {"8001": "0", "8002": "0"}

    def run(*words):
        result = tenzone(*words)
        assert result.status == 0, (words, result.err)
        return result.out

    with contextlib.ExitStack() as stack:
        address = stack.enter_context(postgresql.schema(postgresql_server))
        for line in lines("docs/hosts/hosting.md"):
            if " ID" in line and "ID" not in values:
                run("import", ROOT / "examples/duel.fight")
                values["ID"] = run("host", "list").split()[0]
            if " COMMUNITY" in line and "COMMUNITY" not in values:
                with Fights.opened(address) as fights:
                    values |= {"COMMUNITY": Guild(fights).id, "NAME": "Sam"}
            command, _, file = line.removesuffix("&").partition(" > ")
            match [values.get(word, word) for word in shlex.split(command)]:
                case ["export", setting] if "=postgresql://" in setting:
                    monkeypatch.setenv(setting.partition("=")[0], address)
                case ["tenzone", "serve", *flags]:
                    port = [] if "--port" in flags else ["--port", "0"]
                    stack.callback(Server(*flags, *port).kill)
                case ["tenzone", *words]:
                    Path(file or os.devnull).write_text(run(*words), "utf-8")
                case _:
                    pytest.fail(f"this test can't run: {line}")
        assert len(run("host", "list").splitlines()) == 2
    assert "Heron Ford" in run("host", "list", "--db", "monday.sqlite3")


def inline(program):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    spans = re.findall(rf"`({program} [^`]+)`", text)
    given = [
        line
        for page in PAGES
        if page.name in ("README.md", "contributing.md")
        for line in shell_lines(page)
    ]
    return sorted({*spans, *(line for line in given if line.startswith(f"{program} "))})


@pytest.mark.parametrize("command", inline("tenzone"))
def test_a_command_in_a_sentence(tenzone, command, tmp_path, monkeypatch):
    """A bare name is asked for its help, and a placeholder gets a value."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    Path("my.fight").write_text(starter("duel").replace("life: 30", "life: 3"), "utf-8")
    words = shlex.split(command.partition(" >")[0])[1:]
    file = ROOT / "tests/formats/1/duel.json" if words[0] == "verify" else "my.fight"
    values = {"FILE": file, "RULES": "duel", "DICE": "2d6", "…": "bbcode"}
    words += ["rain", "2d6"] if words[-1] == "--seed" else ["--help"] * (len(words) == 1)
    result = tenzone(*(values.get(word, word) for word in words))
    assert (result.status, bool(result.out)) == (0, True), result.err


@pytest.mark.parametrize("command", inline("make"))
def test_make_knows_each_target(command):
    """A dry run: CI runs `run`, `test`, `lint` and `installs`, and the others rewrite files."""
    assert subprocess.run(f"{command} --dry-run", shell=True, cwd=ROOT, capture_output=True).stdout
