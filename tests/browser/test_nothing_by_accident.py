import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answered, button, held_back, link_of, soldiers
from tests.support.servers import wait_for

pytestmark = pytest.mark.once

# A practice duel against the tutor, who only passes.
DUEL = """
from accounts.models import User
from games.rules import rules_for
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player, Position, Ship
from games.services import practice
rules, (hand, fleet) = rules_for("outpost18"), {cards}
me = Player(hand=tuple(hand), fleet=tuple(Ship(card, ready=True) for card in fleet))
deck = tuple(card for card in CARDS if card not in hand + fleet)
origin = rules.states.dump(Position.opening(deck, (me, Player(hand=()))))
user = User.objects.named("{name}")
start = dict(options={{}}, origin=origin, seat=0, level="tutor", is_lesson=True)
print(practice.start(user=user, rules=rules, **start).id)
"""


def duel(site, player, *, hand=(), fleet=()):
    match_id = site.shell(DUEL.format(name=player.name, cards=json.dumps([hand, fleet]))).strip()
    return player.read({"id": match_id})


def tap_twice(page, control, pause_ms):
    """The page's clock stands still meanwhile, so that a slow machine does not stretch the pause."""
    box = control.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.evaluate("performance.now = (now => () => now)(performance.now())")
    page.mouse.click(*spot)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.wait_for_timeout(pause_ms)
    page.mouse.click(*spot)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def test_a_double_tap_on_skip_leaves_the_reveal_in_sight(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    for player in (ann, bob):
        player.allocate(match, 9)
    page = visit("about:blank", ann, "phone")
    page.add_init_script("setTimeout = () => 0")  # Or the reveal could end before it is skipped.
    page.goto(link_of(match))
    tap_twice(page, button(page, "Skip"), 150)
    expect(button(page, "On to round 2")).to_be_visible()


def test_a_double_tap_on_the_way_to_the_next_round_does_not_lock_it_in(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    for player in (ann, bob):
        player.allocate(match, 9)
    page = visit(link_of(match), ann, "phone", reduced_motion="reduce")
    tap_twice(page, button(page, "On to round 2"), 150)
    expect(button(page, "Lock in")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_second_tap_does_not_attack_with_the_ship_that_slides_into_place(site, visit):
    [ann] = site.players(1)
    match = duel(site, ann, fleet=["falcon", "jackhammer", "helix"])
    page = visit(link_of(match), ann, "phone")
    tap_twice(page, page.locator("#fire-falcon"), 500)
    assert [action["card"] for action in ann.read(match)["draft"]] == ["falcon"]


def test_a_ship_that_has_settled_can_be_tapped_whatever_else_is_redrawn(site, visit):
    [ann] = site.players(1)
    match = duel(site, ann, fleet=["falcon", "jackhammer", "helix"])
    page = visit(link_of(match), ann, "phone")
    page.evaluate("performance.now = () => 0")  # However slow the machine, the first tap is still recent.
    answered(page, page.locator("#fire-falcon").click)
    shields = "document.getAnimations().filter(one => one.effect.getKeyframes()[0].pointerEvents).length"
    wait_for(lambda: page.evaluate(shields) == 0, "the ships to settle")
    assert page.evaluate(f"dispatchEvent(new Event('redrawn')), {shields}") == 0


def test_a_press_waits_for_another_buttons_request(site, visit):
    [ann] = site.players(1)
    match = duel(site, ann, fleet=["falcon"])
    page = visit(link_of(match), ann)
    with held_back(page, "**/draft/"):
        page.locator("#fire-falcon").click()
        button(page, "End turn").click()
    expect(page.locator("h1")).to_contain_text("turn 3")
    assert ann.read(match)["view"]["discard"] == ["falcon"]


def test_an_attacks_choices_follow_a_turn_that_was_played_while_the_page_was_offline(site, visit):
    [ann] = site.players(1)
    match = duel(site, ann, hand=["lotus"], fleet=["dreadnought"])
    page = visit(link_of(match), ann)
    choices = page.locator("#choices-dreadnought [name=discard]:not([value=''])")
    expect(choices).to_have_count(1)
    page.context.set_offline(True)
    ann.call(
        "POST",
        f"/matches/{match['id']}/moves",
        {"decision": match["decision"], "actions": [{"type": "end_turn"}]},
    )
    wait_for(lambda: ann.read(match)["round"] == 3, "the tutor")
    page.context.set_offline(False)
    expect(page.locator("h1")).to_contain_text("turn 3")
    now = ann.read(match)["view"]["players"][0]["hand"]
    assert sorted(choices.evaluate_all("all => all.map(one => one.value)")) == sorted(now) != ["lotus"]


@pytest.mark.parametrize("arrives", [True, False])
def test_a_lock_in_with_no_answer_is_reported_as_what_became_of_it(site, visit, arrives):
    ann, bob = site.players(2)
    page = visit(link_of(site.start_match([ann, bob])), ann)
    page.route("**/move/", lambda route: (arrives and route.fetch(), route.abort()), times=1)
    soldiers(page).first.fill("9")
    button(page, "Lock in").click()
    if not arrives:
        expect(page.locator("#trouble")).to_contain_text("did not reach the server")
        button(page, "Lock in").click()
    expect(page.locator("#locked")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_back_from_a_new_room_opens_no_second_one(site, visit, scripts):
    [ann] = site.players(1)
    page = visit("/", ann, java_script_enabled=scripts)
    page.get_by_role("link", name="Open a room").click()
    button(page, "Open the room").click()
    expect(page.locator("h1")).to_contain_text("waiting to start")
    room = page.url
    page.go_back()
    (page.get_by_role("link", name="Go to the room") if scripts else button(page, "Open the room")).click()
    expect(page).to_have_url(room)
    assert len(ann.call("GET", "/matches?mine=true")["items"]) == 1
