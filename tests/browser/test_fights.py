"""Whole fights, played through the move forms in three browsers.

The server's seed is secret, so each fight has table dice or an outcome that no die can change.
"""

import re

import pytest
from chromium import PHONE
from playwright.sync_api import expect

from .picking import choose

DUEL = """\
---
rules: duel
fighters:
  Ada: {weapon: d8, armour: d6, skill: d6, life: 30, breath: 500, fate: 1}
  Bo: {weapon: d8, armour: d6, skill: d6, life: 2, breath: 500, fate: 0}
---
"""
REACTION = """\
---
rules: reaction
dice: table
fighters:
  Aldo: {strength: 5, dexterity: 4, stamina: 3, main: {name: sword, damage: 6}}
  Bruna: {strength: 3, dexterity: 6, stamina: 2, main: {name: spear, damage: 5}}
---
"""
WOUNDS = """\
---
rules: wounds
dice: table
fighters:
  Sae: {strength: d6, vigor: d8, fighting: d8, weapon: {name: kunai, bonus: 2}}
  Oni: {strength: d10, vigor: d8, wounds: 3}
---
"""


@pytest.fixture
def seated(visitor):
    """The first player at a desk, the second on a phone, and a spectator who never reloads."""

    def pages(links, first, second):
        return (
            visitor(links[first]),
            visitor(links[second], viewport=PHONE),
            visitor(links["spectator"]),
        )

    return pages


def starting(words):
    return re.compile(f"^{re.escape(words)}")


def told(pages, *facts):
    for page in pages:
        for fact in facts:
            expect(page.locator("#story")).to_contain_text(fact)


def card(page, name):
    return page.locator(".fighter").filter(has=page.get_by_role("heading", name=name))


def stands(pages, name, *facts):
    for page in pages:
        for fact in facts:
            expect(card(page, name)).to_contain_text(fact)


def won(pages, name):
    for page in pages:
        expect(page.locator("#standing")).to_contain_text(f"victory goes to {name}.")
        expect(page.locator("#turn .move-form")).to_have_count(0)


def group(page, name):
    return page.locator("#turn").get_by_role("group", name=starting(name))


def radio(page, label):
    return page.locator("#turn").get_by_role("radio", name=re.compile(f"^{label}"))


@pytest.fixture
def roll(press):
    def report(page, faces):
        page.locator("#turn").get_by_label("Faces rolled").fill(faces)
        press(page, "Post")

    return report


def test_a_duel_keeps_each_choice_sealed_until_both_have_chosen(create, seated, press, say):
    links = create(DUEL)
    ada, bo, spectator = everyone = seated(links, "Ada", "Bo")
    expect(spectator.locator("#write")).to_have_count(0)

    ada.locator("#post textarea").fill("She only feigns the lunge.")
    press(ada, starting("Rest"))
    told([ada], "Ada rests", "secret until the reveal")
    # Once they show a later post, they have had every chance to show hers.
    say(links["master"], "A crow lands on the gate.")
    for page in (bo, spectator):
        told([page], "A crow lands on the gate.")
        expect(page.locator("#standing")).to_contain_text("Ada and Bo choose in secret")
        assert not re.search("feigns|Ada rests", page.content())
    press(bo, starting("Defend"))
    told(everyone, "She only feigns the lunge.", "Ada rests", "Bo defends", "Start of round 2.")

    press(bo, starting("Rest"))
    press(ada, starting("Attack"))
    total = sum(map(int, ada.locator(".thrown-face").all_inner_texts()))
    press(ada, starting("Keep"))
    told(everyone, "Ada strikes Bo for", f"{total} damage")
    stands(everyone, "Bo", "dead")
    won(everyone, "Ada")


def test_a_limit_fight_from_the_builder_to_its_end(visitor, seated, press):
    master = visitor()
    master.get_by_role("link", name="From the example · limit").click()
    master.get_by_role("textbox", name="title").fill("The rope bridge")
    first, second = (master.locator(f'[id="h.fighters.{n}"]') for n in (0, 1))
    first.locator("summary", has_text="More").click()
    first.get_by_role("textbox", name=starting("limit")).fill("4")
    second.locator("summary").first.click()
    second.get_by_role("textbox", name="name", exact=True).fill("Jiro")
    second.get_by_role("textbox", name=starting("life")).fill("30")
    second.locator("summary", has_text="More").click()
    second.get_by_role("textbox", name=starting("limit")).fill("1")
    # Without dice, so that the damage is known.
    master.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for row, power in {0: "4", 1: "4", 7: "3"}.items():
        master.fill(f'[name="h.techniques.{row}.is.power"]', power)
    press(master, "Create the fight")
    labels = {"Kaede": "Kaede", "Jiro": "Jiro", "spectator": "Spectators"}
    links = {
        seat: master.get_by_role("textbox", name=label, exact=True).input_value()
        for seat, label in labels.items()
    }
    kaede, jiro, spectator = everyone = seated(links, "Kaede", "Jiro")
    expect(spectator.get_by_role("heading", level=1)).to_have_text("The rope bridge")

    left = kaede.locator('[data-key="m.active.1"] > .budget output')
    expect(left).to_have_text("5")
    choose(kaede, "m.active.1", "use:Twin Stars")
    expect(left).to_have_text("3")
    choose(kaede, "m.active.1.support", "use:Focus")
    expect(left).to_have_text("2")
    expect(kaede.locator('[name="m.active.2"][value="use:Fireball"]')).to_be_disabled()
    expect(kaede.locator('[name="m.active.2"][value="use:Twin Stars"]')).to_be_enabled()
    choose(kaede, "m.active.2", "use:Kunai")
    expect(left).to_have_text("1")
    choose(kaede, "m.active.3", "use:Kunai")
    expect(left).to_have_text("0")
    press(kaede, "Post")
    told(everyone, "Kaede attacks Jiro with Twin Stars + Focus (Limit 3/5)")

    expect(radio(jiro, "Attack [0-9]")).to_have_count(4)
    answers = {"1-1": "use:Sidestep", "1-2": "cover", "2-1": "use:Block", "3-1": "take"}
    for row, answer in answers.items():
        choose(jiro, f"m.answer.{row}", answer)
    expect(group(jiro, "Defence").locator("output")).to_have_text(["0", "2", "1", "2"])
    choose(jiro, "m.active.1", "use:Kunai")
    press(jiro, "Post")
    # Two stars of 7 against a dodge of 6, a kunai of 4 against a block of 3, and a whole kunai.
    stands(everyone, "Jiro", "life 17/30")

    radio(kaede, "Take the hit").check()
    choose(kaede, "m.active.1", "use:Meteor")
    expect(left).to_have_text("0")
    press(kaede, "Post")
    stands(everyone, "Kaede", "life 96/100")
    radio(jiro, "Take the hit").check()
    radio(jiro, "Active phase").check()
    press(jiro, "Post")
    stands(everyone, "Jiro", "life −13/30", "down")
    won(everyone, "Kaede")


