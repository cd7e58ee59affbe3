import chromium
import httpx2
import pytest
from playwright.sync_api import expect
from serving import serving

# Generous, since the machine may be running other tests.
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)


# Playwright keeps an event loop running in this thread, which other modules' tests can't share.
@pytest.fixture(scope="module")
def browser():
    if not chromium.program():
        pytest.skip("Chromium is not installed, and TENZONE_TEST_CHROMIUM is not set")
    with chromium.started() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table") / "fights.sqlite3") as server:
        yield server


@pytest.fixture
def visitor(browser, server):
    """Opens a path in a browser of its own. A script's error or a blocked resource fails."""
    contexts, faults = [], []

    def visit(path="/", **options):
        usual = {"base_url": server.url, "viewport": chromium.DESKTOP, "locale": "en"}
        contexts.append(context := browser.new_context(**usual | options))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def create(server):
    """Creates a fight. Gives the path of each link, by fighter or else by role."""

    def links(fight, **more):
        answer = httpx2.post(f"{server.url}/api/v1/fights", json={"fight": fight, **more})
        assert answer.status_code == 201, answer.text
        return {s["fighter"] or s["role"]: f"/t/{s['token']}" for s in answer.json()["links"]}

    return links
