"""The list pages, with 100,000 players and 100,000 finished matches."""

import time

import psycopg

from benchmarks.population import fill
from benchmarks.stack import percentile, production_site

SIZE = 100_000
REQUESTS = 100


def main() -> None:
    with production_site() as (site, _), psycopg.connect(site.database_url, autocommit=True) as db:
        site.run("demo", "--size=8")
        reader, rival = site.players(2)
        for _ in range(10):
            site.start_match([reader, rival])
        fill(db, reader.name, SIZE)
        pages = {
            "Leaderboard with my place": "/leaderboards/outpost/",
            "Leaderboard, page 1,500": "/leaderboards/outpost/?page=1500",
            "Leaderboard, a search": "/leaderboards/outpost/?search=player4242",
            "Profile, 1,000 matches": f"/players/{reader.name}/",
            "Profile of another player": "/players/player4242/",
            "Replay list": "/replays/",
            "Replay list, filtered": f"/replays/?player={reader.name}&result=won&game=outpost18",
            "My matches": "/",
        }
        timed: dict[str, list[float]] = {name: [] for name in pages}
        for _ in range(REQUESTS):  # The pages take turns, so that a slow spell falls on all alike.
            for name, path in pages.items():
                began = time.perf_counter()
                site.http.get(path, headers={"Cookie": f"sessionid={reader.session}"}).raise_for_status()
                timed[name].append(1000 * (time.perf_counter() - began))
        print("| Page | Median, ms | 95th percentile |")
        for name, times in timed.items():
            print(f"| {name} | {percentile(times, 0.5):.0f} | {percentile(times, 0.95):.0f} |", flush=True)


if __name__ == "__main__":
    main()
