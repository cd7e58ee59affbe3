"""Installs Tenzone outside the checkout, in each way named, and uses it. See `make installs`."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from manual import PAGES, ROOT, shell_lines

PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
INSTALLS = re.compile(r"pipx? install .*")


def output(*command: object, cwd: Path, **more: object) -> str:
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True, **more
    ).stdout


def wheel(folder: Path) -> None:
    output(sys.executable, *PIP, "wheel", "--no-deps", ROOT, cwd=folder)
    use(installed(f"{next(folder.glob('tenzone-*.whl'))}[discord]", folder), folder)


def git(folder: Path) -> None:
    """The last commit."""
    use(installed(f"tenzone[discord] @ git+{ROOT.as_uri()}", folder), folder)


def checkout(folder: Path) -> None:
    use(installed(f"{ROOT}[discord]", folder), folder)


def installed(source: object, folder: Path) -> Path:
    """By pipx, as the README says, which makes a clean environment for it."""
    places = {f"PIPX_{name}": str(folder / name) for name in ("HOME", "BIN_DIR", "MAN_DIR")}
    pinned = f"--pip-args=--no-compile --constraint={ROOT / 'constraints.txt'}"
    command = (sys.executable, "-m", "pipx", "install", "--quiet", pinned, source)
    output(*command, cwd=folder, env={**os.environ, **places})
    return folder / "BIN_DIR" / "tenzone"


def use(tenzone: Path, folder: Path) -> None:
    shutil.copytree(ROOT / "examples", folder / "examples")
    ruling = output(tenzone, "referee", "examples/limit.it.fight", cwd=folder)
    assert ruling == (ROOT / "examples/limit.it.ruling.txt").read_text("utf-8"), ruling
    assert "Prossima mossa" in ruling
    for name in ("reference", "ninjas"):
        file = f"examples/lab/{name}.fight"
        found = json.loads(output(tenzone, "simulate", file, "-n", 200, "--json", cwd=folder))
        assert found["fights"] == 200
        assert all(found["wins"].values()), found
    serves(folder, tenzone, "serve", "--port", "0", "--db", folder / "fights.sqlite3")
    python = folder / "HOME" / "venvs" / "tenzone" / "bin" / "python"
    loads_the_plug_in(tenzone, python, folder)
    starts_the_bot(python, folder)


def loads_the_plug_in(tenzone: Path, python: Path, folder: Path) -> None:
    plug_in = folder / "examples" / "plugin"
    output(sys.executable, *PIP, "--python", python, "install", "--no-deps", plug_in, cwd=folder)
    output(tenzone, "new", "skirmish", "--output", "skirmish.fight", cwd=folder)
    found = json.loads(
        output(tenzone, "simulate", "skirmish.fight", "-n", 50, "--json", cwd=folder)
    )
    assert found["fights"] == 50


def starts_the_bot(python: Path, folder: Path) -> None:
    """Against the tests' stand-in for Discord."""
    sys.path.append(str(ROOT / "tests"))
    from discord_stand_in import Discord, launch

    with Discord() as discord:
        command = [python, launch.__file__, "bot", "--db", folder / "fights.sqlite3"]
        environment, quiet = os.environ | discord.environment(), subprocess.DEVNULL
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=quiet) as bot:
            try:
                discord.until(lambda: discord.connected, timeout=120)
                guild = discord.guild()
                channel = guild.channel("arena")
                guild.member("Ada", locale="it").command(channel, "start", rules="skirmish")
                discord.until(lambda: any("Situazione" in m.content for m in channel.from_bot))
            finally:
                bot.terminate()


def serves(cwd: Path, *command: object) -> None:
    words, direct = list(map(str, command)), urllib.request.ProxyHandler({})
    fetch = urllib.request.build_opener(direct).open
    with subprocess.Popen(words, cwd=cwd, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http\S+", line)))
            page = fetch(url).read().decode()
            assert ".css" in page, page
            named = re.findall(r'"(/static/\w+/([^"]+))"', page)
            assert named, page
            for path, name in named:
                source = ROOT / "src/tenzone/web/static" / name
                assert fetch(url + path).read() == source.read_bytes()
            assert "16.67%" in fetch(f"{url}/lab?dice=2d6").read().decode()
        finally:
            server.terminate()


def manual(folder: Path) -> None:
    """`make run`, and the extras that the docs install. Those are here already, so nothing is."""
    serves(ROOT, "make", "--silent", "run", f"ARGS=--port 0 --db {folder}/fights.sqlite3")
    lines = {line for page in PAGES for line in shell_lines(page) if INSTALLS.fullmatch(line)}
    for line in sorted(lines - {"pipx install ."}):
        said = output(
            sys.executable,
            "-m",
            *shlex.split(line),
            "--dry-run",
            cwd=ROOT,
            stderr=subprocess.STDOUT,
        )
        assert "Would install tenzone" in said, said
        assert "does not provide the extra" not in said, said


if __name__ == "__main__":
    ways = {way.__name__: way for way in (wheel, git, checkout, manual)}
    for name in sys.argv[1:] or ways:
        with tempfile.TemporaryDirectory() as temporary:
            ways[name](Path(temporary))
        print(f"ok   {name}", flush=True)
