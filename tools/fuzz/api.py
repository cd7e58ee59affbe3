"""Runs schemathesis on a private server, with a master's token, a player's, and none.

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
positive_data_acceptance.expected-statuses = ["2xx", "401", "403", "409", "422"]
"""
LAUNCH = "-m tenzone serve --lang en --port 0 --requests-per-minute 0 --fights-per-hour 0"


def tokens(port: int) -> list[str]:
    """The master's and a player's, of a new fight."""
    fight = (EXAMPLES / "reaction.fight").read_text("utf-8")
    connection = HTTPConnection("127.0.0.1", port)
    body, headers = json.dumps({"fight": fight}), {"Content-Type": "application/json"}
    connection.request("POST", "/api/v1/fights", body, headers)
    return [link["token"] for link in json.load(connection.getresponse())["links"][:2]]


def run(port: int, token: str | None, folder: Path) -> int:
    command = ["schemathesis", "run"]
    command += [f"http://127.0.0.1:{port}/api/v1/openapi.json", "--checks", "all"]
    if token:
        # A stream that is let in never ends. The tests read one.
        command += ["--header", f"Authorization: Bearer {token}"]
        command += ["--exclude-operation-id", "stream"]
    return subprocess.run([*command, *sys.argv[1:]], cwd=folder).returncode


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "schemathesis.toml").write_text(CONFIG)
        launch = [sys.executable, *LAUNCH.split(), "--db", str(folder / "db")]
        launch += ["--public-url", "", "--create-key", ""]
        with subprocess.Popen(launch, stdout=subprocess.PIPE, text=True) as server:
            try:
                if not (found := re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())):
                    sys.exit("The server did not start.")
                port = int(found[1])
                return max([run(port, token, folder) for token in (*tokens(port), None)])
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
