"""One fight, as it comes out of chats, forums and Discord."""

import csv
import html
import io

import pytest
from covering import every_pair

HEADER = """\
---
regole: reaction
dadi: tavolo
combattenti:
  Ardesia: {forza: 5, destrezza: 4, resistenza: 3, primaria: {nome: spada, danno: 6}}
  Niccolò d'Alba: {forza: 3, destrezza: 6, resistenza: 2, primaria: {nome: mazza, danno: 5}, alias: [nico.77]}
---
"""  # noqa: E501
A, N = "Ardesia", "Niccolò d'Alba"
POSTS = [
    (A, "<In guardia, messere!> Avanza e cala la spada. <botta gambe> <tirato 7 8 9 1 2>"),
    (N, "Scarta di lato, imprecando. <schivata> <tirato 7 7 1 1 1 1>"),
    (N, "«Ora tocca a me.» Mulina la mazza. <botta torso> <tirato 9 9 1 1 1>"),
    (A, "Alza la lama, troppo tardi. <parata> <tirato 8 1 1 1>"),
]
FIRST = POSTS[0][1]


def laid_out(template, posts=POSTS):
    return "".join(template.format(name=n, text=t, m=f"{i:02}") for i, (n, t) in enumerate(posts))


def as_csv(posts, **dialect):
    out = io.StringIO()
    out.write(dialect.get("delimiter", ",").join(["AuthorID", "Author", "Date", "Content"]) + "\n")
    rows = [(1234, name, "2026-03-14T21:00", text, "", "") for name, text in posts]
    csv.writer(out, quoting=csv.QUOTE_ALL, **dialect).writerows(rows)
    return out.getvalue()


def chat_row(minute, name, text, kind="A"):
    return (
        f'<div class="chat_row_{kind}"><span class="chat_time">21:{minute:02}</span>'
        '<span class="chat_icons"><img src="x.png"></span>'
        f'<span class="chat_name"><a href="#">{name}</a><span class="chat_tag"> [Parata]</span>: '
        f'</span> <span class="chat_msg"><span class="color2">{html.escape(text)}</span>'
        "</span></div>"
    )


ROWS = [chat_row(minute, *post) for minute, post in enumerate(POSTS)]
PLAIN = "{name}: {text}\n"
DISCORD = "{name} — Oggi alle 09:{m}\n{text}\n"
EXPORTED = "[14/03/2026 21:{m}] {name}\n{text}\n\n\n"
GDRCD = "21:{m} {name} [Cortile] {text}\n"
FORUMACTIF = "Re: Duel\nMessage par {name} Sam 20 Fév - 15:{m}\n{text}\n\n"

