"""What each system's form offers, and the tags that its picks become."""

import pytest
from ringside import Ringside
from sheets import ALDO, BRUNA, DUELLIST

from tenzone.forms.fields import dotted
from tenzone.referee.controls import control_moves, controls
from tenzone.referee.turn_form import turn_form, turn_moves
from tenzone.telling.sentences import Translator
from tenzone.web.rendering import TEMPLATES
from tenzone.wording.message import Mistake

PAGE = TEMPLATES.from_string('{% from "moves.html" import fields with context %}{{ fields(form) }}')
NINJA = {"speed": 9, "dexterity": 5, "limit": 5}
SAE = {"strength": "d8", "vigor": "d8"}


class Table(Ringside):
    @property
    def now(self):
        return self.fight._session.log.state, self.fight._session.system

    def tell(self, hidden=()):
        return Translator("en", lambda: self.fight._session.vocabulary, frozenset(hidden))

    def form(self, who, values=None):
        return turn_form(*self.now, who, values or {}, self.now[0].debts)

    def html(self, who, values=None, hidden=()):
        return PAGE.render(form=self.form(who, values), tell=self.tell(hidden))

    def offers(self, who, name, values=None):
        form = self.form(who, values)
        (field,) = (field for field in form.fields() if field.name == name)
        return {o.value: self.tell()(dotted(o.label, o.hint)) for o in field.options if o.value}

    def tags(self, who, values):
        return " ".join(map(self.tell(), turn_moves(*self.now, who, values)))

    def mistake(self, who, values):
        with pytest.raises(Mistake) as raised:
            self.tags(who, values)
        return self.tell()(raised.value.message)

    def controls(self, who):
        return [control.name for control in controls(*self.now[::-1], who)]

    def control(self, name, **values):
        values = {f"c.{name}.{key.replace('_', '.')}": value for key, value in values.items()}
        return self.tell()(*control_moves(*self.now[::-1], None, name, values))


def duel(**ada):
    return Table("duel", {"Ada": {**DUELLIST, **ada}, "Bo": DUELLIST})


def test_a_duellist_without_breath_or_fate_is_offered_rest_and_flight():
    table = duel(breath="0/15")
    assert list(table.offers("Ada", "m.move")) == ["rest", "flee"]
    assert table.form("Ada").submits


def test_owed_dice_leave_only_a_field_for_their_faces():
    table = duel()
    table.post("Ada", "<attack>")
    assert [field.name for field in table.form("Ada").fields()] == ["m.faces.Ada"]
    assert "Ada owes d8, d6!" in table.html("Ada")
    assert table.tags("Ada", {"m.faces.Ada": "3, 6+2"}) == "<rolled 3 6 2>"
    assert "“x”" in table.mistake("Ada", {"m.faces.Ada": "3 x"})


@pytest.mark.parametrize(("face", "faints"), [(6, False), (7, True)])
def test_keeping_a_roll_warns_of_fainting(face, faints):
    table = duel(breath=2, fate=1)
    table.post("Ada", f"<attack> <rolled {face} 1>")
    assert table.offers("Ada", "m.move")["keep"] == f"Keep · breath 2 → −{face - 2}"
    assert ("you faint" in table.html("Ada")) == faints


@pytest.mark.parametrize("own", ["Hello.", "<attack> <rolled 5 2>"])
@pytest.mark.parametrize("sealed", ["<attack>", "<attack> <rolled 8 5>", "<flee> <rolled 1>"])
def test_a_duel_form_tells_nothing_of_the_opponents_choice(own, sealed):
    table = duel(fate=2)
    table.post("Ada", own)
    before = table.html("Ada")
    table.post("Bo", sealed)
    assert table.html("Ada") == before


@pytest.fixture
def ambush():
    """Two attacks wait on Bo, and an older one on his ally Cy."""
    bo = {**NINJA, "side": "blue"}
    table = Table("limit", {"Ada": {**NINJA, "speed": 20}, "Bo": bo, "Cy": bo})
    table.post("Ada", "<attack Wind Blade at Cy> <attack Twin Stars at Bo>")
    return table


def test_a_limit_turn_is_written_in_the_order_of_its_phases(ambush):
    values = {
        "m.active.2": "use:Kunai",
        "m.active.2.support": "use:Focus",
        "m.answer.2-2": "cover",
        "m.answer.2-1": "use:Wall",
        "m.answer.1-1": "take",
        "m.intercept": "Cy",
    }
    tags = ambush.tags("Bo", values)
    assert tags == "<intercept Cy> <take> <defend Wall x2> <attack Kunai + Focus>"
    ambush.post("Bo", tags)


LIMIT_BOOK = {
    "Fan": {"kind": "attack", "limit": 1, "targets": 2, "amount": "1..3", "types": "fire"},
    "Nova": {"kind": "attack", "limit": 1, "uses": 0},
    "Straw": {"kind": "barrier", "limit": 1, "fails_against": "fire"},
    "Mend": {
        "kind": "support",
        "limit": 1,
        "targets": "ally",
        "effects": [{"change": {"life": 5}}],
    },
}


