"""The profile of a player with 1,000 matches against those of players with few, beside the released code.

These are times to answer rather than the web process's CPU, because much of the difference is the database's.
"""

import time
from statistics import median

import psycopg

from benchmarks.population import NEWCOMER, REGULAR, REGULARS_MATCHES, fill
from benchmarks.released import both_sites
from tests.support.site import Player, Site

SIZE = 20_000
REQUESTS = 100


def prepare(site: Site) -> tuple[Player, list[str]]:
    """A reader who has met nobody, and the three players whose profiles they read."""
    site.run("demo", "--size=8")
    reader, veteran = site.players(2)
    with psycopg.connect(site.database_url, autocommit=True) as db:
        fill(db, veteran.name, SIZE, one_in=SIZE // 1000)
    return reader, [veteran.name, REGULAR, NEWCOMER]


def milliseconds(site: Site, reader: Player, name: str) -> float:
    began = time.perf_counter()
    site.http.get(f"/players/{name}/", headers={"Cookie": f"sessionid={reader.session}"}).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    with both_sites() as sites:
        prepared = {code: prepare(site) for code, site in sites.items()}
        times: dict[str, list[list[float]]] = {code: [] for code in sites}
        for _ in range(REQUESTS):  # The pages take turns, so that a slow spell falls on all alike.
            for code, (reader, names) in prepared.items():
                times[code].append([milliseconds(sites[code], reader, name) for name in names])
    print(f"| Median, ms | 1,000 matches | {REGULARS_MATCHES} matches | Ratio | 2 or 3 matches | Ratio |")
    for code, turns in times.items():
        veteran, regular, newcomer = map(median, zip(*turns, strict=True))
        print(
            f"| {code} | {veteran:.1f} | {regular:.1f} | {veteran / regular:.2f} | {newcomer:.1f} | {veteran / newcomer:.2f} |"
        )


if __name__ == "__main__":
    main()