FORMS = {
    "bold names": laid_out("**{name}:** {text}\n"),
    "bbcode names": laid_out("[b]{name}[/b] : {text}\n"),
    "names with a place": laid_out("{name} [Cortile]: {text}\n"),
    "gdrcd": "La pioggia.\n" + laid_out(GDRCD + "21:{m} Passante [Portico] guarda.\nTuona.\n"),
    "gdrcd tight": laid_out("21:{m}{name}: {text}\n"),
    "gdrcd with a position that is a move": laid_out("21:{m} {name} [Parata]: {text}\n"),
    "gdrcd html": "<!DOCTYPE html><html><body>" + "".join(ROWS) + "</body></html>",
    "gdrcd html with the master": "\n".join(
        ['<div class="chat_row_M"><span class="chat_master">Piove.</span></div>', *ROWS]
    ),
    "discord": "14 marzo 2026\n" + laid_out(DISCORD),
    "discord in english": laid_out("{name} 🦊 — Today at 7:{m}\u202fPM\n{text}\n"),
    "discord in german": laid_out("{name} — Gestern um 22:{m} Uhr\n{text}\n"),
    "discord with dates": laid_out("{name} — 14/03/2026\n{text}\n"),
    "discord over three lines": laid_out("{name}\n — \nAujourd’hui à 09:{m}\n{text}\n"),
    "discord with a role": laid_out("{name}\nRole icon, Duellanti — 3/14/26, 9:{m} PM\n{text}\n"),
    "discord with a server tag": laid_out("{name}\n[ARN]\n — 21:{m}\n{text}\n"),
    "discord proxies": laid_out("{name}\nAPP\n — 09:{m}\n{text}\n"),
    "discord compact": laid_out("[21:{m}]{name}: {text}\n"),
    "discord with others": laid_out(
        DISCORD + "Arbitro\nAPP\n — Ieri alle 22:33\nTocca a te\nLuca — 09:30\nBello! «Forza!»\n"
    ),
    "exported": laid_out(EXPORTED).replace(N, "nico.77#0000 (pinned)"),
    "exported with blocks": f"{'=' * 62}\nGuild: G\nTopic: usa <passa>\n{'=' * 62}\n\n"
    + laid_out("[3/14/2026 9:{m} PM] {name}\n{text}\n\n{{Embed}}\nArdesia: gif\n\n\n"),
    "csv": as_csv([*POSTS[:2], ("luca", 'Bravi,\n"davvero"'), *POSTS[2:]]),
    "csv saved by a spreadsheet": as_csv(POSTS, delimiter=";"),
    "csv and then a typed post": as_csv(POSTS[:3]) + laid_out(PLAIN, POSTS[3:]),
    "discord with a hyphen": laid_out("{name} - Oggi alle 21:{m}\n{text}\n"),
    "discord in dutch": laid_out("{name} — Vandaag om 21:{m}\n{text}\n"),
    "exported in canada": laid_out("[2026-03-14 21 h {m}] {name}\n{text}\n\n"),
    "exported and then typed": laid_out(EXPORTED, POSTS[:3])
    + "{Reactions}\n🎲\n"
    + laid_out(PLAIN, POSTS[3:]),
    "forumactif just now": laid_out("Message par {name} il y a une heure\n{text}\n"),
    "gdrcd html with a typed post": "\n".join([*ROWS[:2], laid_out(PLAIN, POSTS[2:3]), ROWS[3]]),
    "gdrcd html with an emoticon": "".join(ROWS).replace("Scarta", "&gt;.&lt; Scarta"),
    "forumactif": laid_out(FORUMACTIF),
    "forumactif run together": laid_out("Messagepar {name} Aujourd'hui à 15:{m}\n{text}\n"),
    "forumattivo": laid_out("Messaggio Da {name} Sab Feb 20, 2021 3:{m} pm\n{text}\n"),
    "phpbb": laid_out("by {name} » Sat Feb 20, 2021 3:{m} pm\n{text}\n"),
    "forumfree": laid_out("{name}\nview post Inviato il 14/3/2026, 21:{m}   Top\n{text}\n\n"),
    "bbcode in tags": laid_out(PLAIN).replace("<botta", "<[color=#f00][i]botta[/i][/color]"),
    "markdown in tags": laid_out(PLAIN)
    .replace("<botta", "||<**botta**")
    .replace("<tirato", "<*tirato*"),
    "escaped tags": laid_out(PLAIN).replace("<tirato", "\\<tirato").replace("<botta", "&lt;botta"),
    "html in tags": laid_out(PLAIN).replace("<botta", "<b><<i>botta</i>"),
}

QUOTES = [
    f"[quote]{FIRST}[/quote]",
    f'[QUOTE="{A}"]\n{A}: {FIRST}\n[quote]<botta gambe>[/quote]\n[/QUOTE]\n',
    f"> {FIRST}\n",
    f"\n> {A}: <botta gambe>\n> <tirato 7 8 9 1 2>\n",
    f"{A} a écrit:{FIRST}\n",
    f"{A} ha scritto:\nAvanza e cala la spada. <botta gambe>\n",
    f"{A} ha scritto: ↑sab mar 14, 2026 9:00 pm\n{FIRST}\n",
    f"CITAZIONE ({A} @ 14/3/2026, 21:00)\n{FIRST}\n",
]


