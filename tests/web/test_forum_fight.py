"""Three against three under `limit`, in Italian, as a forum's pages copy: from a file and at the
master's desk, with a wrong target that is undone and a refused post that is corrected."""

from itertools import cycle

HEADER = """---
regole: limite
lingua: it
seme: ponte
combattenti:
  Akemi:  {VEL: 20, DST: 9, vita: 30, limite: 3, gruppo: Foglia, alias: [akemi.92]}
  Akiko:  {VEL: 30, DST: 9, vita: 30, limite: 3, gruppo: Foglia}
  Akira:  {VEL: 10, DST: 9, vita: 30, limite: 3, gruppo: Foglia}
  Banta:  {VEL: 5,  DST: 9, vita: 20, limite: 3, gruppo: Roccia}
  Bunji:  {VEL: 30, DST: 9, vita: 6,  limite: 3, gruppo: Roccia, alias: [~Bunji~]}
  Benkei: {VEL: 40, DST: 9, vita: 15, limite: 3, gruppo: Roccia}
---
"""
QUOTED = "<Di qui non si passa!> Soffia tra le dita. <Palla di Fuoco (Limite: 4) su Akira>"
SIGNATURE = "\n_________________\nGenin della Foglia. Tecnica preferita: [Meteora]"
OVER_LIMIT = ("Banta", "Alza due muri. <Muro> <Muro> <Kunai su Akira>")
POSTS = [
    ("Master", "Sei ninja, un ponte solo. Comincia la Roccia."),
    ("Benkei", QUOTED),
    ("Banta", "[Fase Attiva]\n<attacco Akira con Stelle Gemelle + Concentrazione>"),
    ("~Bunji~", "<uso Rapidità> <Kunai ad Akemi>\n\nEdited by ~Bunji~ - 14/3/2026, 21:20"),
    (
        "Akiko",
        f"CITAZIONE (Benkei @ 14/3/2026, 21:01)\n{QUOTED}\n\nSi getta davanti al compagno.\n"
        "Fase Difensiva: <intercetto Akira> <difendo con Lame Incrociate>\n"
        "Fase Attiva: <Palla di Fuoco su Banta>",
    ),
    ("Akira", "<Palizzata x2> E ricambia. <Lama di Vento su Benkei>" + SIGNATURE),
    ("Master", "Akira ha sbagliato bersaglio, e riscrive il post. <annulla>"),
    ("Akira", "<Palizzata x2> E ricambia. <Lama di Vento su Banta>" + SIGNATURE),
    ("akemi.92", "Devia la lama. <Blocco> <Lama di Vento + Concentrazione su Bunji>"),
    ("Lettore88", "Bello scontro, vi seguo!"),
    OVER_LIMIT,
    ("Banta", "Giusto, il Limite è ancora 4. <Scarto> <subisco> <Kunai su Akira>"),
    ("~Bunji~", "Troppo tardi. <Scarto + Concentrazione>"),
    ("Benkei", "Non molla. <Palla di Fuoco + Concentrazione su Akemi>"),
    ("akemi.92", "<si difende con Muro> <Palla di Fuoco>"),
    ("Akira", "Resta a guardare. <passa>" + SIGNATURE),
    ("Akiko", "Un ultimo pugnale. <Kunai>"),
    ("Benkei", "Il ponte è perduto. <subisco x2>"),
]
LIFE = {"Akemi": 25, "Akiko": 26, "Akira": 25, "Banta": -2, "Bunji": 0, "Benkei": -1}

FORUMFREE = "{name}\nview post Inviato il 14/3/2026, 21:{n:02}     +1   -1\n\n{text}\n\nPM  Top\n\n"
PHPBB = "Re: Il ponte\nMessaggio da {name} » sab mar 14, 2026 9:{n:02} pm\n\n{text}\nTop\n\n"


def copied(layout, posts):
    return "".join(layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(posts))


def outcome(status):
    return status["winner"], {name: its["life"] for name, its in status["fighters"].items()}


def test_from_a_file_with_each_ruling_pasted_back(referee):
    posts = []
    for post, layout in zip(POSTS, cycle([FORUMFREE, PHPBB])):
        posts.append(post)
        answer = referee(HEADER + copied(layout, posts), "--last")
        assert answer.status == (post is OVER_LIMIT), answer.out
        assert "impronta" not in answer.err
        posts.append(("Master", answer.out))
        if post in POSTS[-2:]:
            assert "modificato dopo l'invio" in answer.err
    for layout in (FORUMFREE, PHPBB):
        end = referee(HEADER + copied(layout, posts), "--json")
        assert outcome(end.json) == ("Foglia", LIFE)


def test_pasted_again_and_again_at_the_desk(client):
    master = client.create(HEADER)["master"]
    for count, post in enumerate(POSTS, 1):
        answer = client.api(master, "paste", {"text": copied(FORUMFREE, POSTS[:count])}).json()
        if post is OVER_LIMIT:
            assert "Lame Incrociate> <Kunai" in answer["text"]
        assert not {"question", "edited"} & {read["outcome"] for read in answer["posts"]}
    assert outcome(client.api(master, "fight").json()["status"]) == ("Foglia", LIFE)
