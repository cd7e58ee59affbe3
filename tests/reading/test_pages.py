"""Whose each post is, on a page that was copied as text."""

import pytest
from covering import every_pair
from sheets import ALDO
from skins import SKINS, page

from tenzone.reading.threads.names import NOBODY
from tenzone.reading.threads.thread import read_thread
from tenzone.referee.transcript import referee

NICO = "Niccolò d'Alba"
HEADER = f"""---
rules: reaction
dice: table
master: admin
fighters: {{Ada: {ALDO}, Bo: {ALDO}, "{NICO}": {ALDO}}}
---
"""
POSTS = [
    ("admin", "The ford is cold, and the light is going."),
    ("Ada", "She wades in and lunges.\n<strike torso> <rolled 9 9 1 1 1>"),
    ("marco_88", "Bello scontro, vi seguo!"),
    (NICO, "He blocks, too late. <parry> <rolled 8 1 1 1>"),
    (NICO, "<strike legs>"),
    ("Luca Rossi", "Io farei così. <yield>"),
    ("Ada", "Slow.\nVita: 10\nShe is too slow. <dodge>"),
]
BOUT = referee(HEADER).session


def thread(text, earlier=()):
    return read_thread(text, 1, BOUT.posters, BOUT.reader, earlier)


def found(text):
    return [
        (post.label if post.author is NOBODY else post.author or "admin", post.prose.split())
        for post in thread(text).found
    ]


def moves(text, earlier=()):
    """Who plays each tag, or `?` where reading asks."""
    return [
        ("?" if post.refusal else post.author or "admin", tag)
        for post in thread(text, earlier).posts
        for tag in BOUT.reader.tags(post.prose)
    ]


def notes(text):
    return [(note.reason, note.text) for post in thread(text).posts for note in post.notes]


def written(skin, posts):
    return [(name, text.replace("\n", " ") if skin.one_line else text) for name, text in posts]


SPANS = [(0, 7), (0, 2), (1, 4), (2, 5), (3, 7), (0, 4)]
TITLES = ["Il guado", f"Ada vs {NICO}", "Il guado [Ada]"]


@pytest.mark.parametrize(("name", "span", "title"), every_pair(SKINS, SPANS, TITLES))
def test_a_page_gives_its_posts_and_nothing_else(name, span, title):
    start, end = span
    posts = written(SKINS[name], POSTS[start:end])
    text = "".join(page(SKINS[name], posts, start, title))
    assert found(text) == [(author, prose.split()) for author, prose in posts]


@pytest.mark.parametrize("name", SKINS)
def test_a_move_in_a_topics_title_is_not_played(name):
    text = "".join(page(SKINS[name], written(SKINS[name], POSTS[:4]), title="[Pass] Duello!"))
    assert [author for author, _ in moves(text) if author != "?"] == ["Ada", "Ada", NICO, NICO]


@pytest.mark.parametrize("name", SKINS)
def test_one_post_is_enough(name):
    text = "".join(page(SKINS[name], written(SKINS[name], POSTS[1:2]), 1))
    assert moves(text) == [("Ada", "strike torso"), ("Ada", "rolled 9 9 1 1 1")]


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in SKINS
        if "{t" in SKINS[name].post.replace("{text", "").replace("{title", "")
        and name not in ("xenforo", "invision")
    ],
)
def test_a_page_with_its_newest_post_first_is_read_from_the_end(name):
    top, *posts, foot = page(SKINS[name], written(SKINS[name], POSTS))
    backwards = "".join([top, *reversed(posts), foot])
    assert found(backwards) == found("".join([top, *posts, foot]))
    assert sum("from the end" in w.message.id for w in thread(backwards).warnings) == 1


@pytest.mark.parametrize(
    ("times", "backwards"),
    [
        (["23:58", "00:02", "00:10"], False),
        (["00:10", "00:02", "23:58"], True),
        (["23:00", "21:00"], False),
        (["11:50 AM", "12:05 PM", "1:00 PM"], False),
        (["Ieri alle 22:32", "Oggi alle 09:10", "09:12"], False),
        (["09:12", "Ieri alle 22:32", "12/03/2026 23:00"], True),
        (["03/04/2026 21:00", "03/05/2026 09:00", "03/13/2026 08:00"], False),
        (["31/03/2026 21:00", "01/04/2026 09:00", "02/04/2026 08:00"], False),
        (["Mer 31 Déc - 21:00", "Jeu 1 Jan - 09:00"], False),
        (["3 giorni fa", "2 ore fa", "5 minuti fa"], False),
        (["il y a une heure", "il y a 3 heures", "il y a 2 jours"], True),
    ],
)
def test_which_times_run_backwards(times, backwards):
    text = "".join(f"Ada — {time}\nPost {n}.\n" for n, time in enumerate(times))
    numbers = [int(post.prose[-2]) for post in thread(text).posts]
    assert numbers == sorted(range(len(times)), reverse=backwards)


