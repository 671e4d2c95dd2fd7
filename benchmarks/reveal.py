"""What a board weighs on its first load, and how smoothly Outpost's reveal plays, in Chromium."""

import shutil
from random import Random
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.stack import percentile, production_site
from tests.support.site import Player, Site

SCREENS = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1280, "height": 800}}
BYTES_LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# Plays the reveal again, and gives the time between each two frames until it ends.
TIME_FRAMES = """async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    document.querySelector("[data-again]").click();
    const gaps = [];
    for (let last = await nextFrame(); document.querySelector(".reveal[data-playing]"); ) {
        const now = await nextFrame();
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


def after_a_round(site: Site, players: list[Player]) -> Any:
    """Everyone fights in every region, which gives the reveal the most to do."""
    match, random, regions = site.start_match(players), Random(1), len(players) + 2
    for player in players:
        player.allocate(match, *(random.randint(1, 100 // regions) for _ in range(regions)))
    return match


def open_board(site: Site, browser: Browser, player: Player, match: Any, screen: str) -> Page:
    context = browser.new_context(viewport=SCREENS[screen])  # type: ignore[arg-type]
    context.add_cookies([{"name": "sessionid", "value": player.session, "url": site.url}])
    page = context.new_page()
    page.goto(f"{site.url}/m/{match['code']}/", wait_until="networkidle")
    return page


def main() -> None:
    with production_site() as (site, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        players = site.players(8)
        tables = {f"Outpost, {seats} seats": after_a_round(site, players[:seats]) for seats in (2, 8)}
        duel = {"Outpost 18": site.start_match(players[:2], game="outpost18")}
        print("| First load | kB | Target |")
        for name, match in (tables | duel).items():
            page = open_board(site, browser, players[0], match, "phone")
            print(f"| {name} | {page.evaluate(BYTES_LOADED) / 1000:.0f} | 300 |")
            page.context.close()
        print("\n| Reveal | CPU slowed | Frames a second | Median frame, ms | 95th percentile |")
        for name, match in tables.items():
            for screen in SCREENS:
                page = open_board(site, browser, players[0], match, screen)
                for rate in (1, 4):
                    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
                    gaps = page.evaluate(TIME_FRAMES)
                    figures = (1000 * len(gaps) / sum(gaps), median(gaps), percentile(gaps, 0.95))
                    print(f"| {name}, {screen} | ×{rate} | " + " | ".join(f"{x:.1f}" for x in figures) + " |")
                page.context.close()


if __name__ == "__main__":
    main()
