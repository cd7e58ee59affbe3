import pytest
from sheets import REACTION

from tenzone.web.errors import TooOften
from tenzone.web.site import RateLimiter
from tenzone.web.static_files import STATIC, address_of


def test_every_answer_carries_the_policy(client):
    for path in ("/", "/nowhere", f"{STATIC}/base.css", "/health", "/t/" + "x" * 32):
        headers = client.get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["referrer-policy"] == "strict-origin"


def test_only_the_files_that_a_page_names_are_kept_for_good(client):
    assert f'"{STATIC}/base.css"' in client.get("/lab").text
    assert "immutable" in client.get(f"{STATIC}/base.css").headers["cache-control"]
    for path in (f"{STATIC}/missing.css", "/static/older/base.css", "/lab"):
        assert client.get(path).headers["cache-control"] == "no-store"


def test_a_changed_file_changes_the_address(tmp_path):
    (tmp_path / "faces").mkdir()
    (face := tmp_path / "faces" / "brute.svg").write_text("<svg/>")
    before = address_of(tmp_path)
    face.write_text("<svg />")
    assert address_of(tmp_path) != before


def test_a_form_from_elsewhere_is_refused_and_its_text_given_back(client):
    aldo = client.create(REACTION)["Aldo"]
    fields = {**client.form(aldo), "text": "Long prose. <pass>"}
    own = {**fields, "csrf": client.cookies["tenzone_csrf"]}
    for data, site in (
        (fields, "same-origin"),
        ({**fields, "csrf": "é"}, "same-origin"),
        (own, "cross-site"),
    ):
        page = client.post(f"/t/{aldo}", data=data, headers={"Sec-Fetch-Site": site})
        assert (page.status_code, "Long prose." in page.text) == (403, True)
    assert len(client.api(aldo, "fight").json()["rulings"]) == 1


@pytest.mark.parametrize("path", ["/api/v1/fights", "/api/v1/import"])
def test_the_api_takes_nothing_that_another_site_could_send_unasked(client, path):
    body = client.api(client.create(REACTION)["master"], "export").text
    if path.endswith("fights"):
        body = '{"fight": {"rules": "limit", "fighters": {"A": {"speed": 1, "dexterity": 1}, "B": {"speed": 1, "dexterity": 1}}}}'  # noqa: E501
    assert (
        client.post(path, content=body, headers={"Content-Type": "text/plain"}).status_code == 422
    )
    assert (
        client.post(path, content=body, headers={"Content-Type": "application/json"}).status_code
        == 201
    )


def test_on_loopback_only_its_own_names_are_served(site):
    client = site(public_url="https://table.example")
    statuses = [
        client.get("/health", headers={"Host": h}).status_code
        for h in ("other.example", "table.example", "[::1]:80")
    ]
    assert statuses == [400, 200, 200]
    links = client.api(None, "fights", {"fight": REACTION}).json()["links"]
    assert links[0]["url"].startswith("https://table.example/t/")
    assert "Secure" in client.get("/").headers["set-cookie"]


def test_a_key_is_needed_for_every_way_to_create(site):
    client = site(create_key="sésame")
    file = site().api(site().create(REACTION)["master"], "export").json()
    assert client.api("wrong", "fights", {"fight": REACTION}).status_code == 401
    assert client.api(None, "import", file).status_code == 401
    forms = {
        "/solo": {"enemy": "brute"},
        "/example": {"rules": "limit"},
        "/import": {"text": REACTION},
    }
    assert {client.submit(path, **fields).status_code for path, fields in forms.items()} == {401}
    assert client.submit("/key", key="wrong").status_code == 401
    client.submit("/key", key="sésame")
    assert {client.submit(path, **fields).status_code for path, fields in forms.items()} == {200}
    assert site(create_key="k").api("k", "fights", {"fight": REACTION}).status_code == 201


def test_too_many_requests_are_told_how_long_to_wait(site):
    client = site(requests_per_minute=2, fights_per_hour=1)
    seats = client.create(REACTION)
    assert client.api(None, "fights", {"fight": REACTION}).status_code == 429
    answers = [client.api(seats["Aldo"], "fight") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 30
    assert client.api(seats["Bruna"], "fight").status_code == 200
    page = client.submit(f"/t/{seats['Aldo']}", text="Long prose.")
    assert (page.status_code, "Long prose." in page.text) == (429, True)


def test_an_allowance_comes_back_with_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("tenzone.web.site.time", type("Clock", (), {"monotonic": lambda: now[0]}))
    allowance = RateLimiter(3, 60)
    for _ in range(3):
        allowance.spend("a")
    now[0] = 19
    with pytest.raises(TooOften):
        allowance.spend("a")
    now[0] = 20
    allowance.spend("a")


def test_a_form_that_is_too_large_names_the_limit(client):
    page = client.submit(f"/t/{client.create(REACTION)['Aldo']}", text="x" * 2_000_001)
    assert (page.status_code, "2 MB" in page.text) == (413, True)


@pytest.mark.parametrize(
    "back", ["//other.example", "/\\other.example", "https://other.example", "/\t/x"]
)
def test_changing_language_never_leads_off_the_site(client, back):
    page = client.submit("/language", lang="fr", back=back)
    assert (str(page.url), '<html lang="fr">' in page.text) == ("http://localhost/", True)


@pytest.mark.parametrize("seat", ["Aldo", "spectator"])
def test_only_the_master_has_the_desk_and_the_links(client, seat):
    seats = client.create(REACTION + "Aldo: Story.\nMaster: <end>")
    home = f"/t/{seats[seat]}"
    sent = {"sure": "on", "post": "1", "text": "Bruna: Hi.", "table": "fighters", "role": "master"}
    for path in ("paste", "add", "settings", "erase", "delete", "links", "again"):
        assert client.submit(f"{home}/{path}", **sent).status_code == 403, path
    for path in ("desk", "links", "next", "?as=Bruna")[: 4 if seat == "Aldo" else 3]:
        assert client.get(f"{home}/{path}".replace("/?", "?")).status_code == 403, path
    assert client.submit(home, text="Hi.", **{"as": "Bruna"}).status_code == 403


@pytest.mark.parametrize("start", ["", "a", "ab"])
def test_a_long_field_arrives_letter_for_letter(client, start):
    text = start + "è«€»" * 20_000 + " 1+1=2 %41"
    assert text in client.post("/language", data={"text": text}).text


def test_a_form_with_too_many_fields_names_the_limit(client):
    page = client.post("/language", data={"a": ["1"] * 60_001})
    assert (page.status_code, "60000 fields" in page.text) == (400, True)
