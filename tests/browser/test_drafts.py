"""What is written is never lost, and what is played is played once, whatever the browser does."""

import re

import pytest
from playwright.sync_api import expect

from .picking import choose, picked

# No technique used here rolls a die. Kaede begins.
FIGHT = """\
---
rules: limit
fighters:
  Kaede: {speed: 20, dexterity: 12, limit: 4}
  Ren: {speed: 15, dexterity: 14, limit: 1}
---
"""
PROSE = "«Stand aside & live», she says.\n\nShe doesn't wait for the answer."
MORE = f"{PROSE} The blade is already in the air."
KUNAI = "use:Kunai"
scripts = pytest.mark.parametrize("script", [True, False], ids=["script", "no-script"])


@pytest.fixture
def links(create):
    return create(FIGHT)


def text(page):
    return page.locator("#post textarea")


def action(page, number=1):
    return picked(page, f"m.active.{number}")


def written(page):
    text(page).fill(PROSE)
    choose(page, "m.active.1", KUNAI)
    return page


def holds(page, prose=PROSE, pick=KUNAI):
    expect(text(page)).to_have_value(prose)
    expect(action(page)).to_have_value(pick)


def times_played(page, path):
    return page.request.get(path).text().count("She doesn&#39;t wait for the answer.")


def stored(page):
    return page.evaluate("Object.entries(localStorage).flat().join(' ')")


def tap(page, name="Post"):
    page.get_by_role("button", name=name, exact=True).click()


def another_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def lose_the_answer(page, path):
    """The post arrives. From then on nothing does, until the function given is called."""

    def cut(route):
        if route.request.method == "POST" and route.request.url.endswith(path) and not sent:
            sent.append(route.fetch())
        route.abort()

    sent = []
    page.route("**/t/**", cut)
    tap(page)
    expect(page.locator("#sending")).to_contain_text("can't be reached")
    assert sent[0].ok
    return lambda: page.unroute("**/t/**")


def test_what_is_written_after_a_check_survives_a_reload(links, visitor, press):
    page = written(visitor(links["Kaede"]))
    press(page, "Check my post")
    text(page).fill(MORE)
    for _ in range(2):
        page.reload()
        holds(page, MORE)


def test_a_form_that_grew_with_its_picks_survives_a_reload(links, visitor, press):
    page = written(visitor(links["Kaede"]))
    for number in (2, 3, 4):
        choose(page, f"m.active.{number}", KUNAI)
    text(page).fill(MORE)
    expect(page.get_by_role("radio", name="Action 5")).to_be_visible()
    page.reload()
    holds(page, MORE)
    expect(action(page, 4)).to_have_value(KUNAI)
    expect(page.locator(".budget output")).to_have_text("1")
    press(page, "Post")
    expect(
        page.locator("#latest").get_by_text("Kaede attacks Ren with Kunai").filter(visible=True)
    ).to_have_count(4)


def test_a_draft_survives_back_a_closed_tab_and_another_language(links, visitor, press):
    page = written(visitor(links["Kaede"]))
    page.goto("/")
    page.go_back()
    holds(page)
    tab = another_tab(page, "/")
    page.close()
    tab.goto(links["Kaede"])
    holds(tab)
    press(tab, "IT · Italiano")
    expect(tab.locator("html")).to_have_attribute("lang", "it")
    holds(tab)


def test_picks_survive_other_posts_while_they_are_on_offer(links, visitor, say):
    page = written(visitor(links["Kaede"]))
    choose(page, "m.active.2", "use:Twin Stars")
    say(links["master"], "<set Ren life 50>")
    say(links["master"], "<undo>")
    say(links["Ren"], "He yawns.")
    expect(page.locator("#latest")).to_contain_text("He yawns.")
    holds(page)
    say(links["master"], "<skip Kaede>")
    expect(page.locator(".draft-note")).to_contain_text("no longer on offer")
    expect(text(page)).to_have_value(PROSE)


def test_dice_typed_for_one_roll_are_not_put_in_the_next(create, visitor, say):
    sheet = {"strength": 5, "dexterity": 4, "stamina": 3, "main": {"name": "axe", "damage": 1}}
    links = create({"rules": "reaction", "dice": "table", "fighters": {"Al": sheet, "Bo": sheet}})
    say(links["Al"], "<strike head>")
    say(links["Bo"], "<take>")
    page = visitor(links["Al"])
    faces = page.locator('[name="m.faces.Al"]')
    faces.fill("1 1 1 1 1")
    page.reload()
    expect(faces).to_have_value("1 1 1 1 1")
    page.goto("/")
    for who, move in [("Al", "rolled 1 1 1 1 1"), ("Bo", "pass"), ("Al", "strike head")]:
        say(links[who], f"<{move}>")
    say(links["Bo"], "<take>")
    page.goto(links["Al"])
    expect(faces).to_have_value("")


