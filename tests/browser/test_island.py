"""Planning on the island, and watching its battles."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, held_back, link_of, on_to_round, soldiers

pytestmark = pytest.mark.once

# Notes each state that the reveal passes through, and makes its waits short.
NOTE_THE_REVEAL = """
window.noted = [];
const realTimeout = setTimeout;
window.waited = 0;
window.setTimeout = (work, ms, ...more) => {
    if (work.name !== "advance") return realTimeout(work, ms, ...more);
    const chosen = document.querySelector(".reveal .chosen");
    const army = document.querySelector(".reveal .yours .army").textContent;
    const place = chosen ? `${chosen.dataset.at} ${chosen.dataset.phase ?? "banner"}` : "armies";
    noted.push(`${place} ${army}`);
    waited += ms;
    return realTimeout(work, 0);
};
"""
# Stops the reveal at its first step, so that it cannot end before it is skipped.
HOLD_THE_REVEAL = """
const realTimeout = setTimeout;
window.setTimeout = (work, ...more) => work.name === "advance" || realTimeout(work, ...more);
"""


def plan(page):
    return [field.input_value() for field in soldiers(page).all()]


def test_a_new_name_reaches_the_reveal_that_is_open(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    ann.allocate(match, 30)
    bob.allocate(match, 20)
    page = visit(link_of(match), ann, reduced_motion="reduce")
    expect(page.locator(".reveal")).to_contain_text(bob.name)
    settings = visit("/settings/", bob)
    settings.locator("[name=username]").fill(f"{ann.name}-rival")
    settings.locator("[name=username]").press("Enter")
    expect(page.locator(".reveal")).to_contain_text(f"{ann.name}-rival")
    on_to_round(page, 2)


def test_a_plan_is_made_by_touch_and_each_change_can_be_undone(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    ann.allocate(match, 30, 20, 0, 10)
    bob.allocate(match, 30, 20, 0, 10)
    page = visit(link_of(match), ann, "phone", has_touch=True, is_mobile=True)
    on_to_round(page, 2)
    page.evaluate(
        """new MutationObserver(changes => changes.forEach(({addedNodes: [added]}) => {
            if (added?.matches?.(".marcher")) window.marched = (window.marched ?? 0) + 1;
        })).observe(document.body, {childList: true, subtree: true})"""
    )
    page.locator(".allocation .at2").tap()
    expect(soldiers(page).nth(2)).not_to_be_focused()  # Or a keyboard would cover the map.
    expect(page.locator("#chosen-region")).to_contain_text(
        page.locator(".allocation .at2 .name").inner_text()
    )
    page.get_by_role("slider").fill("12")
    assert page.evaluate("marched") == 3
    assert page.locator(".allocation .at2 .squad use").get_attribute("href").endswith("#squad3")
    button(page, "As last round").tap()
    assert plan(page) == ["30", "20", "0", "10"]
    button(page, "Spread evenly").tap()
    assert plan(page) == ["25"] * 4
    button(page, "Clear").tap()
    expect(page.locator(".camp")).to_contain_text("100 Safe at home")
    for before in (["25"] * 4, ["30", "20", "0", "10"], ["0", "0", "12", "0"], ["0"] * 4):
        button(page, "Undo").tap()
        assert plan(page) == before
    expect(button(page, "Undo")).to_be_disabled()
    page.locator(".count").tap()
    expect(soldiers(page).nth(2)).to_be_focused()


@pytest.mark.parametrize(("turn_seconds", "longest_ms"), [(86400, 6000), (60, 4000)])
def test_the_reveal_goes_region_by_region_and_then_counts_the_armies(site, visit, turn_seconds, longest_ms):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], turn_seconds=turn_seconds)
    page = visit(link_of(match), ann)
    page.evaluate(f"() => {{ {NOTE_THE_REVEAL} }}")
    ann.allocate(match, 40, 2)
    bob.allocate(match, 60, 1)
    expect(button(page, "On to round 2")).to_be_focused()
    noted = page.evaluate("noted")
    assert noted[1:9] == [
        *("2 banner 100", "3 banner 100"),
        *("1 forces 100", "1 fallen 100", "1 banner 100"),
        *("0 forces 100", "0 fallen 100", "0 banner 100"),
    ]
    assert noted[-1] == f"armies {ann.read(match)['view']['armies'][ann.read(match)['seat']]}"
    assert longest_ms * 0.9 < page.evaluate("waited") <= longest_ms
    expect(page.locator(".round-shown")).to_have_text("Round 1")
    page.locator(".reveal .at1").click()
    expect(page.locator(".steps > .shown")).to_contain_text("2 − 1")


def test_a_reveal_is_shown_until_it_is_seen_and_any_round_can_be_played_again(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    for sent in (9, 8):
        ann.allocate(match, sent)
        bob.allocate(match, 5)
    page = visit("about:blank", ann)
    page.add_init_script(HOLD_THE_REVEAL)
    page.goto(link_of(match))
    # This browser never saw round 1, but its player has moved since.
    expect(page.locator(".round-shown")).to_have_text("Round 2")
    page.reload()
    button(page, "Skip").click()
    expect(page.locator("[data-phase]")).to_have_count(0)
    page.reload()
    expect(button(page, "Lock in")).to_be_visible()
    soldiers(page).first.fill("7")
    page.locator("[data-shows='1']").click()
    expect(page.locator(".reveal[data-playing]")).to_contain_text("9 − 5")
    page.keyboard.press("Escape")
    button(page, "On to round 3").click()
    expect(soldiers(page).first).to_have_value("7")


def test_someone_who_comes_back_sees_the_rounds_that_they_missed(site, visit):
    ann, bob, cat = site.players(3)
    match = site.start_match([ann, bob, cat])
    ann.allocate(match, 100)
    for rival in (bob, cat):
        rival.allocate(match)
    ann.call("POST", f"/matches/{match['id']}/resign", {})
    for _ in range(2):
        bob.allocate(match, 1)
        cat.allocate(match, 2)
    page = visit(link_of(match), ann, reduced_motion="reduce")
    for number in (1, 2):
        expect(page.locator(".reveal")).to_have_attribute("data-round", str(number))
        expect(page.locator("[data-playing]")).to_have_count(0)
        button(page, f"See round {number + 1}").click()
    expect(page.locator(".reveal")).to_have_attribute("data-round", "3")
    button(page, "On to round 4").click()
    expect(page.locator("#regions")).to_be_visible()


def test_the_result_waits_for_the_last_battles(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], options={"round_limit": 3})
    for _ in range(2):
        ann.allocate(match, 9)
        bob.allocate(match, 5)
    ann.allocate(match, 9)
    page = visit(link_of(match), ann, "phone")
    page.evaluate(f"() => {{ {HOLD_THE_REVEAL} }}")
    bob.allocate(match, 5)
    expect(button(page, "Skip")).to_be_in_viewport()
    expect(page.locator("#result")).to_be_hidden()
    button(page, "Skip").click()
    expect(page.locator("#result h2")).to_be_in_viewport()


def test_the_result_is_not_given_away_while_missed_rounds_are_fetched(site, visit):
    ann, bob, cat = site.players(3)
    match = site.start_match([ann, bob, cat], options={"round_limit": 3})
    ann.call("POST", f"/matches/{match['id']}/resign", {})
    for _ in range(3):
        bob.allocate(match, 1)
        cat.allocate(match, 2)
    page = visit("about:blank", ann, reduced_motion="reduce")
    with held_back(page, "**/rounds/1/"):
        page.goto(link_of(match))
        assert not page.locator("#result").is_visible()
    for number in (2, 3):
        button(page, f"See round {number}").click()
    expect(page.locator("#result")).to_be_visible()


def test_a_resignation_while_an_earlier_round_is_shown_leaves_each_round_as_it_was(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    for sent in (9, 8):
        ann.allocate(match, sent)
        bob.allocate(match, 5)
    page = visit(link_of(match), ann, reduced_motion="reduce")
    on_to_round(page, 3)
    page.locator("[data-shows='1']").click()
    expect(page.locator(".reveal")).to_have_attribute("data-round", "1")
    bob.call("POST", f"/matches/{match['id']}/resign", {})
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator(".round-shown")).to_be_hidden()
    page.locator("[data-shows='1']").click()
    expect(page.locator(".reveal")).to_have_attribute("data-round", "1")


def test_catching_up_goes_on_to_the_result_if_the_match_is_resigned_meanwhile(site, visit):
    ann, bob, cat = site.players(3)
    match = site.start_match([ann, bob, cat])
    ann.call("POST", f"/matches/{match['id']}/resign", {})
    for _ in range(2):
        bob.allocate(match, 1)
        cat.allocate(match, 2)
    page = visit(link_of(match), ann, reduced_motion="reduce")
    expect(button(page, "See round 2")).to_be_visible()
    bob.call("POST", f"/matches/{match['id']}/resign", {})
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator(".round-shown")).to_have_text("Round 2")


def test_on_a_short_clock_the_reveal_makes_way_for_the_next_round(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], turn_seconds=40)
    page = visit(link_of(match), ann, reduced_motion="reduce")
    for player in (ann, bob):
        player.allocate(match, 5)
    expect(page.locator(".round-shown")).to_have_text("Round 1")
    expect(soldiers(page).first).to_be_visible()
    assert ann.read(match)["round"] == 2
