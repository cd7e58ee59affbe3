from contextlib import ExitStack

import chromium
import httpx2
import pytest
from playwright.sync_api import expect
from serving import serving

from .windows import Windows

# Generous, since the machine may be running other tests.
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)


# Playwright keeps an event loop running in this thread, which other folders' tests can't share.
@pytest.fixture(scope="package")
def browser():
    if not chromium.program():
        pytest.skip("Chromium is not installed, and TENZONE_TEST_CHROMIUM is not set")
    with chromium.started() as browser:
        yield browser


@pytest.fixture(scope="package")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("table") / "fights.sqlite3"


@pytest.fixture(scope="package")
def server(browser, database):
    with serving(database) as server:
        yield server


@pytest.fixture(scope="package")
def windows(browser):
    return Windows(browser)


@pytest.fixture
def visitor(windows, server):
    """Opens a path in a browser of its own. A script's error or a blocked resource fails."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda line: "Security Policy" in line.text and faults.append(line.text),
    }

    def visit(path="/", **options):
        page = lent.enter_context(windows.lent(server.url, **options))
        page.context.set_default_timeout(PATIENCE)
        for event, listener in listeners.items():
            page.on(event, listener)
            lent.callback(page.remove_listener, event, listener)
        page.goto(path)
        return page

    with ExitStack() as lent:
        yield visit
    assert faults == []


@pytest.fixture(scope="package")
def api(server):
    # A connection that was kept might be closed by the server just as it is used again.
    usual = {"timeout": PATIENCE / 1000, "headers": {"Connection": "close"}}
    with httpx2.Client(base_url=f"{server.url}/api/v1", **usual) as client:
        yield client


@pytest.fixture
def create(api):
    """Creates a fight. Gives the path of each link, by fighter or else by role."""

    def links(fight, **more):
        answer = api.post("/fights", json={"fight": fight, **more})
        assert answer.status_code == 201, answer.text
        return {s["fighter"] or s["role"]: f"/t/{s['token']}" for s in answer.json()["links"]}

    return links


@pytest.fixture
def say(api):
    """Posts with a link's seat through the API, as someone at another screen."""

    def post(path, text):
        seat = {"Authorization": f"Bearer {path.removeprefix('/t/')}"}
        answer = api.post("/posts", json={"text": text}, headers=seat)
        assert answer.json()["accepted"], answer.text

    return post


@pytest.fixture
def press():
    """Presses a button by its name, or by a pattern, and waits for the page that answers.

    The old page may show a post live before it is left, so its text is no sign of arrival.
    """

    def button(page, name):
        found = page.get_by_role("button", name=name, exact=True)
        # The docked buttons settle a frame after a scroll. `click` waits for that only if the
        # scroll is not its own.
        found.scroll_into_view_if_needed()
        with page.expect_navigation():
            found.click()

    return button