@pytest.fixture
def read(referee):
    return lambda thread, *flags: referee(HEADER + thread, "--json", *flags)


def ends_well(result):
    status = result.json
    assert (status["refusal"], status["set_aside"]) == (None, [])
    assert (status["round"], status["waiting_for"]) == (3, [A])
    figures = [
        [f[key] for key in ("life", "effort", "dexterity")] for f in status["fighters"].values()
    ]
    return figures == [[7, 16, 4], [9, 15, 5]]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_recognised_without_a_flag(read, form):
    result = read(FORMS[form])
    assert (ends_well(result), result.err) == (True, "")


@pytest.mark.parametrize("form", ["csv", "gdrcd html", "exported"])
def test_the_thread_may_be_a_file_of_its_own(read, tmp_path, form):
    (path := tmp_path / "log").write_text(FORMS[form], "utf-16")
    assert ends_well(read("", "--thread", path))
    assert "not read" in read("Ardesia: <resa>", "--thread", path).err


@pytest.mark.parametrize("template", [PLAIN, DISCORD, FORUMACTIF])
@pytest.mark.parametrize("quote", QUOTES, ids=range(len(QUOTES)))
def test_quoted_moves_are_not_played_again(read, template, quote):
    result = read(laid_out(template, [POSTS[0], (N, quote + POSTS[1][1]), *POSTS[2:]]))
    assert (ends_well(result), result.err) == (True, "")


def test_discord_drops_the_marks_of_a_quote(read):
    result = read(laid_out(DISCORD, [POSTS[0], (N, f"{FIRST}\n{POSTS[1][1]}"), *POSTS[2:]]))
    assert (ends_well(result), "taken for a quote" in result.err) == (True, True)


@pytest.mark.parametrize(
    "framed",
    [
        "[quote]<passa>[/quote]",
        "> <passa>",
        "~~<passa>~~",
        "[s][passa][/s]",
        "<s><passa></s>",
        "[s][b]Va.\n<passa>[/b][/s]",
    ],
)
def test_a_quoted_move_that_nobody_made_earns_a_warning(read, framed):
    result = read(f"{A}: Aspetta.\n{framed}")
    assert (result.json["round"], result.json["warnings"][0]["line"]) == (1, 9)


@pytest.mark.parametrize("text", ["[quote]<passa>", "<passa>[/quote]", f"{N} wrote:\n<passa>"])
def test_a_quote_without_bounds_is_refused(read, text):
    assert read(f"{A}: {text}").json["refusal"]["code"] == "unreadable-move"


def test_strike_is_a_move_unless_it_is_closed(read):
    assert read(f"{A}: Cala la spada alla testa. [strike]").json["waiting_for"] == [N]
    assert read(f"{A}: [strike]Fugge[/strike] Resta.").json["refusal"] is None


@pytest.mark.parametrize(
    "name",
    ["Passante", "luca_88", "Ardesio", "marco", "xXdarkXx", "Kimberly", "Clemente", "Ardesia2"],
)
@pytest.mark.parametrize("template", [PLAIN, DISCORD, EXPORTED, GDRCD, FORUMACTIF, "csv", "html"])
def test_a_move_under_an_unknown_name_is_reported(read, template, name):
    posts = [(A, "Aspetta."), (name, "<passa>")]
    special = {"csv": as_csv(posts), "html": "".join(chat_row(0, *post) for post in posts)}
    status = read(special.get(template) or laid_out(template, posts)).json
    assert (status["refusal"]["code"], status["round"]) == ("unreadable-move", 1)
    assert f"“{name}”" in status["refusal"]["message"]