def test_pages_that_overlap_in_one_text_give_each_post_once():
    skin = SKINS["phpbb"]
    pages = [*page(skin, POSTS[:5]), *page(skin, POSTS[3:], 3)]
    assert moves("".join(pages)) == moves("".join(page(skin, POSTS)))


def test_pages_out_of_order_are_asked_about():
    text = "".join(f"Ada — {day}/03/2026 21:00\n<roll d{day}>\n" for day in (20, 21, 14, 15))
    assert [author for author, _ in moves(text)] == ["Ada", "Ada", "?", "Ada"]


@pytest.mark.parametrize(
    "label", ["Bo | Corvi", "[GDR] Bo", "Bo (Kiri)", "Marco | Bo", "Bo 🦊 Capitano", "Bo - Corvi"]
)
def test_a_name_beside_a_clan_is_that_posters_with_one_note(label):
    text = f"{label} — 21:04\n<pass>\n{label} — 21:05\nWell.\n"
    assert (moves(text), notes(text)) == ([("Bo", "pass")], [("label", label)])


@pytest.mark.parametrize(
    "label",
    ["Bo Rossi", "Mario Bo", "fan di Bo", "Ada | Bo", "Luca [GM]", "Bo_77", "Bo-Rossi", "Le Bo"],
)
@pytest.mark.parametrize(
    "heading",
    ["{} — 21:0{}", "Post by {} » Sat Mar 14, 2026 9:0{} pm", "{}\nInviato il 14/3/2026, 21:0{}"],
)
def test_a_name_that_may_be_somebody_elses_is_asked_about(heading, label):
    text = f"{heading.format('Ada', 4)}\nShe waits.\n{heading.format(label, 5)}\n<yield>\n"
    assert moves(text) == [("?", "yield")]


ADAS = "Post by Ada » Sat Mar 14, 2026 9:04 pm\n\nShe bows.\n\n"


@pytest.mark.parametrize(
    "heading",
    [
        "~ Bo ~ penned this on the 22nd at 15:19",
        "Bo",
        "Posted by Bo",
        "#2 Bo",
        "Bo, 21:30",
        "Marco, 21:30",
        "Marco\n21:30",
        "Bo · 2 hours ago",
        "Bo sent this on 14 March at 21:30.",
        "21:30 Bo shrugs.",
        "Top",
    ],
)
def test_a_move_under_a_heading_that_is_not_understood_is_asked_about(heading):
    assert moves(f"{ADAS}{heading}\nHe drops his sword. <yield>") == [("?", "yield")]


@pytest.mark.parametrize(
    "prose",
    [
        "Konoha, 14 marzo 2026\nPiove.",
        "Konoha, ore 21:30\nPiove.",
        "Ada\nvs\nBo\nPiove.",
        "Piove.\nBo arrivò alle 21:30.",
        "Piove.\nTre anni fa\nAveva giurato.",
        "Piove.\nBo: 10/12 PV",
        "Piove.\nBo: «Fermati!»",
        "Piove.\nAda",
        "Narrato - «Parlato»\nPiove.",
    ],
)
@pytest.mark.parametrize("name", ["phpbb", "forumactif, phpbb2", "forumfree", "discord", "smf"])
def test_prose_with_names_and_times_stays_its_authors(name, prose):
    posts = [("Ada", f"{prose}\n<pass>"), ("Bo", "Attende."), ("admin", "Tuona.")]
    assert moves("".join(page(SKINS[name], posts))) == [("Ada", "pass")]


@pytest.mark.parametrize("name", SKINS)
def test_a_name_at_the_end_of_a_post_takes_no_strangers_move(name):
    posts = [
        ("Bo", "Pronto."),
        ("Ada", "Attende.\nBo"),
        ("Marco", "Io dico <yield>"),
        ("Bo", "No."),
    ]
    assert moves("".join(page(SKINS[name], written(SKINS[name], posts)))) == [("?", "yield")]


