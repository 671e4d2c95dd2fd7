import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.crowd import SIGNED_IN, SIGNED_OUT, crowd, mails
from tests.browser.helpers import button, link_of, play_a_duel
from tests.support.servers import wait_for

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def crowded(site, request):
    [player] = site.players(1)
    pages = crowd(site, player, request.config.rootpath)
    wait_for(lambda: "<progress" not in site.http.get(pages["duel-review"]).text, "the reviews", seconds=120)
    return player, pages


def faults(page):
    # Preloading copies imported style sheets into the page, which the content security policy reports.
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    found = [
        f"{rule['id']} at {rule['nodes'][0]['target']}: {rule['nodes'][0]['failureSummary']}"
        for rule in violations
    ]
    return found + ["it scrolls sideways"] * page.evaluate(
        "document.documentElement.scrollWidth > innerWidth"
    )


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_no_kind_of_page_has_an_axe_violation_or_scrolls_sideways(visit, crowded, size, scheme):
    player, pages = crowded
    found = {}
    for who, paths in ((None, SIGNED_OUT), (player, [*SIGNED_IN, *pages.values()])):
        page = visit("/", who, size, color_scheme=scheme, reduced_motion="reduce")
        for path in paths:
            page.goto(path)
            found[path] = found.get(path, []) + faults(page)
    page.goto(pages["station"])
    page.locator(".hand > button").first.click()
    found["a card's sheet"] = faults(page)
    report = "\n".join(f"{path}: {problem}" for path, problems in found.items() for problem in problems)
    assert not report, report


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
        by_keyboard(page.locator("[name=soldiers]").first)
        page.keyboard.type("12\n3\n\n4\n\n")
    expect(page.locator("#result")).to_contain_text("You won")
    by_keyboard(button(page, "Rematch"))
    expect(page.locator("h1")).to_contain_text("waiting to start")


def test_a_duel_is_finished_by_keyboard_alone(site, visit):
    players = site.players(2)
    match = site.start_match(players, game="outpost18")
    pages = [visit(link_of(match), player) for player in players]
    play_a_duel(*pages, use=by_keyboard)
    expect(pages[0].locator("#result")).to_contain_text("You won")
