import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest
import yaml

from tenzone.core import judge
from tenzone.core.live_context import LiveContext
from tenzone.core.log import Log
from tenzone.core.targets import waiting_for
from tenzone.core.value import replace
from tenzone.dice import Fast
from tenzone.lab.move_odds import of_text
from tenzone.referee.transcript import referee
from tenzone.rules.reaction import events as reaction
from tenzone.rules.wounds import events as wounds
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, joined

SAMPLES = 1_200
SHEETS = {
    "Aldo": {"strength": 5, "dexterity": 4, "stamina": 3, "main": {"damage": "d4+2"}},
    "Bruna": {"strength": 3, "dexterity": 6, "stamina": 2, "armour": 3, "main": {"damage": 5}},
    "Caio": {"side": "Bruna", "strength": 2, "dexterity": 2, "stamina": 2},
    "Wolf": {"life": 10, "to_hit": 2, "to_stop": 2, "damage": "d6!"},
    "Sae": {"strength": "d8", "vigor": "d6", "fighting": "d8", "chakra": 3},
    "Demon": {"strength": "d10", "vigor": "d6"},
}
KNIFE = {"off": {"damage": 3, "class": "light"}}


def fight(names="Aldo Bruna", posts="", **keys):
    """A capitalised key changes that fighter's sheet, and any other goes into the header."""
    fighters = {name: SHEETS[name] | keys.pop(name, {}) for name in names.split()}
    header = {"rules": "wounds" if "Sae" in names else "reaction", "seed": "odds", **keys}
    text = yaml.safe_dump(header | {"fighters": fighters}, sort_keys=False)
    transcript = referee(f"---\n{text}---\n{posts}\n")
    assert not transcript.stopped_at, transcript.stopped_at.refusal.message
    return transcript.session


def told(session, message):
    return Translator("en", lambda: session.vocabulary)(message)


def refereed(session, *texts):
    """The events of these posts, each by the first who is awaited, under many dice."""
    log = Log(session.system, session.log.pages[0].entry)
    read = cache(session.reader.read)
    for sample in range(SAMPLES):
        source, events, log.state = Fast(sample), [], session.log.state
        for text in texts:
            if any(isinstance(event, reaction.Outrun) for event in events):
                break
            post = read(waiting_for(session.system, log.state)[0], text).post
            judge.play(context := LiveContext(session.system, log.state, source), log, post)
            log.state = context.state
            events += context.events
        yield events


def agree(seen, chances):
    assert sum(chances.values()) == 1
    assert set(seen) <= {outcome for outcome, chance in chances.items() if chance}
    for outcome, chance in chances.items():
        error = sqrt(SAMPLES * chance * (1 - chance))
        assert abs(seen[outcome] - SAMPLES * chance) <= 4 * error + 1.5, outcome


def check_blow(samples, blow, answer, place=0):
    hits, damages = Counter(), Counter()
    for events in samples:
        on_target = [
            e for e in events if isinstance(e, reaction.Compared) and e.target == blow.target
        ]
        hit = bool(on_target) and on_target[place].hit
        dealt = [e for e in events if isinstance(e, reaction.Damaged) and e.who == blow.target]
        hits[hit] += 1
        earlier = sum(compared.hit for compared in on_target[:place])
        damages[dealt[earlier].damage.total if hit and dealt else 0] += 1
    agree(hits, {True: answer.hit, False: 1 - answer.hit})
    agree(damages, answer.damage.chances())


def test_a_strike_worked_by_hand():
    """Two dice against one, each a success 4 times in 10."""
    session = fight(Aldo={"mastery": 1}, Bruna={"mastery": 1})
    (blow,) = of_text(session, "strike torso").blows
    by_defence = {told(session, joined(a.defence, " ")): a.hit for a in blow.answers}
    assert list(by_defence) == ["<take>", "<parry>", "<dodge>", "<wary> <parry>"]
    assert by_defence["<take>"] == Fraction(64, 100)
    assert by_defence["<parry>"] == Fraction(16, 100) + Fraction(48, 100) * Fraction(6, 10)
    assert by_defence["<wary> <parry>"] == Fraction(16, 100) * Fraction(6, 10)
    assert blow.on_hit.chances() == dict.fromkeys([2, 3, 4, 5], Fraction(1, 4))


