"""One busy fight leaves the others alone. Nothing here is timed: a fight is held until told."""

import asyncio
import threading
from contextlib import asynccontextmanager

import httpx2
import pytest
from anyio.to_thread import current_default_thread_limiter
from sheets import REACTION

from tenzone.lab.worker import Worker
from tenzone.web import live, queues
from tenzone.web.app import PAGES
from tenzone.web.errors import TooOften

CSRF = "c" * 32
THREADS = 2
ADDRESSES = [
    (method, route.path)
    for pages in PAGES
    for route in pages.router.routes
    for method in route.methods
    if "{token}" in route.path
]
ADDRESSES += [("GET", f"/api/v1/{path}") for path in ("fight", "stream", "export")]
ADDRESSES += [("POST", f"/api/v1/{path}") for path in ("posts", "check", "paste")]


class Crowd:
    """Sends requests side by side, in the server's own event loop."""

    def __init__(self, client):
        self.site, self.run = client.app.state.site, client.portal.call
        self.busy, self.other = client.create(REACTION), client.create(REACTION)
        self.http = httpx2.AsyncClient(
            transport=httpx2.ASGITransport(client.app),
            base_url="http://localhost",
            cookies={"tenzone_csrf": CSRF},
        )
        self.sent, self.arrived = [], 0
        admit = self.site.admit

        def counted(*values):
            self.arrived += 1
            admit(*values)

        self.site.admit = counted

    def send(self, method, path, token, **body):
        if method == "POST" and not body:
            body = {"json": {"text": "Rain."}} if "/api/" in path else {"data": {"csrf": CSRF}}
        headers = {"Authorization": f"Bearer {token}"}
        url = path.format(token=token, number=1, medium="ntfy")
        self.sent.append(
            asyncio.create_task(self.http.request(method, url, headers=headers, **body))
        )
        return self.sent[-1]

    async def status(self, *request):
        return (await asyncio.wait_for(self.send(*request), 20)).status_code

    async def until(self, is_so):
        async with asyncio.timeout(20):
            while not is_so():
                await asyncio.sleep(0.001)

    @asynccontextmanager
    async def holding(self):
        current_default_thread_limiter().total_tokens = THREADS
        held, done = threading.Event(), threading.Event()
        hold = self.site.queues.run(self.busy["master"], lambda _: (held.set(), done.wait()))
        holder = asyncio.create_task(hold)
        try:
            await self.until(held.is_set)
            yield
        finally:
            done.set()
            await holder


@pytest.fixture
def crowd(site, monkeypatch):
    monkeypatch.setattr("tenzone.web.queues.MOST_THREADS", THREADS)
    return Crowd(site(requests_per_minute=0))


def test_no_request_for_a_busy_fight_holds_up_another(crowd):
    async def context():
        async with crowd.holding():
            for address in ADDRESSES * (THREADS + 1):
                crowd.send(*address, crowd.busy["spectator"])
            waiting = list(crowd.sent)
            await crowd.until(lambda: crowd.arrived == len(waiting))
            assert await crowd.status("GET", "/health", "") == 200
            assert await crowd.status("GET", "/t/{token}", crowd.other["Aldo"]) == 200
            assert await crowd.status("POST", "/api/v1/posts", crowd.other["Aldo"]) == 200
            assert not any(request.done() for request in waiting)
            for request in waiting[1:]:
                request.cancel()
        assert (await waiting[0]).status_code == 200
        assert await crowd.status("GET", "/t/{token}", crowd.busy["Aldo"]) == 200

    crowd.run(context)


def test_a_cancelled_request_keeps_its_turn_until_its_work_ends(crowd):
    async def context():
        run, token = crowd.site.queues.run, crowd.busy["master"]
        held, done = threading.Event(), threading.Event()
        first = asyncio.create_task(run(token, lambda _: (held.set(), done.wait())))
        try:
            await crowd.until(held.is_set)
            first.cancel()
            second = asyncio.create_task(run(token, lambda _: "second"))
            # It would have no thread, if `second` had taken the other one.
            assert await crowd.status("POST", "/api/v1/posts", crowd.other["Aldo"]) == 200
        finally:
            done.set()
        assert await second == "second"

    crowd.run(context)


@pytest.mark.parametrize(("error", "raised"), [(KeyError, KeyError), (StopIteration, RuntimeError)])
def test_work_that_fails_ends_its_turn(crowd, error, raised):
    def fail(access):
        raise error

    async def context():
        with pytest.raises(raised):
            await asyncio.wait_for(crowd.site.queues.run(crowd.busy["master"], fail), 20)
        assert await crowd.status("POST", "/api/v1/posts", crowd.busy["Aldo"]) == 200

    crowd.run(context)


def test_streams_that_wake_for_a_busy_fight_hold_up_no_other(crowd):
    async def context():
        token, watcher = crowd.busy["spectator"], crowd.site.watcher
        responses = [await watcher.stream(token, "", lambda *_: "news") for _ in range(THREADS)]
        async with crowd.holding():
            events = [asyncio.create_task(anext(found.body_iterator)) for found in responses]
            assert await crowd.status("GET", "/health", "") == 200
        assert await asyncio.gather(*events) == ["news"] * THREADS

    crowd.run(context)


def test_one_fight_cannot_take_every_stream(crowd, monkeypatch):
    assert min(live.MOST_STREAMS, queues.MOST_WAITING) > live.MOST_STREAMS_A_FIGHT
    monkeypatch.setattr(live, "MOST_STREAMS_A_FIGHT", 1)

    async def opened(token):
        response = await crowd.site.watcher.stream(token, "", lambda *_: "news")
        await anext(response.body_iterator)
        return response

    async def context():
        streams = [await opened(crowd.busy["Aldo"]), await opened(crowd.other["Aldo"])]
        with pytest.raises(TooOften):
            await opened(crowd.busy["spectator"])
        for stream in streams:
            await stream.body_iterator.aclose()

    crowd.run(context)


def test_a_full_queue_turns_a_post_away_and_gives_its_text_back(crowd, monkeypatch):
    monkeypatch.setattr(queues, "MOST_WAITING", 1)

    async def context():
        async with crowd.holding():
            first = crowd.send("GET", "/api/v1/fight", crowd.busy["master"])
            await crowd.until(lambda: crowd.arrived)
            form = {"csrf": CSRF, "text": "Long prose."}
            page = await crowd.send("POST", "/t/{token}", crowd.busy["master"], data=form)
            assert (page.status_code, "Long prose." in page.text) == (429, True)
        assert (await first).status_code == 200

    crowd.run(context)


def test_a_fight_goes_on_while_the_lab_works_for_it(crowd, monkeypatch):
    working, done = threading.Event(), threading.Event()

    def work(*_):
        working.set()
        done.wait()

    monkeypatch.setattr(Worker, "run", work)

    async def context():
        lab = crowd.send("GET", "/t/{token}/lab?start=here", crowd.busy["master"])
        try:
            await crowd.until(working.is_set)
            assert await crowd.status("POST", "/api/v1/posts", crowd.busy["Aldo"]) == 200
        finally:
            done.set()
        assert (await lab).status_code == 200

    crowd.run(context)
