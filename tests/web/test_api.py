import json

import httpx2
import pytest
from forging import unconfirmed
from serving import serving
from sheets import DUELLIST, REACTION

DUEL = {
    "rules": "duel",
    "fighters": {name: {**DUELLIST, "life": 900, "fate": 4} for name in ("Ada", "Bo")},
}


def test_an_import_warns_of_rulings_that_are_not_confirmed(client):
    master = client.create(REACTION + "Aldo: <strike head>")["master"]
    exported = client.api(master, "export")
    assert client.api(None, "import", exported.json()).json()["warnings"] == []
    answer = client.api(None, "import", json.loads(unconfirmed(exported.text)))
    (warning,) = answer.json()["warnings"]
    assert (answer.status_code, warning["line"]) == (201, None)
    assert warning["message"].startswith("Not confirmed: entry 1 ")


def test_a_fight_is_created_played_and_viewed(client):
    seats = client.create(REACTION)
    assert list(seats) == ["master", "Aldo", "Bruna", "spectator"]
    first = client.api(seats["spectator"], "fight").json()
    assert "Aldo attacks Bruna" in client.play(seats["Aldo"], "<strike head>")["text"]
    view = client.api(seats["spectator"], "fight", since=first["position"], lang="it").json()
    assert view["status"]["waiting_for"] == ["Bruna"]
    assert [("attacca" in ruling["text"], ruling["post"]) for ruling in view["rulings"]] == [
        (True, 1)
    ]


def test_a_refusal_names_its_rule(client):
    answer = client.api(client.create(REACTION)["Bruna"], "posts", {"text": "<parry>"}).json()
    assert (answer["accepted"], answer["refusal"]["code"]) == (False, "not-your-turn")


def test_a_check_tells_the_cost_and_plays_nothing(client):
    aldo = client.create(REACTION)["Aldo"]
    before = client.api(aldo, "export").content
    checked = client.api(aldo, "check", {"text": "<strike head>"}).json()
    assert checked["accepted"]
    assert any("effort" in line for line in checked["preview"])
    assert client.api(aldo, "check", {"text": "<strike>"}).json()["refusal"]["code"] == "no-zone"
    assert client.api(aldo, "export").content == before


def test_a_repeated_request_plays_once_and_its_key_is_for_one_post(client):
    aldo = client.create(REACTION)["Aldo"]
    first, second = (
        client.api(aldo, "posts", {"text": "<pass>", "request": "k"}).json() for _ in "12"
    )
    assert (first["repeated"], second["repeated"], first["ruling"]) == (
        False,
        True,
        second["ruling"],
    )
    assert client.api(aldo, "posts", {"text": "Other.", "request": "k"}).status_code == 409


def test_an_answer_to_an_old_question_is_refused(client):
    seats = client.create(REACTION)
    question = client.api(seats["Aldo"], "fight").json()["questions"]["Aldo"]
    client.play(seats["master"], "<skip Aldo> <skip Bruna>")
    late = client.api(seats["Aldo"], "posts", {"text": "<pass>", "question": question})
    assert (late.status_code, late.json()["code"]) == (409, "conflict")


@pytest.mark.parametrize("route", ["posts", "check"])
@pytest.mark.parametrize(
    ("seat", "author"), [("Bruna", "Aldo"), ("Bruna", "Master"), ("spectator", None)]
)
def test_no_seat_acts_for_another(client, route, seat, author):
    answer = client.api(client.create(REACTION)[seat], route, {"text": "<pass>", "author": author})
    assert answer.status_code == 403


def test_the_master_posts_for_anyone(client):
    assert (
        client.play(client.create(REACTION)["master"], "<pass>", author="aldo")["author"] == "Aldo"
    )


