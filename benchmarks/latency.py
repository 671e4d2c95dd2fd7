"""From the click on Lock in to the result on the rival's screen, in two real browsers."""

import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.stack import percentile, production_site
from tests.support.site import Site

MATCHES, ROUNDS = 5, 12
NOTE_CLICKS = "addEventListener('click', () => (window.clickedAt = Date.now()), true)"
# The first frame that is drawn with the round's result on it.
NOTE_RESULT = """round => {
    window.shownAt = new Promise(resolve => new MutationObserver((_, observer) => {
        if (!document.getElementById(`reveal-${round}`)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
    }).observe(document.body, {childList: true, subtree: true}));
}"""


def time_a_match(site: Site, browser: Browser) -> Iterator[int]:
    players, pages = site.players(2), []
    match = site.start_match(players, turn_seconds=300)
    for player in players:
        context = browser.new_context(reduced_motion="reduce")
        context.add_cookies([{"name": "sessionid", "value": player.session, "url": site.url}])
        pages.append(page := context.new_page())
        page.goto(f"{site.url}/m/{match['code']}/")
        page.evaluate(NOTE_CLICKS)
    rival, mover = pages
    for number in range(1, ROUNDS + 1):
        expect(mover.locator("h1")).to_contain_text(f"Round {number} ")
        players[0].allocate(match, 1)
        expect(mover.locator("#commanders")).to_contain_text("Locked in")
        mover.locator("[name=soldiers]").first.fill("2")
        mover.get_by_role("button", name="Lock in").hover()
        rival.evaluate(NOTE_RESULT, number)
        mover.wait_for_timeout(600)  # The draft saves itself, as it would while a person looks it over.
        mover.mouse.down()
        mover.mouse.up()
        yield rival.evaluate("window.shownAt") - mover.evaluate("window.clickedAt")
    for page in pages:
        page.context.close()


def main() -> None:
    with production_site() as (site, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        times = [time for _ in range(MATCHES) for time in time_a_match(site, browser)]
    print(
        f"Click to rival's screen, {len(times)} rounds: median {percentile(times, 0.5)} ms, 95th percentile {percentile(times, 0.95)} ms"
    )


if __name__ == "__main__":
    main()