def test_a_link_that_stops_working_leaves_its_draft_on_the_screen(links, visitor, press):
    page, master = written(visitor(links["Kaede"])), visitor(links["master"] + "/desk")
    master.locator("[action$='#delete'] [name=sure]").check()
    press(master, "Delete the fight")
    expect(page.locator("#sending")).to_contain_text("This link leads nowhere.")
    holds(page)


def test_two_tabs_share_a_draft_and_once_played_it_is_in_neither(links, visitor, press):
    page = written(visitor(links["Kaede"]))
    tab, away = another_tab(page, links["Kaede"]), another_tab(page, links["Kaede"])
    holds(away)
    away.goto("/")
    text(tab).fill(MORE)
    holds(page, MORE)
    press(page, "Post")
    away.go_back()
    for one in (page, tab, away):
        expect(one.locator("#latest")).to_contain_text("The blade is already in the air.")
        expect(text(one)).to_have_value("")
    assert stored(page) == ""


def test_the_master_has_a_draft_for_each_voice(links, visitor, press):
    page = visitor(links["master"])
    text(page).fill("It rains.")
    page.goto(links["master"] + "?as=Kaede")
    holds(page, "", "")
    press(written(page), "Post")
    expect(text(page)).to_have_value("It rains.")
    page.go_back()
    expect(page.locator("#voices [aria-current]")).to_have_text("Kaede")
    expect(text(page)).to_have_value("")


@scripts
def test_the_awaited_player_is_asked_before_posting_no_move(links, visitor, press, script):
    page = visitor(links["Kaede"], java_script_enabled=script)
    text(page).fill(PROSE)
    press(page, "Post")
    expect(page.locator("#notice")).to_contain_text("Not posted yet")
    assert times_played(page, links["spectator"]) == 0
    press(page, "Post it without a move")
    assert times_played(page, links["spectator"]) == 1


@scripts
@pytest.mark.parametrize("checked", [False, True], ids=["at-once", "checked"])
def test_post_back_post_plays_once_and_the_same_words_can_be_meant_again(
    links, visitor, press, script, checked
):
    page = visitor(links["Ren"], java_script_enabled=script)
    text(page).fill(PROSE)
    if checked:
        press(page, "Check my post")
    press(page, "Post")
    page.go_back()
    press(page, "Post")
    expect(page.locator("#notice")).to_contain_text(re.compile("Write something|posted already"))
    assert times_played(page, links["spectator"]) == 1
    text(page).fill(PROSE)
    press(page, "Post")
    assert times_played(page, links["spectator"]) == 2


def test_without_scripts_back_still_refills_what_was_not_posted(links, visitor):
    page = written(visitor(links["Kaede"], java_script_enabled=False))
    page.goto("/")
    page.go_back()
    holds(page)


@pytest.mark.parametrize("then", ["post", "reload", "wait"])
def test_a_post_whose_answer_was_lost_is_played_once(links, visitor, press, then):
    page = visitor(links["Ren"])
    text(page).fill(PROSE)
    reconnect = lose_the_answer(page, links["Ren"])
    expect(text(page)).to_have_value(PROSE)
    if then == "post":
        page.route(f"**{links['Ren']}", lambda route: route.continue_())
        page.route("**/t/*repeated*", lambda route: route.continue_())
        press(page, "Post")
        expect(page.locator("#notice")).to_contain_text("posted already")
    reconnect()
    if then == "reload":
        page.reload()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("() => !localStorage.length")
    expect(text(page)).to_have_value("")
    assert times_played(page, links["spectator"]) == 1


def test_what_is_written_after_a_lost_answer_is_the_next_draft(links, visitor):
    page = visitor(links["Ren"])
    text(page).fill(PROSE)
    reconnect = lose_the_answer(page, links["Ren"])
    text(page).fill(MORE)
    reconnect()
    page.reload()
    expect(text(page)).to_have_value("The blade is already in the air.")