@pytest.mark.parametrize("seat", ["Bo", "spectator"])
def test_a_sealed_choice_changes_nothing_that_another_seat_can_get(client, seat):
    seats = client.create(DUEL, deadline=60)
    token = seats[seat]

    def everything():
        pages = [
            client.get(f"/t/{token}{path}").text for path in ("", "/dice", "/export", "/posts/1")
        ]
        nonce = client.form(token).get("request", "")
        pages[0] = "\n".join(
            line
            for line in pages[0].split("\n")
            if 'name="request"' not in line and "data-due" not in line
        )
        return [*pages, client.api(token, "fight").text, bool(nonce)]

    before = everything()
    client.play(seats["Ada"], "A secret lunge. <attack>")
    client.play(seats["Ada"], "<reroll> <keep>")
    assert everything() == before
    client.play(seats["Bo"], "<rest>")
    assert "A secret lunge." in client.get(f"/t/{token}").text


def test_hidden_numbers_are_in_nothing_that_a_player_can_get(client):
    seats = client.create(REACTION, hidden=["Bruna"])
    client.play(seats["master"], "A potion. <set Bruna life 731917>")
    client.play(seats["Aldo"], "<strike torso>")
    for seat, shown in {"Aldo": False, "spectator": False, "Bruna": True, "master": True}.items():
        for path in ("", "/export"):
            assert ("731917" in client.get(f"/t/{seats[seat]}{path}").text) == shown
        assert ("731917" in client.api(seats[seat], "fight").text) == shown
        assert "731917" not in client.get(f"/t/{seats[seat]}/posts/1?format=bbcode").text


def test_an_export_moves_to_another_server_with_its_prose_as_it_was(client):
    seats = client.create(REACTION + "Aldo: <strike head>\n")
    client.play(seats["Bruna"], "Â« odd Â» <parry>")
    file = client.api(seats["master"], "export").json()
    made = client.api(None, "import", file).json()
    old, new = (client.api(t, "fight").json() for t in (seats["master"], made["token"]))
    assert old["rulings"] == new["rulings"]
    assert old["status"]["seed_hash"] != new["status"]["seed_hash"]
    file["entries"][1]["author"] = "Bruna"
    assert client.api(None, "import", file).status_code == 422


def test_a_header_cannot_name_a_file_of_the_server(client, tmp_path):
    (sheet := tmp_path / "fighters.csv").write_text("name,speed,dexterity\nAda,1,1\nBo,2,2\n")
    for fight in (
        {"rules": "limit", "fighters": str(sheet)},
        f"rules: limit\nfighters: {sheet}\n---\n",
    ):
        assert client.api(None, "fights", {"fight": fight}).json()["code"] == "bad-header"
    page = client.submit("/import", text=f"rules: limit\nfighters: {sheet}\n---\n")
    assert (page.status_code, "choose this file too" in page.text) == (422, True)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 422),
        (b'{"text": 5}', 422),
        (b'{"text": "\\ud800"}', 422),
        (b"\xff", 400),
        (b" " * 2_000_001, 413),
    ],
    ids=["cut", "number", "surrogate", "bytes", "large"],
)
def test_a_bad_body_gets_a_code_and_a_message(client, body, status):
    token = client.create(REACTION)["Aldo"]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    answer = client.post("/api/v1/posts", content=body, headers=headers)
    assert (answer.status_code, list(answer.json())) == (status, ["code", "message"])


@pytest.mark.parametrize("token", [None, "wrong", "x" * 32])
@pytest.mark.parametrize("route", ["posts", "check", "fight", "stream", "export"])
def test_a_token_that_leads_nowhere_is_unauthorized(client, route, token):
    answer = client.api(token, route, {"text": "Hi."} if route in ("posts", "check") else None)
    assert (answer.status_code, answer.json()["code"]) == (401, "unauthorized")
    assert answer.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("method", "route", "allowed"),
    [
        ("GET", "posts", "POST"),
        ("PUT", "fight", "GET"),
        ("GET", "notices/ntfy", "DELETE, PUT"),
        ("GET", "communities/import", "POST"),
    ],
)
def test_a_wrong_method_is_told_the_right_one(client, method, route, allowed):
    answer = client.request(method, f"/api/v1/{route}")
    assert (answer.status_code, answer.headers["allow"]) == (405, allowed)


