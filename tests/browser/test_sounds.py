import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link_of, soldiers
from tests.support.servers import wait_for

pytestmark = pytest.mark.once

# The board's own effects are left out. Counting oscillators shows that a sound really reaches Web Audio.
LISTEN = """
window.heard = [];
window.tones = 0;
document.addEventListener("sounded", ({ detail }) => /battle|launch/.test(detail) || heard.push(detail));
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
"""


def listening(page):
    page.context.add_init_script(LISTEN)
    page.reload()
    return page


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def hears(page, *sounds):
    wait_for(lambda: len(page.evaluate("heard")) >= len(sounds), f"the sounds {sounds}")
    assert page.evaluate("heard") == list(sounds)


def lock_in(page):
    soldiers(page).first.fill("60")
    soldiers(page).first.press("Shift")  # Filling a field is no gesture.
    button(page, "Lock in").click()
    expect(soldiers(page)).to_have_count(0)


def test_lock_in_turn_and_result_each_sound_once_and_only_in_the_tab_last_used(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    idle = listening(visit(link_of(match), ann, reduced_motion="reduce"))
    idle.keyboard.press("Shift")
    page = second_tab(idle)
    lock_in(page)
    hears(page, "lock")
    bob.allocate(match, 5)
    hears(page, "lock", "turn")
    bob.allocate(match, 5)
    bob.call("POST", f"/matches/{match['id']}/resign", {})
    hears(page, "lock", "turn", "won")
    expect(idle.locator("#result")).to_be_visible()
    assert page.evaluate("tones") > 0
    assert idle.evaluate("tones") == 0


def test_low_time_sounds_once_and_a_result_waits_for_the_board_to_finish_playing(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob], turn_seconds=3600)
    page = listening(visit(link_of(match), ann))
    page.clock.install()
    page.reload()
    page.keyboard.press("Shift")
    page.clock.fast_forward("50:00")
    assert page.evaluate("heard") == []
    page.clock.fast_forward("09:55")
    hears(page, "low")

    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p id=busy class=stage data-playing>')")
    bob.allocate(match, 5)
    ann.call("POST", f"/matches/{match['id']}/resign", {})
    expect(page.locator("#result")).to_be_attached()
    page.clock.run_for(1000)
    assert page.evaluate("heard") == ["low"]
    page.evaluate("document.getElementById('busy').remove()")
    hears(page, "low", "lost")


def test_the_mute_silences_every_tab_and_is_remembered(site, visit):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    other = listening(visit(link_of(match), ann, reduced_motion="reduce"))
    page = second_tab(other)
    button(other, "Mute the sounds").click()
    expect(button(page, "Mute the sounds")).to_have_attribute("aria-pressed", "true")
    page.reload()
    lock_in(page)
    bob.allocate(match, 5)
    expect(page.locator("h1")).to_contain_text("Round 2")
    bob.call("POST", f"/matches/{match['id']}/resign", {})
    expect(page.locator("#result")).to_be_visible()
    page.wait_for_timeout(500)
    expect(button(page, "Mute the sounds")).to_have_attribute("aria-pressed", "true")
    assert [tab.evaluate("tones") for tab in (page, other)] == [0, 0]
    button(page, "Mute the sounds").click()
    hears(page, "lock")