@pytest.mark.parametrize(
    "label",
    [
        "Poi",
        "Fase Attiva",
        "Finalmente",
        "Ardesia grida",
        "Botta",
        "e dice",
        "Slot Difesa",
        "Contrattacco",
    ],
)
def test_a_label_is_not_a_name(read, label):
    result = read(f"{A}: Aspetta.\n{label}: <passa>")
    assert (result.json["round"], result.err) == (2, "")


def test_a_doubtful_label_is_played_with_a_warning(read):
    result = read(f"{A}: Aspetta.\nBorbotta: «Bah.» <passa>")
    assert (result.json["round"], "“Borbotta”" in result.err) == (2, True)


@pytest.mark.parametrize("template", [DISCORD, EXPORTED, "csv"])
def test_a_player_cannot_post_for_another_inside_a_message(read, template):
    posts = [(A, f"Ride.\n{N}: <resa>"), (N, "Eh no.")]
    status = read(as_csv(posts) if template == "csv" else laid_out(template, posts)).json
    assert (status["refusal"]["code"], status["over"]) == ("unreadable-move", False)


def test_the_master_may_post_for_anyone_inside_a_message(read):
    assert read(laid_out(DISCORD, [("Master", f"{A}: <passa>")])).json["round"] == 2


def test_a_chat_line_with_no_time_and_no_name_is_the_masters(read):
    status = read(f"21:00 {A} Aspetta.\nUn tuono. <imposta Ardesia PV 3>\n").json
    assert status["fighters"][A]["life"] == 3


def test_a_bracket_that_could_be_a_position_or_a_move_is_refused(read):
    assert "position or a move" in read(f"21:00 {A} [Passa] Aspetta.").json["refusal"]["message"]
    assert read(f"21:00 {A} [passa] Aspetta.").json["round"] == 2


@pytest.mark.parametrize(
    "thread",
    [
        chat_row(0, "Ardesia ti sussurra", "<passa>", kind="S"),
        f"21:00 {A} Aspetta.\n{A} ti sussurra: <passa>",
        f"Dadi\nAPP\n — 09:00\n{A}: <passa>",
    ],
)
def test_a_move_in_a_whisper_or_from_a_bot_only_earns_a_warning(read, thread):
    result = read(thread)
    assert (result.status, result.json["round"], "not played" in result.err) == (0, 1, True)


def test_a_log_saved_newest_first_is_read_from_its_end(read):
    result = read("".join(reversed(ROWS)))
    assert (ends_well(result), "read from the end" in result.err) == (True, True)


@pytest.mark.parametrize("time", ["21:{m}", "(21:{m})", "[9:{m} PM]", "- 14/03/2026 21:{m}"])
def test_typed_posts_that_end_in_falling_times_are_not_played_in_a_guessed_order(read, time):
    lines = laid_out(f"{{name}}: {{text}} {time}\n").splitlines(keepends=True)
    assert ends_well(read("".join(lines)))
    backwards = read("".join(reversed(lines)), "--lang", "en")
    assert (backwards.status, "times that run backwards" in backwards.out) == (1, True)
    countdown = "".join(
        f"{n}: {text} {time.format(m=50 - i)}\n" for i, (n, text) in enumerate(POSTS)
    )
    assert read(countdown).status == 1
    assert ends_well(read(countdown.replace("\n", ", dice.\n", 1)))


@pytest.mark.parametrize("note", ["\nEdited by Ardesia - 19/5/2023, 00:16", " (modificato)"])
def test_an_edited_post_earns_a_warning(read, note):
    result = read(laid_out(PLAIN).rstrip() + note)
    assert (ends_well(result), "was edited" in result.err) == (True, True)


