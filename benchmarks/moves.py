"""Committed moves a second, beside boardgame.io and the released code on the same PostgreSQL.

It also measures a move's cost as a match ages.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import httpx
import psycopg

from benchmarks.released import COMMIT, current_site, released_site
from tests.support.servers import Postgres, Process, free_port, wait_for
from tests.support.site import Site, allocation, hear

MOVES_A_MATCH = 24
RUNS = 3
COMMITTED = {
    "ours": "SELECT count(*) FROM games_move",
    "rival": """SELECT coalesce(sum((state->>'_stateID')::int), 0) FROM "Games" """,
}


def drive(folder: Path, database: str, count: str, **plan: Any) -> float:
    plan["moves"] = 6 if plan["path"] == "http" else MOVES_A_MATCH  # HTTP is slow enough to need fewer.
    with psycopg.connect(database, autocommit=True) as db:

        def committed() -> int:
            [(moves,)] = db.execute(count)
            return moves

        before, expected = committed(), plan["moves"] * len(plan["matches"])
        done = subprocess.run(
            ["node", "drive.js"],
            cwd=folder,
            input=json.dumps(plan),
            text=True,
            stdout=subprocess.PIPE,
            check=True,
            timeout=90,
        )
        wait_for(lambda: committed() - before == expected, "every move to be stored")
    rate = expected / float(done.stdout)
    print(f"{plan['path']}, {plan['concurrent']} at once: {rate:.0f}", file=sys.stderr, flush=True)
    return rate


def ours(site: Site, folder: Path, path: str, matches: int, concurrent: int) -> float:
    players, plans = site.players(2 * matches), []
    for pair in zip(players[::2], players[1::2], strict=True):
        plans.append(
            {
                "id": site.start_match(pair, turn_seconds=3600)["id"],
                "headers": [player.headers for player in pair],
            }
        )
    return drive(
        folder,
        site.database_url,
        COMMITTED["ours"],
        path=path,
        url=site.url,
        matches=plans,
        concurrent=concurrent,
    )


def floor(postgres: Postgres, clients: int) -> float:
    """pgbench's simple update: one row changed, one read and one added in each transaction."""
    pgbench, database = postgres.programs() / "pgbench", postgres.new_database()
    subprocess.run([pgbench, "-iq", database], check=True, capture_output=True)
    report = subprocess.run(
        [pgbench, "-N", f"-c{clients}", "-T3", database], check=True, capture_output=True, text=True
    )
    return float(re.findall(r"tps = ([\d.]+)", report.stdout)[0])


def by_round(site: Site) -> None:
    times: dict[int, list[float]] = {}
    for _ in range(5):
        players = site.players(2)
        match = site.start_match(players, turn_seconds=3600, options={"round_limit": 100})
        with players[0].socket(match) as one, players[1].socket(match) as other:
            seen = [hear(one)["match"], hear(other)["match"]]
            for number in range(200):
                mover, began = seen[number % 2], time.perf_counter()
                (one, other)[number % 2].send(
                    json.dumps(
                        {"type": "move", "decision": mover["decision"], "actions": allocation(mover, 1)}
                    )
                )
                seen = [hear(one)["match"], hear(other)["match"]]
                times.setdefault((mover["round"] + 9) // 10, []).append(1000 * (time.perf_counter() - began))
    print(
        f"Median move: {statistics.median(times[1]):.1f} ms in rounds 1 to 10, {statistics.median(times[10]):.1f} ms in 91 to 100"
    )


def main() -> None:
    with (
        Postgres(durable=True) as postgres,
        current_site(postgres) as site,
        released_site(postgres) as released,
    ):
        folder = Path(shutil.copytree(Path(__file__).with_name("node"), site.folder / "node"))
        subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=folder, check=True)
        database, port = postgres.new_database(), free_port()
        url = f"http://127.0.0.1:{port}"
        with Process(["node", "rival.js", database, port], folder / "log", cwd=folder):
            wait_for(
                lambda: httpx.get(f"{url}/games", trust_env=False),
                "boardgame.io",
                ignoring=httpx.TransportError,
            )
            print(
                f"| Matches at once | Ours, socket | boardgame.io | Ratio | {COMMIT}, socket | Ratio | Ours, HTTP | pgbench |"
            )
            for concurrent, matches in ((1, 10), (100, 100)):
                plan = {"path": "rival", "url": url, "matches": [{}] * matches, "concurrent": concurrent}
                runs = [
                    (
                        ours(site, folder, "socket", matches, concurrent),
                        drive(folder, database, COMMITTED["rival"], **plan),
                        ours(released, folder, "socket", matches, concurrent),
                    )
                    for _ in range(RUNS)
                ]
                socket, rival, before = map(statistics.median, zip(*runs, strict=True))
                http, pgbench = (
                    ours(site, folder, "http", matches, concurrent),
                    floor(postgres, min(concurrent, 16)),
                )
                print(
                    f"| {concurrent} | {socket:.0f} | {rival:.0f} | {socket / rival:.2f} | {before:.0f} | {socket / before:.2f} | {http:.0f} | {pgbench:,.0f} |",
                    flush=True,
                )
        by_round(site)


if __name__ == "__main__":
    main()