@pytest.mark.parametrize("fault", ["offline", "proxy"])
def test_a_post_that_cannot_be_sent_keeps_the_page_and_says_so(links, visitor, press, fault):
    page = written(visitor(links["Kaede"]))
    page.context.set_offline(fault == "offline")
    if fault == "proxy":
        page.route("**/t/*", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    tap(page)
    expect(page.locator("#sending")).to_contain_text("What you wrote is still here")
    holds(page)
    page.context.set_offline(False)
    press(page, "Post")
    expect(page.locator("#latest")).to_contain_text("Kaede attacks Ren with Kunai")
    expect(page.locator("#sending")).to_be_empty()


def test_two_taps_create_one_fight(visitor):
    page = visitor()
    with page.expect_navigation():
        page.locator("[value=brute]").evaluate("button => { button.click(); button.click() }")
    page.goto("/")
    expect(page.locator(".fights li")).to_have_count(1)


def test_an_error_is_said_on_the_page_that_holds_the_draft(links, visitor):
    page = written(visitor(links["Kaede"]))
    page.context.clear_cookies()
    tap(page)
    expect(page.locator("#sending")).to_contain_text("cookies are off")
    holds(page)


@scripts
def test_a_forms_answer_can_be_gone_back_to_and_reloaded(links, visitor, press, script):
    page = visitor(java_script_enabled=script)
    for path, button in [(links["Ren"], "Check my post"), ("/import", "Create the fight")]:
        page.goto(path)
        page.locator("textarea").fill(PROSE)
        press(page, button)
        page.goto("/")
        for move in (page.go_back, page.reload):
            move()
            expect(page.locator("textarea")).to_have_value(PROSE)


def test_a_half_filled_builder_survives_until_its_fight_is_created(visitor, press):
    page = visitor("/new?rules=reaction", single_use=True)
    names = page.locator('[name^="h.fighters."][name$=".name"]:not([name*=".is."])')
    page.fill('[name="h.title"]', "The ford")
    with page.expect_navigation():
        page.locator('[value^="add fighters"]').first.click()
    with page.expect_navigation():
        page.locator('[value^="remove fighters"]').first.click()
    names.last.fill("Zeno")
    before = names.evaluate_all("fields => fields.map(field => field.value)")
    for leave in (page.reload, lambda: press(page, "FR · Français")):
        leave()
        expect(names.last).to_have_value("Zeno")
        expect(page.locator('[name="h.title"]')).to_have_value("The ford")
        assert names.evaluate_all("fields => fields.map(field => field.value)") == before

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.click("[data-discard]")
    expect(names.last).not_to_have_value("Zeno")
    page.fill('[name="h.title"]', "The bridge")
    with page.expect_navigation():
        page.click("#create")
    expect(page.locator("h1")).to_have_text("The bridge")
    assert stored(page) == ""


def test_the_next_fights_forms_have_a_draft_of_their_own(links, visitor, say, press):
    page, title = visitor("/new?rules=limit"), '[name="h.title"]'
    page.fill(title, "Another story")
    say(links["master"], "<end>")
    page.goto(links["master"] + "/next")
    expect(page.locator(title)).to_have_value("")
    page.fill(title, "The return")
    press(page, "IT · Italiano")
    expect(page.locator(title)).to_have_value("The return")


def test_the_desks_additions_survive_a_reload(links, visitor):
    page = visitor(links["master"] + "/desk")
    name = page.locator('[name="h.fighters.name"]')
    page.locator("details", has=name).locator("summary").first.click()
    name.fill("Zeno")
    page.reload()
    expect(name).to_be_visible()
    expect(name).to_have_value("Zeno")


@pytest.mark.parametrize(
    "breaking",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('') }})",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_the_page_says_so_and_still_posts(links, visitor, press, breaking):
    page = visitor("/guide", single_use=True)
    page.add_init_script(breaking)
    page.goto(links["Kaede"])
    press(written(page), "Check my post")
    expect(page.locator(".draft-note")).to_contain_text("can't keep your draft")
    holds(page)
    press(page, "Post")
    expect(text(page)).to_have_value("")
    assert times_played(page, links["spectator"]) == 1


def test_a_draft_holds_no_link_and_goes_with_its_fight_or_after_two_weeks(links, visitor, press):
    page = written(visitor(links["Kaede"], single_use=True))
    assert ("Stand aside" in stored(page), links["Kaede"][3:] in stored(page)) == (True, False)
    page.goto("/")
    press(page, "Forget")
    page.get_by_label("I have saved the link").check()
    assert "Stand aside" in stored(page)
    press(page, "Forget")
    assert stored(page) == ""

    page.goto(links["Kaede"])
    now = written(page).evaluate("Date.now()") / 1000
    for days, kept in ((13, True), (15, False)):
        page.clock.set_fixed_time(now + days * 24 * 3_600)
        page.goto("/")
        assert bool(stored(page)) == kept