def test_a_reaction_fight_with_table_dice(create, seated, press, roll):
    aldo, bruna, _ = everyone = seated(create(REACTION), "Aldo", "Bruna")

    def strike(zone):
        choose(aldo, "m.main", "strike")
        choose(aldo, "m.main.zone", zone)
        press(aldo, "Post")
        told(everyone, f"Aldo attacks Bruna (strike, sword, {zone})")

    choose(aldo, "m.stance", "aggressive")
    strike("torso")
    radio(bruna, "parry").check()
    press(bruna, "Post")
    # Only the stance makes successes of these sixes.
    roll(aldo, "6 6 1 1 2")
    roll(bruna, "10 6 6 3")
    told(everyone, "2 successes", "1 success")
    stands(everyone, "Bruna", "life 4/12")

    choose(bruna, "m.movement", "pass")
    press(bruna, "Post")
    strike("head")
    radio(bruna, "Take the hit").check()
    press(bruna, "Post")
    roll(aldo, "9 9 1 1 1")
    stands(everyone, "Bruna", "life −9/12", "wounded")
    won(everyone, "Aldo")


def test_a_wounds_fight_prices_each_answer_to_a_hit(create, seated, press, roll):
    sae, oni, _ = everyone = seated(create(WOUNDS), "Sae", "Oni")

    def hit():
        """For 10 against a toughness of 6: a stun and a wound."""
        nindo = sae.get_by_role("checkbox", name="Spend nindo")
        expect(radio(sae, "Attack")).to_be_visible()
        expect(nindo).to_be_hidden()
        radio(sae, "Attack").check()
        expect(nindo).to_be_visible()
        press(sae, "Post")
        roll(sae, "7 2")
        roll(sae, "6 2 3")

    hit()
    told(everyone, "10 against toughness 6")
    expect(group(oni, "Answer the hit · 1 wound").locator("label")).to_have_text(
        [
            "No pick",
            re.compile("Accept .*at no cost"),
            re.compile(r"Soak −1 nindo\s·"),
            re.compile(r"Endure −8 vitality\s·"),
            "Soak and endure −1 nindo · −8 vitality",
        ]
    )
    radio(oni, "Soak and endure").check()
    press(oni, "Post")
    stands(everyone, "Oni", "vitality 12/20", "nindo 2")
    expect(card(oni, "Oni")).not_to_contain_text("stunned")
    radio(oni, "Pass").check()
    press(oni, "Post")

    hit()
    radio(oni, "Accept").check()
    press(oni, "Post")
    roll(oni, "1 1")
    stands(everyone, "Oni", "dead", "vitality 12/20")
    won(everyone, "Sae")


def test_the_solo_duel_is_one_click_from_the_front_page(visitor, press):
    page = visitor(viewport=PHONE)
    press(page, re.compile("^brute", re.IGNORECASE))
    for name, breath in (("Ada", 8), ("Brute", 12)):
        for bar, points in (("life 16/16", 16), (f"breath {breath}/{breath}", breath)):
            shown = card(page, name).get_by_role("progressbar", name=bar)
            expect(shown).to_have_attribute("aria-valuenow", str(points))

    def thrown():
        expect(page.locator(".thrown li")).to_contain_text(["weapon d8", "skill d6!"])
        weapon, *skill = map(int, page.locator(".thrown-face").all_inner_texts())
        expect(group(page, f"Attack · total {weapon + sum(skill)}")).to_be_visible()
        return f"weapon {weapon} (d8) + skill {sum(skill)} (d6!"

    press(page, starting("Attack"))
    first = thrown()
    press(page, "Reroll fate 2 → 1")
    second = thrown()
    stands([page], "Ada", "fate 1")
    expect(page.locator("#story")).not_to_contain_text(
        re.compile("Brute (attacks|defends|rests|flees|hits)")
    )

    press(page, starting("Keep"))
    for fact in (first, second, re.compile("Brute (attacks|defends|rests|flees)")):
        expect(page.locator("#latest")).to_contain_text(fact)
    expect(page.locator("#story")).not_to_contain_text("secret until the reveal")