@pytest.mark.parametrize("rank", ["Master", "admin", "MJ"])
def test_a_rank_is_not_the_master(rank):
    post = "{}\n" + rank + "\nMessages : 12\nSujet: Re: Le gué   Sam 14 Mar - 21:04\n{}\n"
    text = post.format("Ada", "Elle attend. <pass>") + post.format("Marco", "Stop. <end>")
    assert moves(text) == [("Ada", "pass"), ("?", "end")]


def test_names_under_their_posts_give_no_move_to_the_next_player():
    post = "{}\nPosted by {} on 14 March 2026 at 21:04\n\n"
    text = post.format("She bows.", "Ada") + post.format("He kneels. <yield>", "Bo")
    assert moves(text) == [("?", "yield")]


def test_a_bystander_cannot_post_for_a_fighter():
    assert moves(f"{ADAS}Post by Marco » Sat Mar 14, 2026 9:05 pm\nAda: <yield>") == [
        ("?", "yield")
    ]


def test_a_profile_may_list_moves():
    profile = (
        "{}\nMessages : 12\nAge : 20\nSpécialité : [Parade]\nSujet: Re: Gué   Sam 14 Mar - 21:04\n"
    )
    text = profile.format("Ada") + "Elle attend.\n" + profile.format("Bo") + "<pass>"
    assert (moves(text), [reason for reason, _ in notes(text)]) == (
        [("Bo", "pass")],
        ["signature"] * 2,
    )


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("21:05 Bo Para il colpo, tardi. <pass>", "Bo"),
        ("21:05 Bo Rossi ducks. <pass>", "?"),
        ("21:05 Bo alza la voce: «Ora!» <pass>", "Bo"),
        ("21:05 Bo sussurra a denti stretti. <pass>", "Bo"),
        ("21:05 Bo's friend ducks. <pass>", "?"),
        ("[21:05] Bo ducks. <pass>", "Bo"),
        ("[21:05] * Bo ducks. <pass>", "Bo"),
        ("[21:05] Marco ducks. <pass>", "?"),
    ],
)
def test_a_chat_goes_by_the_names_that_it_shows(line, author):
    assert moves(f"21:03 Bo Rossi [Wall]: Evening.\n21:04 Ada [Yard] Waits.\n{line}") == [
        (author, "pass")
    ]


LUNGE = "She lunges. <strike torso> <rolled 9 9 1 1 1>"
LUNGED = [("Ada", "strike torso"), ("Ada", "rolled 9 9 1 1 1")]


@pytest.mark.parametrize("name", [name for name in SKINS if SKINS[name].quote])
@pytest.mark.parametrize("text", [LUNGE, LUNGE.replace(" <", "\n<", 1)])
def test_each_sites_quote_is_not_played_again(name, text):
    skin = SKINS[name]
    quote = skin.quote.format(
        name="Ada", text=text.replace("\n", "\n> ") if skin.quote[0] == ">" else text
    )
    posts = [("Ada", text), ("Bo", f"{quote}He blocks. <parry>")]
    assert moves("".join(page(skin, posts))) == [*LUNGED, ("Bo", "parry")]
    assert moves("".join(page(skin, posts[1:], 1)), earlier=posts[:1]) == [("Bo", "parry")]


@pytest.mark.parametrize("heading", ["{}: ", "{} — 21:04\n", "by {} » Sat Mar 14, 2026 9:04 pm\n"])
@pytest.mark.parametrize(
    "quote", [LUNGE, f"Reply to: {LUNGE}", "Reply to: She lunges. <strike torso> <rol…"]
)
def test_story_and_moves_that_repeat_anothers_are_a_quote(heading, quote):
    text = f"{heading.format('Ada')}{LUNGE}\n{heading.format('Bo')}He blocks. <parry>\n{quote}"
    assert moves(text) == [*LUNGED, ("Bo", "parry")]


def test_discords_reply_shows_a_post_above_the_next_heading():
    text = f"Ada — 21:04\n{LUNGE}\nAda\n{LUNGE}\nBo — 21:05\n<parry>"
    assert moves(text) == [*LUNGED, ("Bo", "parry")]


