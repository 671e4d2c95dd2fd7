"""The sweep among 5,000 and 50,000 running matches: idle, with a steady stream, and with a burst."""

import time

import psycopg

from benchmarks.bulk import Connection, clone_matches, clone_rows
from benchmarks.stack import percentile, production_site
from tests.support.servers import wait_for

IDLE_SWEEP = """
import statistics, timeit
from games.services.deadlines import sweep
print(f"{1000 * statistics.median(timeit.repeat(sweep, number=1, repeat=300)):.1f}")
"""


def make_due(db: Connection, count: int, over_seconds: int, where: str = "true") -> None:
    """Both seats of so many untouched matches fall due, starting in three seconds. `due` lists them."""
    db.execute(f"""
        DROP TABLE IF EXISTS due;
        CREATE TABLE due AS SELECT id, now() + interval '3 s' + random() * interval '{over_seconds} s' AS at
        FROM games_match WHERE steps = 0 AND {where} LIMIT {count};
        UPDATE games_seat SET deadline_at = at, clock_started_at = at - interval '1 hour' FROM due WHERE match_id = due.id;
        UPDATE games_match SET due_at = at FROM due WHERE games_match.id = due.id""")


def is_settled(db: Connection) -> bool:
    time.sleep(0.25)
    return not db.execute(
        "SELECT 1 FROM games_match WHERE due_at <= (SELECT max(at) FROM due) LIMIT 1"
    ).fetchone()


def main() -> None:
    with production_site() as (site, _), psycopg.connect(site.database_url, autocommit=True) as db:
        players = site.players(200)
        for pair in zip(players[::2], players[1::2], strict=True):
            site.start_match(pair, turn_seconds=3600)
        for more, total in ((4_900, 5_000), (45_000, 50_000)):
            with db.transaction():
                clone_matches(db, more, "code NOT LIKE '0%'")
                clone_rows(db, "games_seat")
            db.execute("VACUUM ANALYZE")
            print(f"Idle sweep with {total:,} running: {site.shell(IDLE_SWEEP).strip()} ms", flush=True)

        make_due(db, 600, over_seconds=30)
        wait_for(lambda: is_settled(db), "the stream", seconds=90)
        late = [
            seconds
            for (seconds,) in db.execute(
                "SELECT extract(epoch FROM made_at - at)::float FROM games_move JOIN due ON match_id = due.id"
            )
        ]
        print(
            f"600 due over 30 s: late by {percentile(late, 0.5):.2f} s at the median, {percentile(late, 0.99):.2f} s at the 99th percentile",
            flush=True,
        )

        make_due(db, 5_000, over_seconds=0)
        wait_for(lambda: is_settled(db), "the burst", seconds=200)
        [(seconds, outages)] = db.execute(
            "SELECT extract(epoch FROM now() - max(at))::float, (SELECT count(*) FROM games_outage) FROM due"
        )
        print(f"5,000 due at once: settled in {seconds:.1f} s, with {outages} outages recorded")


if __name__ == "__main__":
    main()