def test_a_file_s_warnings_have_the_shape_of_the_command_s(client, tenzone, tmp_path):
    (path := tmp_path / "f.fight").write_text(
        REACTION + "Aldo: Hi.\n[quote]<strike head>[/quote]\n"
    )
    warnings = client.api(None, "fights", {"fight": path.read_text()}).json()["warnings"]
    assert warnings
    assert warnings == json.loads(tenzone("referee", path, "--json").out)["warnings"]


def test_the_description_s_examples_can_be_played(client):
    described = client.get("/api/v1/openapi.json").json()
    (body,) = described["paths"]["/api/v1/fights"]["post"]["requestBody"]["content"].values()
    (fight,) = body["schema"]["properties"]["fight"]["examples"]
    (text,) = described["components"]["schemas"]["NewPost"]["properties"]["text"]["examples"]
    client.play(client.create(fight)["Aldo"], text)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        (b'{"fight": {"x": [%b0]}}' % (b"[]," * 700_000), 413, "2 MB"),
        (b'{"fight": "", "hidden": [%b0]}' % (b"[]," * 700_000), 413, "2 MB"),
        (b'{"fight": "%b"}' % (b"[]," * 700_000), 422, "header"),
        (json.dumps({"fight": REACTION + "\n" * 2_000_001}).encode(), 422, "lines"),
        (b'{"fight": "", "deadline": 0}', 422, "body.deadline"),
        (b'{"fight": "\\ud800"}', 422, "JSON"),
        (b'{"\xff": 1}', 422, "JSON"),
        (b"[" * 100_000, 422, "JSON"),
    ],
    ids=["header", "other key", "text", "lines", "range", "surrogate", "bytes", "deep"],
)
def test_only_the_text_of_a_new_fight_may_be_large(client, body, status, said):
    headers = {"Content-Type": "application/json"}
    answer = client.post("/api/v1/fights", content=body, headers=headers)
    assert (answer.status_code, said in answer.json()["message"]) == (status, True), answer.text


def test_the_description_lists_the_api_and_no_page(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    routes = {path.removeprefix("/api/v1/").partition("/{")[0] for path in paths}
    playing = {"posts", "check", "paste", "fight", "stream"}
    communities = {"communities", "communities/import"}
    assert routes == {"fights", "import", *playing, "export", *communities, "notices", "/health"}


def test_a_stream_is_silent_about_a_sealed_choice_resumes_and_logs_no_link(tmp_path):
    with (
        serving(tmp_path / "db") as server,
        httpx2.Client(base_url=server.url, trust_env=False) as http,
    ):
        links = http.post("/api/v1/fights", json={"fight": DUEL}).json()["links"]
        keys = {
            k["fighter"]: {"Authorization": f"Bearer {k['token']}"} for k in links if k["fighter"]
        }

        def views(answer):
            return (
                json.loads(line[5:]) for line in answer.iter_lines() if line.startswith("data:")
            )

        with http.stream("GET", "/api/v1/stream", headers=keys["Bo"]) as answer:
            heard = views(answer)
            assert [ruling["post"] for ruling in next(heard)["rulings"]] == [0]
            http.post("/api/v1/posts", json={"text": "<rest>"}, headers=keys["Ada"])
            http.post("/api/v1/posts", json={"text": "Waits."}, headers=keys["Bo"])
            view = next(heard)
            assert [(r["post"], r["prose"]) for r in view["rulings"]] == [(1, "Waits.")]
        http.post("/api/v1/posts", json={"text": "<rest>"}, headers=keys["Bo"])
        again = {**keys["Bo"], "Last-Event-ID": view["position"]}
        with http.stream("GET", "/api/v1/stream", headers=again) as answer:
            assert [(r["post"], r["author"]) for r in next(views(answer))["rulings"]] == [
                (1, "Ada"),
                (3, "Bo"),
            ]
        assert http.get(links[0]["url"]).status_code == 200
        assert "/t/" not in server.log
