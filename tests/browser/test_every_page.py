from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import SIZES
from tests.browser.crowd import SIGNED_IN, SIGNED_OUT, crowd, mails
from tests.browser.helpers import button, link_of, play_a_duel
from tests.support.servers import wait_for

pytestmark = pytest.mark.once
AXE = Axe().axe_script
# Preloading copies imported style sheets into the page, which the content security policy reports.
AUDIT = "axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)"
# Axe is slow, so most pages take turns at the two sizes. These have colours or a layout of their own.
AUDITED_AT_BOTH_SIZES = ("two", "station", "result", "duel-result", "review", "screen", "league-")


@pytest.fixture(scope="module")
def crowded(site, request):
    [player] = site.players(1)
    pages = crowd(site, player, request.config.rootpath)
    wait_for(lambda: "<progress" not in site.http.get(pages["duel-review"]).text, "the reviews", seconds=300)
    return player, pages


def faults(page, audited=("phone", "desktop")):
    """Light on a phone and dark on a desktop, from one load. Axe looks only at the `audited` sizes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = []
    for size, scheme in (("phone", "light"), ("desktop", "dark")):
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=scheme)
        rules = page.evaluate(AUDIT) if size in audited else []
        found += [f"{size}: {rule['id']} at {rule['nodes'][0]['target']}" for rule in rules]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{size}: it scrolls sideways")
    return found


def test_no_kind_of_page_has_an_axe_violation_or_scrolls_sideways(visit, crowded):
    player, pages = crowded
    found = []
    both = {"/", *(pages[name] for name in AUDITED_AT_BOTH_SIZES)}
    for who, paths in ((None, SIGNED_OUT), (player, [*SIGNED_IN, *pages.values()])):
        page = visit("/", who, reduced_motion="reduce")
        page.add_init_script(AXE)  # Chromium then compiles it once, and not again for each page.
        for path, size in zip(paths, cycle(SIZES)):
            page.goto(path)
            found += [f"{path}, {fault}" for fault in faults(page, SIZES if path in both else [size])]
    page.goto(pages["station"])
    page.locator(".hand .piece").first.click()
    found += [f"A card's sheet, {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)


def test_no_page_of_a_guest_has_an_axe_violation_or_scrolls_sideways(site, visit):
    [host] = site.players(1)
    room = host.call("POST", "/matches", {"game": "outpost", "auto_start": True})
    page = visit(link_of(room), reduced_motion="reduce")
    found = faults(page)
    page.get_by_label("Your name").fill(host.name.ljust(30, "W"))
    with page.expect_navigation():
        button(page, "Join as a guest").click()
    host.call("POST", f"/matches/{room['id']}/resign", {})
    accounts = ("/accounts/signup/", "/accounts/login/", "/accounts/logout/")
    for path in (link_of(room), "/", "/settings/tokens/", *accounts):
        page.goto(path)
        found += [f"{path}, {fault}" for fault in faults(page)]
    assert not found, "\n".join(found)


def test_the_check_of_a_page_finds_faults(visit):
    page = visit("about:blank")
    page.set_content('<img><p style="width: 500px">Wide</p>')
    assert {"phone: it scrolls sideways", "desktop: image-alt at ['img']"} <= set(faults(page))


def test_no_kind_of_mail_has_an_axe_violation_or_scrolls_sideways(site, visit, crowded):
    page, found = visit("about:blank", size="phone"), []
    for html in mails(site, crowded[0]).values():
        page.set_content(html)
        found.append(faults(page))
    assert found == [[], [], []]


@pytest.mark.parametrize("board", ["billion", "station"])
def test_a_boards_first_load_is_under_200_kb(visit, crowded, board):
    player, pages = crowded
    page = visit(pages[board], player)
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => [e.name, e.transferSize])"
    )
    assert any(name.endswith(".woff2") for name, _ in loaded)
    assert sum(size for _, size in loaded) < 200_000


@pytest.mark.parametrize("board", ["two", "ten-regions"])
def test_a_whole_decision_fits_a_phone(visit, crowded, board):
    player, pages = crowded
    page = visit(pages[board], player, "phone")
    last, dock = page.locator(".region").last.bounding_box(), page.locator(".dock").bounding_box()
    assert last["y"] + last["height"] <= dock["y"] <= 844 - dock["height"]


def by_keyboard(control):
    """Tab to the control and press it."""
    page = control.page
    for _ in range(120):
        if control.evaluate("node => node.contains(document.activeElement)"):
            return page.keyboard.press("Space")
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {control}")


def test_a_match_of_outpost_is_finished_by_keyboard_alone(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], options={"round_limit": 3})
    page = visit(link_of(match), ann)
    for number in (1, 2, 3):
        expect(page.locator("h1")).to_contain_text(f"Round {number}")
        bob.allocate(match)
        if number > 1:
            page.keyboard.press("Escape")
            by_keyboard(page.locator("[data-reveal-done]"))
        by_keyboard(page.locator("[name=soldiers]").first)
        page.keyboard.type("12\n3\n\n4\n\n")
    expect(page.locator("#result")).to_contain_text("You won")
    by_keyboard(button(page, "Rematch"))
    expect(page.locator("h1")).to_contain_text("waiting to start")


def test_a_duel_is_finished_by_keyboard_alone_while_a_third_browser_watches(site, visit):
    players = site.players(2)
    match = site.start_match(players, game="outpost18")
    pages = [visit(link_of(match), player, size) for player, size in zip(players, SIZES, strict=True)]
    spectator = visit(link_of(match), reduced_motion="reduce")
    play_a_duel(*pages, use=by_keyboard)
    expect(pages[0].locator("#result")).to_contain_text("You won")
    for page in (*pages, spectator):
        expect(page.locator("#result")).to_contain_text("A Station Core was destroyed")