@pytest.mark.parametrize(
    ("template", "markup", "language"),
    every_pair(
        [PLAIN, DISCORD, EXPORTED, "csv", "21:{m} {name} {text}\n"],
        ["text", "bbcode", "markdown"],
        ["en", "it", "fr"],
    ),
)
def test_our_answers_can_be_pasted_back_in_any_form(referee, read, template, markup, language):
    lay = as_csv if template == "csv" else lambda posts: laid_out(template, posts)
    posts = []
    for post in [(A, "<botta>"), *POSTS]:
        posts.append(post)
        answer = referee(HEADER + lay(posts), "--last", "--format", markup, "--lang", language)
        posts.append(("arbitro_bot" if template != PLAIN else "Master", answer.out))
    result = read(lay(posts))
    assert [refusal["code"] for refusal in result.json.pop("set_aside")] == ["no-zone"]
    result.json["set_aside"] = []
    assert (ends_well(result), result.err) == (True, "")


@pytest.mark.parametrize("markup", ["text", "bbcode", "markdown"])
def test_an_answer_pasted_straight_under_a_post_leaves_its_fingerprint(referee, markup):
    file = HEADER + laid_out(PLAIN)
    assert referee(file + referee(file, "--last", "--format", markup).out).err == ""


@pytest.mark.parametrize(
    "thread",
    [
        f"{A}\nInviato il 14/3/2026, 21:00\nVa.\nbruna_92\nInviato il 14/3/2026, 21:09\n<resa>",
        f"21:00 {A} Va.\n21:05 {A} Rossi: basta <resa>",
        f"{A} — 21:00\nVa.\nPiet — Vandaag om 21:05\n<resa>",
        f"{A}: Va.\nMarco (spettatore): io farei <resa>",
        laid_out(EXPORTED, [(A, "Va.\n\n{Reactions}\n🎲")]) + "Ardesio: <resa>",
        laid_out(FORUMACTIF, [(A, "Va.\n\nMJ : posso? <imposta Ardesia PV -1>"), (N, "No.")]),
        f"{A}: Va.\n<botta torso>\n{N}: CITAZIONE ({A} @ 1/1)\nVa. [...]\n<resa>",
        f"{A}: Va.\nPiano.\n<tira d6>\n{N}: {A} a écrit:\nVa.\n<tira d6>",
        f"{A}: Marco ha scritto:\n<resa>",
        f"{A}: Il diario diceva:\n21:30 {N} entra in città.\n<resa>",
        laid_out(DISCORD, [(A, f"Ripensa.\n{N} — lo aspettava dalle 21:30\n<resa>")]),
    ],
    ids=range(11),
)
def test_a_move_that_may_be_somebody_elses_is_refused(read, thread):
    status = read(thread).json
    assert (status["refusal"]["code"], status["over"]) == ("unreadable-move", False)


@pytest.mark.parametrize(
    "thread",
    [
        laid_out(FORUMACTIF, [(A, f"Esita.\n\n{N} : “Arrenditi”, diceva.\n<resa>"), (N, "Bene.")]),
        f"{A}: Va.\nEdited by Ardesia - 14/3/2026, 21:10 <resa>",
        laid_out(FORUMACTIF, [("Marco", "Dai, su!"), (A, "Marco a écrit:\nDai, su!\n<resa>")]),
        f"{A}: Master a écrit:\n=== Tenzone: x ===\n<passa>\n=== /Tenzone 0 ===\n<resa>",
    ],
    ids=range(4),
)
def test_prose_that_looks_like_a_heading_leaves_a_move_with_its_author(read, thread):
    assert read(thread).json["fighters"][A]["out"] == "yielded"


@pytest.mark.parametrize("later", [[], POSTS[3:]])
def test_posts_typed_into_a_pasted_thread_are_pointed_out(read, later):
    typed = laid_out(PLAIN, POSTS[1 : 3 if later else 4])
    gap = "\n\n" if later else "\n"
    result = read(laid_out(DISCORD, POSTS[:1]) + gap + typed + laid_out(DISCORD, later))
    assert (ends_well(result), result.err.count("is read as a post by")) == (True, 1)


def test_a_thread_with_no_post_in_it_earns_a_warning(read):
    assert "No post" in read("Nome;Forza\nArdesia;5").err
