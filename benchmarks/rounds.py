"""Two players play Outpost in real browsers, on the released code and on today's.

This gives the web process's CPU time for a round, and the time from the last click on Lock in to the result
on the rival's screen.
"""

import shutil
from statistics import median

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.released import both_sites
from benchmarks.stack import percentile, web_cpu_seconds
from tests.support.site import Player, Site

MATCHES, ROUNDS = 3, 10
# Long enough for a draft to save itself, or for the counters to follow a result.
PAUSE_MS = 700
NOTE_CLICKS = "addEventListener('click', () => (window.clickedAt = Date.now()), true)"
# The first frame that is drawn with the round's result on it.
NOTE_RESULT = """round => {
    window.shownAt = new Promise(resolve => new MutationObserver((_, observer) => {
        if (!document.getElementById(`reveal-${round}`)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
    }).observe(document.body, {childList: true, subtree: true}));
}"""


class Table:
    """A match with each player's board open in a browser of their own."""

    def __init__(self, site: Site, browser: Browser) -> None:
        self.site, players = site, site.players(2)
        match = site.start_match(players, turn_seconds=300)
        self.pages = [self._open(browser, player, match["code"]) for player in players]

    def _open(self, browser: Browser, player: Player, code: str) -> Page:
        context = browser.new_context(reduced_motion="reduce")
        context.add_cookies([{"name": "sessionid", "value": player.session, "url": self.site.url}])
        page = context.new_page()
        page.goto(f"{self.site.url}/m/{code}/")
        page.evaluate(NOTE_CLICKS)
        return page

    def play_round(self, number: int) -> tuple[float, int]:
        """Each player saves one draft and locks in. Gives the CPU time and the delay, both in milliseconds."""
        first, last = self.pages
        before = web_cpu_seconds(self.site)
        for soldiers, page in enumerate(self.pages, start=1):
            expect(page.locator("h1")).to_contain_text(f"Round {number} ")
            if page.locator(".reveal").is_visible():
                page.locator("[data-reveal-done]").click()
            page.locator("[name=soldiers]").first.fill(str(soldiers))
        last.wait_for_timeout(PAUSE_MS)
        first.get_by_role("button", name="Lock in").click()
        for page in self.pages:
            expect(page.locator("#commanders")).to_contain_text("Locked in")
        last.get_by_role("button", name="Lock in").hover()
        first.evaluate(NOTE_RESULT, number)
        last.wait_for_timeout(PAUSE_MS / 2)
        last.mouse.down()
        last.mouse.up()
        delay = first.evaluate("window.shownAt") - last.evaluate("window.clickedAt")
        last.wait_for_timeout(PAUSE_MS / 2)
        return 1000 * (web_cpu_seconds(self.site) - before), delay

    def close(self) -> None:
        for page in self.pages:
            page.context.close()


def main() -> None:
    with both_sites() as sites, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        rounds: dict[str, list[tuple[float, int]]] = {code: [] for code in sites}
        for _ in range(MATCHES):
            tables = {code: Table(site, browser) for code, site in sites.items()}
            for number in range(1, ROUNDS + 1):
                # The sites take turns, so that a slow spell falls on both alike.
                for code, table in tables.items():
                    rounds[code].append(table.play_round(number))
            for table in tables.values():
                table.close()
    # The very first round also loads templates.
    cpu, delays = (
        {code: [one[at] for one in played[1:]] for code, played in rounds.items()} for at in (0, 1)
    )
    print(f"| Over {MATCHES * ROUNDS - 1} rounds, ms | Released | Now | Ratio | Target |")
    for name, figures, target in [
        ("Web CPU for a round, median", {code: median(cpu[code]) for code in cpu}, 0.5),
        ("Click to the rival's screen, median", {code: median(delays[code]) for code in delays}, ""),
        ("The same, 95th percentile", {code: percentile(delays[code], 0.95) for code in delays}, 0.6),
    ]:
        released, now = figures["released"], figures["current"]
        print(f"| {name} | {released:.0f} | {now:.0f} | {now / released:.2f} | {target} |")


if __name__ == "__main__":
    main()