@pytest.mark.parametrize(
    ("attack", "defence", "keys"),
    [
        ("<strike head>", "<parry>", {}),
        ("<aggressive> <charge> <thrust legs>", "<dodge>", {}),
        ("<guarded> <strike arm>", "<take>", {"Aldo": {"main": {"damage": "2d4!-1"}}}),
        ("<disarm>", "<wary> <parry>", {"Aldo": {"mastery": 8}}),
        ("<strike torso>", "<dodge>", {"Bruna": {"gear": {"mail": 12}}}),
    ],
)
def test_an_attack_has_the_referees_odds(attack, defence, keys):
    session = fight(**keys)
    (blow,) = of_text(session, attack, against=defence).blows
    (answer,) = blow.answers
    check_blow(refereed(session, attack, defence), blow, answer)
    assert answer in of_text(session, attack).blows[0].answers


def test_each_hand_has_its_own_odds():
    session, posts = (
        fight(Aldo=KNIFE),
        ["<charge> <strike torso> <strike head>", "<dodge 1> <parry 2>"],
    )
    samples = list(refereed(session, *posts))
    for place, blow in enumerate(of_text(session, posts[0], against=posts[1]).blows):
        check_blow(samples, blow, blow.answers[0], place)


def test_a_defence_has_the_odds_of_the_attacks_that_wait():
    attack, defence = "<aggressive> <strike torso> <strike head>", "<parry 2>"
    waiting = of_text(fight(posts=f"Aldo: {attack}", Aldo=KNIFE), defence).blows
    assert len(waiting) == 2
    assert waiting == of_text(fight(Aldo=KNIFE), attack, against=defence).blows


def test_a_sweep_has_odds_for_each_target():
    session, attack = fight("Aldo Bruna Caio"), "<sweep Bruna Caio torso>"
    _, blow = of_text(session, attack, against="dodge").blows
    assert blow.target == "Caio"
    check_blow(refereed(session, attack, "<dodge>", "<dodge>"), blow, blow.answers[0])


@pytest.mark.parametrize(
    ("names", "move"), [("Aldo Wolf", "<strike head>"), ("Wolf Aldo", "<parry>")]
)
def test_fates_thresholds(names, move):
    session = fight(names)
    (blow,) = of_text(session, move).blows
    (answer,) = blow.answers
    check_blow(refereed(session, move), blow, answer)


def test_only_legal_defences_are_listed():
    session = fight(
        "Bruna Aldo", "Bruna: <charge> <strike legs>\nAldo: <take>", Bruna={"effort": 2}
    )
    answers = of_text(session, "strike torso").blows[0].answers
    assert [told(session, joined(answer.defence)) for answer in answers] == ["<take>", "<parry>"]


def test_a_pursuer_has_to_catch_the_runner():
    session = fight("Bruna Aldo", "Bruna: <flee> <rolled 6>", dice="table")
    found = of_text(session, "<chase> <strike torso>", against="take")
    assert found.caught == Fraction(1, 2)
    assert found.blows[0].answers[0].hit == found.caught * (1 - Fraction(6, 10) ** 5)


def outcome(events):
    tried = [e for e in events if isinstance(e, wounds.Tried) and e.purpose == "attack"]
    if not tried:
        return "lost"
    if tried[0].trial.degrees is None:
        return "miss"
    landed = next(event for event in events if isinstance(event, wounds.Landed))
    stunned = any(getattr(e, "key", None) == "stunned" and e.who == "Demon" for e in events)
    return landed.wounds or ("stun" if stunned else "no effect")


