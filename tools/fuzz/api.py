"""Runs schemathesis on a private server, with the token of a fight's master and of a player, of a
community's staff and of a player there, and with none.

The arguments are for `schemathesis run`, such as `--max-examples 500`.
"""

import json
import re
import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path

from driver import EXAMPLES

CONFIG = """
[checks]
# A body of the right shape can still hold a bad header, or name nobody in the fight.
positive_data_acceptance.expected-statuses = ["2xx", "401", "403", "404", "409", "422"]

# Real ids, or nearly every request would stop at "not found".
[parameters]
"path.community" = "{community}"
"path.member" = "{member}"
"path.character" = "{character}"
"path.fight" = "{fight}"
"""
LAUNCH = "-m tenzone serve --lang en --port 0 --requests-per-minute 0 --fights-per-hour 0"
LAUNCH += " --notice-hosts none"
ENDING = "change_member", "replace_link", "delete_member", "delete_community"


def ask(port: int, path: str, body: object = None, token: str = "") -> dict:
    connection = HTTPConnection("127.0.0.1", port)
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, f"/api/v1/{path}", data, headers)
    answer = connection.getresponse()
    assert answer.status < 300, answer.read()
    return json.load(answer)


def fights_tokens(port: int) -> list[str]:
    """The master's and a player's, of a new fight."""
    made = ask(port, "fights", {"fight": (EXAMPLES / "reaction.fight").read_text("utf-8")})
    return [link["token"] for link in made["links"][:2]]


def community(port: int) -> tuple[list[str], dict[str, str]]:
    """A player's token and then the staff's, which may replace it; and the ids of its parts."""
    made = ask(port, "communities", {"name": "Crows", "founder": "Sam", "rules": "limit"})
    path, staff = f"communities/{made['id']}", made["member"]["token"]
    player = ask(port, f"{path}/members", {"name": "Pia"}, staff)
    characters = ask(port, f"{path}/characters", None, staff)["characters"]
    picks = {"characters": [{"id": one["id"]} for one in characters]}
    ids = {"community": made["id"], "member": player["id"], "character": characters[0]["id"]}
    return [player["token"], staff], ids | {
        "fight": ask(port, f"{path}/fights", picks, staff)["fight"]
    }


def run(port: int, token: str | None, folder: Path, *only: str) -> int:
    command = ["schemathesis", "run"]
    command += [f"http://127.0.0.1:{port}/api/v1/openapi.json", "--checks", "all", *only]
    # Schemathesis can't write a zip file.
    command += ["--exclude-operation-id", "import_exported_community"]
    if token:
        # A stream that is let in never ends. The tests read one.
        command += ["--header", f"Authorization: Bearer {token}"]
        command += ["--exclude-operation-id", "stream"]
    return subprocess.run([*command, *sys.argv[1:]], cwd=folder).returncode


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        launch = [sys.executable, *LAUNCH.split(), "--db", str(folder / "db")]
        launch += ["--public-url", "", "--create-key", ""]
        with subprocess.Popen(launch, stdout=subprocess.PIPE, text=True) as server:
            try:
                if not (found := re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())):
                    sys.exit("The server did not start.")
                port = int(found[1])
                members, ids = community(port)
                (folder / "schemathesis.toml").write_text(CONFIG.format(**ids))
                runs = [
                    (token, "--exclude-path-regex=/communities") for token in fights_tokens(port)
                ]
                # These can end the token that asks, so they come last.
                kept = [f"--exclude-operation-id={name}" for name in ENDING]
                runs += [(token, "--include-path-regex=/communities", *kept) for token in members]
                runs += [(members[-1], *(f"--include-operation-id={name}" for name in ENDING))]
                return max([run(port, token, folder, *only) for token, *only in (*runs, (None,))])
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