@pytest.mark.parametrize(
    "text", ["Attende. <pass>", "Narrato - «Parlato»\n<pass>", "{}.\nAzione: <pass>"]
)
def test_two_players_may_write_the_same(text):
    posts = [(name, text.format(story)) for name, story in [("Ada", "Ride"), ("Bo", "Tace")] * 2]
    assert moves("".join(page(SKINS["phpbb"], posts))) == [(name, "pass") for name, _ in posts]


def test_a_fighter_called_post_does_not_take_every_post():
    session = referee(HEADER.replace("Bo:", "Post:")).session
    text = "".join(page(SKINS["phpbb on a phone"], POSTS[:2]))
    assert [p.author for p in read_thread(text, 1, session.posters, session.reader).posts] == [
        None,
        "Ada",
    ]


def test_a_quote_at_the_top_of_every_post_is_not_the_sites():
    posts = [(name, f"Marco wrote:\nWhy not, {name}? <yield>\nNo.") for name in ("Ada", "Bo")]
    assert moves("".join(page(SKINS["phpbb"], posts))) == [("?", "yield")] * 2


def test_anothers_line_in_the_middle_of_a_line_is_asked_about():
    waits = "She lowers her blade and waits in the reeds. <pass>"
    assert moves(f"Ada: {waits}\nBo: So it went - {waits} - and he smiles.")[1] == ("?", "pass")


def test_a_signature_may_have_unknown_buttons_under_it():
    post = "Ada — 21:0{}\n{}\nSteel remembers. [pass]\nBravo {}\n"
    text = post.format(1, "<strike head>", "uno") + post.format(2, "She circles.", "due")
    assert moves(text) == [("Ada", "strike head")]


def test_posts_of_one_day_are_put_in_order_by_their_numbers():
    post = "{}\nMar 14, 2026\n#{}\n{}\n"
    text = post.format("Bo", 3, "He kneels. <yield>") + post.format("Ada", 2, "She waits. <pass>")
    assert moves(text) == [("Ada", "pass"), ("Bo", "yield")]


@pytest.mark.parametrize("name", [name for name in SKINS if not SKINS[name].one_line])
def test_a_page_that_has_grown_since_a_ruling_raises_no_alarm(referee, name):
    skin, header = SKINS[name], HEADER.replace(f"Bo: {ALDO}, ", "")
    signed = [
        (who, text + f"\nIo sono {who}, e non temo nulla." * skin.signs) for who, text in POSTS
    ]
    first, later = (
        signed[:2],
        [signed[3], ("Ada", "Ride.\n" + signed[1][1].rpartition("\n")[2] * skin.signs)],
    )
    ruling = referee(header + "".join(page(skin, first)), "--last").out
    grown = header + "".join(page(skin, [*first, ("admin", ruling), *later], copied=3))
    assert referee(grown).err == ""
    assert "no longer matches" in referee(grown.replace("wades in", "walks in")).err


@pytest.mark.parametrize("poster", ["Di", "Il Corvo", "Da Vinci", "Goblin 2", "Mar", "Lei"])
def test_a_name_may_be_one_of_the_sites_words(poster):
    session = referee(HEADER.replace("Bo:", f"{poster}:")).session
    for name, skin in SKINS.items():
        text = "".join(page(skin, [("Ada", "Attende. <pass>"), (poster, "Cede. <yield>")]))
        posts = read_thread(text, 1, session.posters, session.reader).posts
        assert [post.author for post in posts] == ["Ada", poster], name


LEGEND = "Narrato - Parlato - Pensato - Sussurrato - Ricordato in un sogno"


def test_a_legend_that_all_players_use_is_prose_and_makes_no_quote():
    posts = [("Ada", f"{LEGEND}\nAttende.\n<pass>"), ("Bo", f"{LEGEND}\n<pass>")]
    assert found("".join(page(SKINS["phpbb"], posts))) == [(who, its.split()) for who, its in posts]
    twins = [(who, f"{LEGEND}\n<pass>") for who in ("Ada", "Bo")]
    assert thread("".join(page(SKINS["phpbb"], twins))).posts[1].refusal


def test_a_move_before_a_colon_introduces_no_quote():
    aside = "((OOC: is <undo> allowed here?))"
    assert ("Ada", "strike Bo head") in moves(f"Bo: Well. {aside}\nAda: <strike Bo head> {aside}")


def test_a_name_in_an_aside_starts_no_post():
    (post,) = thread("Ada: <pass>\n((Bo: write <yield> if you are done))").posts
    assert (post.author, post.refusal) == ("Ada", None)
