"""Fights that go on for as many posts as asked, with a line of prose in each post."""

from html import escape
from itertools import chain, cycle, islice

PROSE = "The rain has not let up, and the stones of the yard are slick underfoot. «Again!» "
PLENTY = 1_000_000
SEED = "9f3c71e8b04d5a26c8e1f7403b9d62a5"
"""Fixed, so that runs compare, and random enough to draw no warning."""

_DUELLIST = f"weapon: d8, armour: d6, shield: d4, skill: d6, life: {PLENTY}, breath: {PLENTY}"
_NINJA = f"dexterity: 5, life: {PLENTY}, chakra: {PLENTY}, limit: 9"
_SWORDSMAN = (
    f"strength: 4, dexterity: 4, stamina: 3, life: {PLENTY}, effort: {PLENTY}, "
    "main: {name: sword, damage: 1d6+2}"
)
_ARMOURED = "strength: d8, vigor: d8, fighting: d10, armour: 200, weapon: {name: kunai, bonus: d4}"

# For each system: the two sheets, the first post, and the posts that then repeat.
FIGHTS = {
    "duel": (_DUELLIST, _DUELLIST, [], ["Ada: <attack> <keep>", "Bo: <defend> <keep>"]),
    "limit": (
        f"speed: 9, {_NINJA}",
        f"speed: 5, {_NINJA}",
        ["Ada: <attack Fireball at Bo>"],
        ["Bo: <defend Wall> <attack Lightning at Ada>", "Ada: <defend Fence> <Fireball + Focus>"],
    ),
    "reaction": (
        _SWORDSMAN,
        _SWORDSMAN,
        [],
        ["Ada: <aggressive> <strike torso>", "Bo: <parry>", "Bo: <thrust head>", "Ada: <dodge>"],
    ),
    "wounds": (_ARMOURED, _ARMOURED, [], ["Ada: <attack Bo>", "Bo: <attack Ada>"]),
}


FORMS = {
    "typed": "{name}: {text}\n",
    "GDRCD": "21:04 {name} [Yard] {text}\n",
    "GDRCD HTML": '<div class="chat_row_A"><span class="chat_name">{name}</span> {escaped}</div>',
    "phpBB HTML": '<div class="post"><dl class="postprofile"><dd>Posts: 8</dd></dl>\n'
    '<div class="author">by <strong>{name}</strong></div>\n'
    '<div class="content"><blockquote>Well?</blockquote>{escaped}</div>\n'
    '<div class="signature">Farewell</div></div>\n',
    "Discord": "{name} — Today at 21:04\n{text}\n",
    "exported text": "[14/03/2026 21:00] {name}\n{text}\n\n",
    "exported CSV": '"1","{name}","2026","{text}"\n',
    "forum with quotes": "Message par {name} Sam 20 Fév - 15:26\n"
    "[quote]Well?[/quote][b]{text}[/b]\n",
}


def fight_file(rules: str, posts: int, form: str = "typed") -> str:
    ada, bo, first, repeated = FIGHTS[rules]
    header = (
        f"---\nrules: {rules}\nseed: {SEED}\nfighters:\n  Ada: {{{ada}}}\n  Bo: {{{bo}}}\n---\n"
    )
    parts = [header, "AuthorID,Author,Date,Content\n" * (form == "exported CSV")]
    for post in islice(chain(first, cycle(repeated)), posts):
        name, tags = post.split(": ")
        parts.append(FORMS[form].format(name=name, text=PROSE + tags, escaped=escape(PROSE + tags)))
    return "".join(parts)