@pytest.fixture
def teams():
    fast = {**NINJA, "speed": 20, "side": "red"}
    fighters = {"Ada": fast, "Al": fast, "Bo": NINJA, "Cy": NINJA}
    return Table("limit", fighters, techniques=LIMIT_BOOK)


def test_a_limit_technique_brings_its_own_targets_and_amount(teams):
    values = {"m.active.1": "use:Fan", "m.active.2": "use:Mend"}
    assert list(teams.offers("Ada", "m.active.2.target", values)) == ["Ada", "Al"]
    more = {"m.active.1.at.Bo": "yes", "m.active.1.at.Cy": "yes", "m.active.1.amount": "2"}
    assert more.keys() <= {field.name for field in teams.form("Ada", values).fields()}
    tags = teams.tags("Ada", values | more | {"m.active.2.target": "Al"})
    assert tags == "<attack Fan 2 at Bo, Cy> <use Mend at Al>"
    teams.post("Ada", tags)


def test_a_limit_form_describes_techniques_and_says_why_some_are_closed(teams):
    offered = teams.offers("Ada", "m.active.1")
    assert "the target gets +5 life" in offered["use:Mend"]
    assert "use:Nova" not in offered
    assert "Ada has no use of Nova left" in teams.html("Ada")
    teams.post("Ada", "<Fan 1 at Bo>")
    teams.post("Al", "<pass>")
    assert "meet an attack of type fire" in teams.html("Bo")


def test_each_phase_shows_the_limit_left_and_offers_what_fits(ambush):
    html = ambush.html("Bo", {"m.answer.2-1": "use:Wall", "m.active.1": "use:Fireball"})
    assert "<output>1</output> / 6" in html
    assert "<output>2</output> / 6" in html
    offered = ambush.offers("Bo", "m.answer.2-1")
    assert offered["use:Wall"] == "Wall · Limit 5 · power 15 · 10 chakra"
    assert not {"use:Tower", "use:Kunai", "cover"} & set(offered)
    assert "cover" in ambush.offers("Bo", "m.answer.2-2")


def test_a_hidden_attackers_numbers_stay_hidden(ambush):
    assert "Limit 2 · power 4<" in ambush.html("Bo")
    assert "Limit ? · power ?<" in ambush.html("Bo", hidden=["Ada"])


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"m.answer.2-2": "use:Wall"}, "“Answer” is still empty"),
        ({"m.answer.2-1": "take", "m.answer.2-2": "cover"}, "no defence before it"),
        ({"m.answer.2-1": "take", "m.answer.2-1.support": "use:Brace"}, "needs a defence"),
        ({"m.active.1.target": "Ada"}, "Action 1: “Technique”"),
        ({"m.answer.1-1": "take"}, "no longer on offer"),
    ],
)
def test_a_half_filled_limit_row_is_a_mistake(ambush, values, cause):
    assert cause in ambush.mistake("Bo", values)


def test_a_betrayal_opens_allies_as_targets(ambush):
    assert list(ambush.offers("Bo", "m.active.1.target", {"m.betray": "yes"})) == ["Ada", "Cy"]


def test_a_hail_of_attacks_shares_a_last_row():
    hail = {"Hail": {"kind": "attack", "limit": 1, "power": 1, "hits": 50}}
    table = Table("limit", {"Ada": {**NINJA, "speed": 20}, "Bo": NINJA}, techniques=hail)
    table.post("Ada", "<Hail>")
    rows = [f.name for f in table.form("Bo").fields() if f.name.startswith("m.answer")]
    table.post("Bo", table.tags("Bo", dict.fromkeys(rows, "take")))
    assert (len(rows), table["Bo"].life) == (12, 50)


def skirmish(**bruna):
    armed = {"off": {"name": "dagger", "damage": 2}}
    sheets = {"Aldo": {**ALDO, **armed, "dexterity": 9}, "Bruna": {**BRUNA, **armed, **bruna}}
    return Table("reaction", sheets, dice="seed")


def test_an_attack_that_needs_an_advance_is_offered_and_one_too_far_is_not():
    table = skirmish(position=7)
    assert "strike" in table.offers("Aldo", "m.main")
    values = {"m.movement": "advance:Bruna", "m.main": "strike", "m.main.zone": "head"}
    table.post("Aldo", table.tags("Aldo", values))
    assert "m.main" not in [field.name for field in skirmish(position=30).form("Aldo").fields()]


def test_the_attack_comes_first_unless_a_movement_must():
    assert next(skirmish().form("Aldo").fields()).name == "m.main"
    assert next(skirmish(position=7).form("Aldo").fields()).name == "m.movement"


