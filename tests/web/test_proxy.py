"""Whose X-Forwarded-For is believed, by uvicorn as `tenzone serve` sets it up."""

import gc

import pytest
import uvicorn
from starlette.testclient import TestClient

from tenzone.cli.app import run


@pytest.fixture
def serve(monkeypatch, sqlite_file):
    """Gives the exit status, and those of the proxies whose visitors are counted apart."""

    def started(flags, proxies=()):
        trusted = []

        def try_proxies(server, sockets):
            server.config.load()
            for proxy in proxies:
                client = TestClient(server.config.loaded_app, "http://localhost", client=(proxy, 1))
                headers = [{"X-Forwarded-For": f"2001:db8::{len(trusted)}:{n}"} for n in (1, 2)]
                # Not the front page, which would start a process to solve the ladder's first duel.
                if all(client.get("/lab", headers=h).status_code == 200 for h in headers):
                    trusted.append(proxy)

        monkeypatch.setattr(uvicorn.Server, "run", try_proxies)
        monkeypatch.setattr(gc, "freeze", lambda: None)
        common = ["--lang", "en", "--port", "0", "--requests-per-minute", "1"]
        return run(["serve", *common, "--db", sqlite_file, *flags]), trusted

    return started


@pytest.mark.parametrize(
    ("flags", "trusted"),
    [
        ([], ["127.0.0.1", "::1"]),
        (["--proxy", "LocalHost"], ["127.0.0.1", "::1"]),
        (["--proxy", "192.0.2.7"], ["192.0.2.7"]),
        (["--proxy", "192.0.2.0/24, ::1"], ["::1", "192.0.2.7"]),
        (["--proxy", "*"], ["127.0.0.1", "::1", "192.0.2.7"]),
        (["--proxy", ""], []),
    ],
)
def test_visitors_are_counted_apart_only_behind_a_named_proxy(serve, flags, trusted):
    assert serve(flags, ["127.0.0.1", "::1", "192.0.2.7"]) == (0, trusted)


@pytest.mark.parametrize(
    "value", ["nginx", "127.0.0.1:80", "http://127.0.0.1", "192.0.2.7/24", "0.0.0.0", "*,::1"]
)
def test_a_proxy_that_could_never_match_is_refused(serve, capsys, value):
    assert serve(["--proxy", value])[0] == 2
    assert f"--proxy can't use “{value.partition(',')[0]}”" in capsys.readouterr().err
