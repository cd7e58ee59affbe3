"""A text and a form's picks are one post, and advice mends both."""

import pytest
from sheets import ALDO, BRUNA, DUELLIST

from tenzone.reading.yaml_tree import from_python
from tenzone.referee import opening
from tenzone.table.actors import Link
from tenzone.table.draft import Undecided
from tenzone.table.errors import Conflict
from tenzone.table.fights import Fights
from tenzone.table.new_fight import NewFight

NINJAS = {
    "Kaede": {"speed": 20, "dexterity": 9, "limit": 4},
    "Ren": {"speed": 9, "dexterity": 5, "limit": 4},
}
KUNAI = {"m.active.1": "use:Kunai"}


class Table:
    def __init__(self, fights, rules, fighters, *posts, **header):
        start = opening.from_tree(from_python({"rules": rules, "fighters": fighters, **header}))
        self.fights, self.master = fights, fights.create(NewFight.of(start, "en"))
        links = fights.run(self.master, lambda access: access.seating.links())
        self.seats = {seat.fighter: Link(token) for seat, token in links if seat.fighter}
        for who, text in posts:
            self.post(who, text)

    def run(self, who, work):
        return self.fights.run(self.seats[who] if who else self.master, work)

    def post(self, who, text):
        verdict = self.run(who, lambda access: access.post(text))
        return getattr(verdict, "refusal", None)

    def text(self, who, sent):
        def compose(access):
            writer = access.composer(None)
            return writer.compose({"question": writer.question, **sent})[0]

        return self.run(who, compose)

    def advised(self, who, sent):
        """The fields at fault, and the draft that the advice makes, which is legal."""

        def mend(access):
            writer = access.composer(None)
            draft = writer.draft({"question": writer.question, **sent})
            fixes = draft.fixes(access.check(draft.post[0]))
            mended = draft.mended(fixes[0].tags) if fixes else None
            if mended:
                assert not hasattr(access.check(writer.compose(mended)[0]), "refusal")
                del mended["question"]
            return draft.faults(fixes), mended

        return self.run(who, mend)

    def proposal(self, who):
        def told(access):
            found = access.composer(None).proposal
            return found and (access.narrator().tell(found.text), found.control)

        return self.run(who, told)


@pytest.fixture
def table(tmp_path):
    with Fights.opened(str(tmp_path / "fights.sqlite3"), create=True) as fights:
        yield lambda *given, **header: Table(fights, *given, **header)


@pytest.fixture
def attacked(table):
    """Two stars and a kunai wait on Ren, who will have Limit 5."""
    return table("limit", NINJAS, ("Kaede", "<Twin Stars> <Kunai>"))


def test_typed_advice_that_repeats_the_picks_is_played_once(attacked):
    advice = "<take> <take> <attack Fireball> <take>"
    picks = {"m.answer.1-1": "take", "m.answer.1-2": "take", "m.active.1": "use:Fireball"}
    assert attacked.text("Ren", {"text": advice, **picks}) == advice


def test_different_moves_typed_and_picked_are_added_up(attacked):
    assert attacked.text("Ren", {"text": "<take x3>", **KUNAI}) == "<take x3>\n\n<attack Kunai>"


@pytest.mark.parametrize("typed", ["<attack Kunai>", "<Kunai>", "<use Kunai at Ren>"])
def test_a_move_that_could_count_once_or_twice_is_asked_about(table, typed):
    with pytest.raises(Undecided) as asked:
        table("limit", NINJAS).text("Kaede", {"text": f"She throws. {typed}", **KUNAI})
    assert {fix.tags.count("Kunai") for fix in asked.value.fixes} == {1, 2}


def test_a_duellist_who_types_one_action_and_presses_another_is_asked(table):
    duel = table("duel", {"Ada": DUELLIST, "Bo": DUELLIST})
    assert duel.text("Ada", {"text": "<rest>", "m.move": "rest"}) == "<rest>"
    with pytest.raises(Undecided) as asked:
        duel.text("Ada", {"text": "<rest>", "m.move": "defend"})
    assert [fix.tags for fix in asked.value.fixes] == ["<rest>", "<defend>"]


def test_advice_fills_in_the_picks_and_marks_those_that_were_missing(attacked):
    faults, mended = attacked.advised("Ren", {"text": "Ouch.", "m.answer.1-1": "take", **KUNAI})
    assert faults == {"m.answer.1-2", "m.answer.2-1"}
    takes = dict.fromkeys([*faults, "m.answer.1-1"], "take")
    assert mended == {"text": "Ouch.", **takes, **KUNAI}


def test_of_two_equal_picks_the_one_that_is_too_many_is_marked(table):
    picks = {"m.active.1": "use:Fireball", "m.active.3": "use:Fireball"}
    faults, mended = table("limit", NINJAS).advised("Kaede", picks)
    assert (faults, mended["text"], mended["m.active.1"]) == ({"m.active.3"}, "", "use:Fireball")


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("He <take x4> reels, <Kunai> and grins.", "He <take x3> reels, <Kunai> and grins."),
        ("<roll d6> Ow <take x4> <roll d4>", "<roll d6> Ow <take x3> <roll d4>"),
        (
            "[quote]<take x4>[/quote]\n[b]Ow[/b] <take x4>",
            "[quote]<take x4>[/quote]\n[b]Ow[/b] <take x3>",
        ),
        ("Ow.\r\n<take x3> <atack Kunai> Ha.", "Ow.\n<take x3> <attack Kunai> Ha."),
    ],
)
def test_advice_changes_the_typed_tags_and_nothing_else(attacked, typed, mended):
    assert attacked.advised("Ren", {"text": typed}) == ({"text"}, {"text": mended})


def test_an_example_of_table_dice_is_never_a_button(table):
    posts = ("Aldo", "<strike head>"), ("Bruna", "<take>")
    fight = table("reaction", {"Aldo": ALDO, "Bruna": BRUNA}, *posts, dice="table")
    assert fight.advised("Aldo", {"m.faces.Aldo": "11 1 1 1 1"}) == ({"m.faces.Aldo"}, None)


def test_a_refused_proposal_is_over_and_changes_nothing(attacked):
    assert attacked.post("Ren", "<refuse proposal>").code == "wrong-move"
    attacked.post("Kaede", "<undo>")
    text = "Proposed by Kaede: undo post 1 (Kaede <Twin Stars> <Kunai>)."
    assert [attacked.proposal(who) for who in ("Kaede", "Ren")] == [(text, None), (text, "undo")]
    assert attacked.post("Ren", "<refuse proposal>") is None
    assert attacked.proposal("Kaede") is None
    attacked.post("Ren", "<undo>")
    assert attacked.proposal("Kaede") == (text.replace("by Kaede", "by Ren"), "undo")


def test_an_undo_takes_back_only_the_post_that_it_named(attacked):
    attacked.post(None, "<set Ren life 9>")
    assert attacked.text("Ren", {"control": "undo", "about": "2"}) == "<undo>"
    with pytest.raises(Conflict):
        attacked.text("Ren", {"control": "undo", "about": "1"})


def test_a_proposal_tells_nothing_of_a_secret_choice(table):
    duel = table("duel", {"Ada": DUELLIST, "Bo": DUELLIST}, ("Ada", "<undo>"))

    def seen(access):
        writer = access.composer(None)
        return writer.proposal, writer.about, writer.controls({})

    before = duel.run("Bo", seen)
    duel.post("Ada", "<rest>")
    duel.post("Ada", "She waits.")
    assert before[0].control == "undo"
    assert duel.run("Bo", seen) == before
    assert duel.post("Bo", "<refuse proposal>") is None