@pytest.mark.parametrize(
    ("move", "keys"),
    [
        ("<attack>", {}),
        ("<attack accelerations 2 nindo>", {"Sae": {"quick": True, "weapon": {"bonus": "d4!"}}}),
        ("<attack>", {"Sae": {"wounds": 2, "fatigue": 2}}),
        ("<push 2> <attack>", {"Sae": {"wounds": 3}}),
        ("<recover> <attack>", {"Sae": {"stunned": True}}),
        ("<attack>", {"Sae": {"stunned": True}, "options": {"stunned_may_act": True}}),
        ("<attack>", {"Demon": {"stunned": True}}),
        ("<attack>", {"Demon": {"stunned": True}, "options": {"stunned_wounds": "add"}}),
        ("<attack>", {"Demon": {"extra": True, "armour": 2}}),
        ("<attack>", {"Sae": {"extra": True, "chakra": 0, "weapon": {"fixed": "2d6"}}}),
        (
            "<soak> <recover pay> <attack>",
            {
                "names": "Demon Sae",
                "posts": "Demon: <attack> <rolled 6 1 1>",
                "Demon": {"weapon": {"fixed": 17}},
                "Sae": {"wounds": 2},
                "dice": "table",
            },
        ),
    ],
)
def test_an_attack_in_wounds_has_the_referees_odds(move, keys):
    session = fight(**{"names": "Sae Demon", **keys})
    found = of_text(session, move)
    state = session.log.state
    session.log.state = replace(state, setup=replace(state.setup, table_dice=False))
    mild = {"lost": found.lost, "miss": found.miss, "no effect": found.no_effect}
    agree(
        Counter(map(outcome, refereed(session, move))), mild | {"stun": found.stun} | found.wounds
    )
    assert 0 < found.cut_off < 1e-11


def test_a_bow_worked_by_hand():
    """It hits on 4, which the best of d8! and d6! reaches 13 times in 16. Toughness is 5."""
    found = of_text(fight("Sae Demon", Sae={"weapon": {"fixed": 9, "ranged": True}}), "attack")
    assert (found.miss, found.wounds) == (Fraction(3, 16), {1: Fraction(13, 16)})


def test_a_second_attack_is_left_out_and_said_to_be():
    session = fight("Sae Demon", "Sae: <hold>\nDemon: <pass>")
    one, two = of_text(session, "attack"), of_text(session, "<attack> <attack>")
    assert two == one._replace(more_attacks=True) != one


@pytest.mark.parametrize(
    ("names", "move"), [("Aldo Bruna", "strike head"), ("Sae Demon", "attack")]
)
def test_odds_can_go_to_another_process(names, move):
    found = of_text(fight(names), move)
    assert pickle.loads(pickle.dumps((found, found.sections()))) == (found, found.sections())


@pytest.mark.parametrize(
    ("keys", "asked", "said"),
    [
        ({}, ["pass"], "no odds"),
        ({}, ["roll d6"], "no odds"),
        ({}, ["what a day"], "is not a move"),
        ({}, ["strike head", "Bruna"], "waiting for Aldo"),
        ({}, ["strike head", "Zed"], "Nobody in this fight"),
        ({}, ["strike head", None, "strike head"], "defen"),
        ({"names": "Aldo Wolf"}, ["strike head", None, "parry"], "Nobody could answer"),
        ({"names": "Bruna Caio Aldo"}, ["strike head"], "Bruna or Caio"),
        ({"posts": "Aldo: <yield>"}, ["strike head"], "over"),
        ({"names": "Sae Demon"}, ["gather 1"], "no odds"),
        ({"names": "Sae Demon"}, ["attack", None, "soak"], "--against is only for"),
        ({"Aldo": {"main": {"damage": "d200000"}}}, ["strike head"], "too large"),
        ({"names": "Sae Demon", "Sae": {"weapon": {"fixed": "d250000"}}}, ["attack"], "too large"),
    ],
)
def test_what_has_no_odds_is_told_why(keys, asked, said):
    session = fight(**keys)
    with pytest.raises(Mistake) as mistake:
        of_text(session, *asked)
    assert said in told(session, mistake.value.message)
