from random import Random

import pytest
from playwright.sync_api import expect

from games.bots.outpost18.deals import imagine
from games.rules import rules_for
from puzzles.setters import SETTERS
from puzzles.setters.outpost.solver import Round, best_orders
from tests.browser.helpers import button, soldiers

pytestmark = pytest.mark.once


def test_a_visitor_misses_takes_the_hint_solves_it_and_copies_the_result(site, visit):
    puzzle = site.http.get("/api/v1/puzzles/outpost/today").json()
    view = rules_for("outpost").views.load(puzzle["view"])
    best = best_orders(
        Round(view.armies, view.regions, view.orders[1]), for_lead=puzzle["goal"]["code"] == "lead"
    )
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit(
        f"/puzzles/outpost/{puzzle['id']}/", size="phone", reduced_motion="reduce", permissions=permissions
    )
    button(page, "Lock in").dblclick()
    expect(page.locator("#verdict")).to_be_focused()
    page.go_back()
    button(page, "Hint").click()
    expect(page.locator(".region.pointed")).to_have_count(1)
    for field, number in zip(soldiers(page).all(), best, strict=True):
        field.fill(str(number))
    button(page, "Lock in").click()
    expect(page.locator("#verdict")).to_contain_text("Solved in 2 tries, with the hint.")
    button(page, "Copy your result").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    assert "🟥🟩 💡 🔥1\n" in page.evaluate("navigator.clipboard.readText()")


def test_a_duel_is_solved_on_the_table_through_an_undo_and_a_reload(site, visit):
    rules = rules_for("outpost18")
    view = rules.views.load(site.http.get("/api/v1/puzzles/outpost18/easy").json()["view"])
    *steps, _ = SETTERS["outpost18"].pose(rules, imagine(rules.cards, view, Random(0))).solution
    page = visit("/puzzles/outpost18/easy/", reduced_motion="reduce")
    told = page.locator("#steps li")

    def do(step, count):
        page.locator(f".piece[popovertarget=card-{step.card}]:visible").press("Enter")
        way = f".way-{step.role}" if step.type == "play" else ".primary"
        page.locator(f"#card-{step.card} {way}").press("Enter")
        expect(told).to_have_count(count)

    do(steps[0], 1)
    expect(page.locator("#announcer")).to_have_text(told.inner_text())
    page.reload()
    button(page, "Undo").press("Enter")
    expect(told).to_have_count(0)
    for count, step in enumerate(steps, 1):
        do(step, count)
    page.locator("#destroy-core button").press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Solved at the first try, with no hint.")
    expect(page.locator("#core-1")).to_contain_class("fallen")
