"""Whatever is sent, the answer is in the reader's language, and never in a library's English."""

import io
import json
import re
import zipfile
from html import unescape

import pytest
from sheets import REACTION

from tenzone.web.app import PAGES

ITALIAN = {"Accept-Language": "it"}
ENGLISH = re.compile(
    r"(?i)\b(the|is|should|expected|invalid|missing|required|malformed|exceeded|too many|errno"
    r"|unable|cannot|can't|found|truncated|\w+error|exception|traceback)\b"
)


def said(answer):
    if "json" in answer.headers["content-type"]:
        return answer.json().get("message", "")
    page = re.sub(r"(?s)<(script|style|textarea|pre|code)\b.*?</\1>", " ", answer.text)
    return unescape(re.sub(r"<[^>]*>", " ", page))


def assert_ours(answer):
    assert answer.status_code < 500, answer.url
    text = said(answer)
    assert not (found := ENGLISH.search(text)), (
        answer.url,
        text[max(0, found.start() - 80) :][:200],
    )


@pytest.fixture
def italian(client):
    client.headers.update(ITALIAN)
    client.get("/")
    return client


@pytest.fixture
def master(italian):
    return italian.create(REACTION, lang="it")["master"]


def addresses(method, token):
    routes = (route for part in PAGES for route in part.router.routes if method in route.methods)
    paths = (route.path.replace("{token}", token) for route in routes)
    return [re.sub(r"\{.*?\}", "x", path) for path in paths if not path.endswith("/stream")]


def test_a_form_that_arrives_broken(italian, master):
    broken = [
        ("multipart/form-data", b"x"),
        ("multipart/form-data; boundary=b", b"no boundary here"),
        ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: form-data\r\n\r\n--b--"),
    ]
    for path in addresses("POST", master):
        for kind, body in broken:
            answer = italian.post(path, content=body, headers={"Content-Type": kind})
            assert answer.status_code >= 400, path
            assert_ours(answer)


def test_too_many_files(italian):
    answer = italian.submit("/import", files=[("file", (f"{n}.csv", b"a")) for n in range(11)])
    assert "al massimo 10 file" in said(answer)


def test_a_word_where_an_address_needs_a_number(italian, master):
    query = dict.fromkeys(["before", "after", "since", "from", "upto", "rules", "format"], "x")
    for path in addresses("GET", master):
        assert_ours(italian.get(path, params=query))
    assert "qui serve un numero intero" in said(italian.get(f"/t/{master}/posts/x"))


def a_zip():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook")
    return data.getvalue()


FILES = {
    "yaml": b"---\nregole: duello\ncombattenti: {a: [}\n\t? !!x *y\n---\n",
    "types": b"---\nregole: duello\ncombattenti: [1, {2: 3}]\nopzioni: 4\n---\n",
    "bytes": bytes(range(256)),
    "zip": a_zip(),
    "csv": b'nome,vita\n"Ada,3\n\x00',
    "cut json": b'{"tenzone": "1", "entries": [',
    "bad json": b'{"tenzone": "1", "entries": ]}',
    "chat": b'{"guild": {}, "messages": [{"author": 3}, }',
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_that_cannot_be_read(italian, master, kind):
    files = {"file": ("f", FILES[kind])}
    for path in ("/import", f"/t/{master}/paste"):
        assert_ours(italian.submit(path, files=files))
    assert_ours(italian.submit("/lab", text=FILES[kind].decode("latin-1")))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "si interrompe prima della fine"),
        (lambda text: text.replace("{", "{\n\n?", 1), "la riga 3 non è JSON"),
        (lambda text: json.dumps(json.loads(text) | {"entries": [7]}), "entries[0]: un valore"),
        (lambda text: json.dumps(json.loads(text) | {"entries": [{}]}), "entries[0]: manca “"),
    ],
)
def test_a_damaged_export_gives_the_place_and_the_cause(italian, master, spoil, cause):
    spoilt = spoil(italian.get(f"/t/{master}/export").text)
    answer = italian.submit("/import", files={"file": ("f.json", spoilt.encode())})
    assert cause in said(answer)
    assert_ours(answer)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "body.text: manca."),
        ({"text": 3}, "body.text: qui serve un testo."),
        ({"text": "", "lang": "de"}, "body.lang: qui serve en, it o fr."),
        ({"text": "", "colour": 1}, "body.colour: questa voce non esiste."),
        ({"text": "", "request": "x" * 201}, "body.request: è troppo. Il massimo è 200."),
    ],
)
def test_the_api_too(italian, master, body, cause):
    assert said(italian.api(master, "posts", body)) == cause


def test_a_file_that_the_system_refuses(tenzone, tmp_path):
    result = tenzone("referee", str(tmp_path / ("x" * 300)), "--lang", "fr")
    assert "le nom est trop long" in result.err
