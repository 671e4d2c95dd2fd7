import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import answered, button, on_to_round, soldiers

pytestmark = pytest.mark.once


def advised(page, task):
    expect(page.locator("#advice")).to_contain_text(task)
    return page.locator(".pointed")


def take_the_hints(page):
    expect(page.locator(".pointed")).to_be_visible()
    while hint := re.search(r"Try (\d+|sending nobody) .*? region", page.locator("#advice").inner_text()):
        page.locator(".pointed [name=soldiers]").fill(hint[1] if hint[1].isdigit() else "0")
        expect(page.locator("#advice")).not_to_contain_text(hint[0])


def test_following_the_advice_finishes_the_outpost_lesson_and_leads_to_a_review(site, visit):
    page = visit("/", site.players(1)[0], "phone")
    button(page, "Learn Outpost").click()
    advised(page, "Send 40").locator("[name=soldiers]").fill("40")
    for region in (1, 2, 3):
        advised(page, "at least one soldier")
        answered(page, lambda region=region: soldiers(page).nth(region).fill("1"))
    advised(page, "Try ")
    take_the_hints(page)
    advised(page, "Lock in.").click()
    on_to_round(page, 2)
    advised(page, "Share out your army")
    answered(page, button(page, "Spread evenly").click)
    take_the_hints(page)
    advised(page, "Lock in when").click()
    on_to_round(page, 3)
    advised(page, "The last round")
    answered(page, button(page, "Spread evenly").click)
    take_the_hints(page)
    advised(page, "The last round").click()
    expect(button(page, "Lesson done")).to_be_visible()
    button(page, "Review").click()
    expect(page.get_by_text("The decisions that mattered most")).to_be_visible()


def test_following_the_advice_wins_the_duel_lesson_in_three_turns(site, visit):
    page = visit("/", site.players(1)[0], "phone")
    button(page, "Learn Outpost 18").click()
    advised(page, "Choose Falcon").click()
    button(page, "Build as an upgrade").click()
    for task in ("Attack with Helix", "Destroy Magnet", "End your turn"):
        advised(page, task).click()
    advised(page, "Choose what to discard")
    answered(page, page.locator(".pick").last.click)
    page.get_by_role("button", name="Discard", exact=True).click()
    advised(page, "Launch Jackhammer").click()
    button(page, "Launch as a ship").click()
    advised(page, "End your turn").click()
    advised(page, "Launch Ionblazer").click()
    button(page, "Launch as a ship").click()
    for task in ("Attack with Jackhammer", "Attack with Ionblazer", "Destroy the core"):
        advised(page, task).click()
    expect(page.locator("#result")).to_contain_text("You won")