def test_the_zone_is_left_to_the_text_unless_picked():
    table = skirmish()
    assert table.tags("Aldo", {"m.main": "strike", "m.main.zone": ""}) == "<strike>"
    assert "“Action”" in table.mistake("Aldo", {"m.main.zone": "head"})
    assert table.tags("Aldo", {"m.off": "strike"}) == "<strike off hand>"


def test_each_defence_shows_its_dice_and_either_hand_may_meet_one_attack():
    table = skirmish(dexterity=5)
    table.post("Aldo", "<strike head>")
    offered = table.offers("Bruna", "m.answer.1")
    dice = [offered[means].split(" · ")[-2] for means in ("main:parry", "off:parry", "dodge:dodge")]
    assert dice == ["4d10", "2d10", "5d10"]


def test_each_parry_goes_to_the_hand_that_was_named():
    table = skirmish()
    table.post("Aldo", "<strike head> <strike legs>")
    values = {"m.answer.1": "off:parry", "m.answer.2": "main:parry"}
    assert table.tags("Bruna", values) == "<parry 2> <parry 1>"
    assert table.tags("Bruna", values | {"m.answer.2": "take"}) == "<parry 1 off hand> <take 2>"
    assert "only one" in table.mistake("Bruna", values | {"m.answer.1": "main:parry"})
    assert "attack 1" in table.mistake("Bruna", {"m.answer.2": "take"})


def test_a_walk_after_a_runner_is_told_apart_from_a_chase():
    table = skirmish()
    table.post("Aldo", "<flee>")
    offered = table.offers("Bruna", "m.movement")
    assert offered["chase:Aldo"].startswith("Chase Aldo")
    assert "not a chase" in offered["advance:Aldo"]
    assert "strike" in table.offers("Bruna", "m.main")


@pytest.mark.parametrize("vitality", ["5/20", "9/20"])
def test_the_answers_to_a_hit_show_their_prices_and_may_need_a_draw(vitality):
    table = Table("wounds", {"Sae": {**SAE, "vitality": vitality}, "Oni": SAE})
    table.master("<damage Sae 11>")
    assert "m.draw" in table.html("Sae")
    assert table.offers("Sae", "m.answer")["both"] == "Soak and endure · −1 nindo · −10 vitality"
    tags = table.tags("Sae", {"m.answer": "endure", "m.draw": "yes"})
    assert tags == "<draw> <endure>"
    table.post("Sae", tags)


def test_a_draw_goes_where_vitality_has_run_short():
    table = Table("wounds", {"Sae": {**SAE, "vitality": 6, "stunned": True}, "Oni": SAE})
    values = {"m.recover": "pay", "m.draw": "yes", "m.action": "gather", "m.action.amount": "9"}
    assert table.tags("Sae", values) == "<draw> <recover pay> <gather 9>"
    small = values | {"m.action.amount": "1"}
    assert table.tags("Sae", small) == "<recover pay> <draw> <gather 1>"
    assert "“Amount”" in table.mistake("Sae", values | {"m.action": "attack"})
    assert "“Amount”" in table.mistake("Sae", {"m.action": "gather"})


def test_a_held_action_adds_a_second():
    table = Table("wounds", {"Sae": SAE, "Oni": SAE})
    assert "m.second" not in table.html("Sae")
    table.post("Sae", "<hold>")
    table.post("Oni", "<pass>")
    assert "attack" in table.offers("Sae", "m.second")
    values = {"m.action": "gather", "m.action.amount": "2", "m.second": "attack"}
    tags = table.tags("Sae", values | {"m.second.accelerations": "2"})
    assert tags == "<gather 2> <attack accelerations 2>"


def test_controls_that_cannot_apply_are_left_out():
    table = skirmish()
    assert table.controls(None) == [
        "set",
        "remove",
        "skip",
        "award",
        "change",
        "give",
        "roll",
        "undo",
        "end",
    ]
    table.post("Aldo", "<flee>")
    assert {"escape", "corner"} < set(table.controls(None))
    table.master("<end>")
    assert table.controls(None) == ["award", "roll", "undo"]
    assert table.controls("Aldo") == ["roll", "undo"]


def test_controls_print_their_moves():
    table = Table("wounds", {"Sae": SAE, "Oni": SAE})
    assert table.control("rest", who="Sae", minutes="6", minutes_unit="60") == "<rest Sae 6h>"
    assert table.control("roll", dice=" 4d10>=7 ") == "<roll 4d10>=7>"
    assert table.control("set", who="Sae", key="vigor", value="d10") == "<set Sae vigor d10>"
    assert table.control("hit", who="Sae", degrees="0", nindo="yes") == "<hit Sae nindo>"


@pytest.mark.parametrize(
    "text", ["5> <end", "5>", "<end>", "5&gt; &lt;end", "[quote]", "5 [end]", ""]
)
def test_free_text_cannot_leave_its_tag(text):
    with pytest.raises(Mistake):
        duel().control("set", who="Ada", key="life", value=text)
    with pytest.raises(Mistake):
        duel().control("roll", dice=text)
