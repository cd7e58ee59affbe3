import pickle
import re
from contextlib import ExitStack, closing
from html import unescape

import pytest
from reused_databases import ReusedSqlite
from starlette.testclient import TestClient

from tenzone.lab.worker import Worker
from tenzone.table.fights import Fights
from tenzone.web.app import create_app
from tenzone.web.site import Hosting
from tenzone.wording.message import Mistake


class Client(TestClient):
    """One browser without JavaScript, which can also call the API."""

    def api(self, token, path, body=None, **query):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method = "GET" if body is None else "POST"
        return self.request(method, f"/api/v1/{path}", json=body, params=query, headers=headers)

    def create(self, fight, **more):
        """The tokens, by fighter or else by role."""
        answer = self.api(None, "fights", {"fight": fight, **more})
        assert answer.status_code == 201, answer.text
        return {link["fighter"] or link["role"]: link["token"] for link in answer.json()["links"]}

    def play(self, token, text, **more):
        answer = self.api(token, "posts", {"text": text, **more}).json()
        assert answer.get("accepted"), answer
        return answer["ruling"]

    def submit(self, path, files=None, **fields):
        if "tenzone_csrf" not in self.cookies:
            self.get("/")
        return self.post(path, data={"csrf": self.cookies["tenzone_csrf"], **fields}, files=files)

    def form(self, token, **query):
        """The hidden fields of the table's form, as they are now."""
        page = self.get(f"/t/{token}", params=query).text.partition('id="turn"')[2]
        found = re.findall(r'name="(request|question|as)" value="([^"]*)"', page)
        return {name: unescape(value) for name, value in reversed(found)}

    def write(self, token, text, **fields):
        return self.submit(f"/t/{token}", **{**self.form(token), "text": text, **fields})


@pytest.fixture(scope="session")
def site_database():
    with closing(ReusedSqlite()) as reused:
        yield reused


@pytest.fixture
def lab_in_process(monkeypatch):
    """A worker's own process takes seconds to start. Jobs and answers are still pickled."""

    def answered(worker, asked):
        job, values, named = pickle.loads(pickle.dumps(asked))
        try:
            answer = job(*values, **named), None
        except Mistake as mistake:
            answer = None, mistake.message
        return pickle.loads(pickle.dumps(answer))

    monkeypatch.setattr(Worker, "_ask", answered)


@pytest.fixture
def site(site_database, lab_in_process):
    """Gives a new browser of a server that is set up as asked. They share one database."""
    with site_database.lent() as lent, ExitStack() as stack:

        def browser(**hosting):
            app = create_app(Fights(lent.database), Hosting(**hosting))
            return stack.enter_context(Client(app, base_url="http://localhost"))

        yield browser


@pytest.fixture
def client(site):
    return site()
