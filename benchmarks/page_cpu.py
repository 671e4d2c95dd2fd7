"""The web process's CPU time for a board of each game and for a leaderboard, beside the released code."""

from statistics import median

import psycopg

from benchmarks.population import boards_in_play, fill
from benchmarks.released import both_sites
from benchmarks.stack import web_cpu_seconds
from tests.support.site import Player, Site

TARGETS = {"An Outpost board": 0.5, "A duel's board": 0.6, "A leaderboard": 0.7}
PLAYERS = 5_000
BOARDS = 5
TURNS = 30


def prepare(site: Site) -> tuple[Player, dict[str, list[str]]]:
    """A signed-in reader, and the addresses that stand for each page."""
    site.run("demo", "--size=8")
    reader, rival = site.players(2)
    with psycopg.connect(site.database_url, autocommit=True) as db:
        fill(db, reader.name, PLAYERS)
    return reader, {
        "An Outpost board": boards_in_play(site, reader, rival, "outpost", BOARDS),
        "A duel's board": boards_in_play(site, reader, rival, "outpost18", BOARDS),
        "A leaderboard": [f"/leaderboards/outpost/?page={page}" for page in range(1, 6)],
    }


def milliseconds_each(site: Site, reader: Player, paths: list[str]) -> float:
    before = web_cpu_seconds(site)
    for path in paths:
        site.http.get(path, headers={"Cookie": f"sessionid={reader.session}"}).raise_for_status()
    return 1000 * (web_cpu_seconds(site) - before) / len(paths)


def main() -> None:
    with both_sites() as sites:
        prepared = {code: prepare(site) for code, site in sites.items()}
        print("| Page | Released, ms of CPU | Now | Ratio | Target |")
        for page, target in TARGETS.items():
            times: dict[str, list[float]] = {code: [] for code in sites}
            for _ in range(1 + TURNS):  # The sites take turns, so that a slow spell falls on both alike.
                for code, (reader, paths) in prepared.items():
                    times[code].append(milliseconds_each(sites[code], reader, paths[page]))
            # The first turn is left out, because it also loads the templates.
            released, now = (median(times[code][1:]) for code in ("released", "current"))
            print(f"| {page} | {released:.1f} | {now:.1f} | {now / released:.2f} | {target} |", flush=True)


if __name__ == "__main__":
    main()
