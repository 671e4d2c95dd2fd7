"""A Swiss of 200 players on the production stack: each stage is paired while other deadlines fall."""

import time
from collections.abc import Callable

import psycopg

from benchmarks.bulk import Connection
from benchmarks.deadlines import is_settled, make_due
from benchmarks.processes import cpu_seconds
from benchmarks.stack import production_site
from tests.support.servers import wait_for

PLAYERS, STAGES = 200, 6
# So many other matches fall due in these seconds, which begin just before each stage is paired.
DEADLINES, OVER_SECONDS = 30, 4

OTHER_MATCHES = f"""
from accounts.models import User
from games.services import starter
from games.terms import Terms
users = User.objects.bulk_create(User(username=f"other-{{n}}") for n in range({2 * DEADLINES * STAGES}))
terms = Terms(game="outpost", turn_seconds=3600)
starter.start_many([starter.Lineup(terms=terms, users=two) for two in zip(users[::2], users[1::2])], source="queue")
"""
SET_UP = f"""
from accounts.models import User
from clubs.tournaments import creating, entries
from clubs.tournaments.plans import Settings
from games.terms import Terms
users = User.objects.bulk_create(User(username=f"player-{{n}}") for n in range({PLAYERS}))
settings = Settings(name="Open", format="swiss", stages={STAGES}, terms=Terms(game="outpost18", rated=True))
tournament = creating.create(organiser=users[0], settings=settings)
for user in users:
    entries.join(tournament_id=tournament.pk, user=user)
"""
# With set times, the next stage waits until the benchmark makes it due.
PLAY_STAGE = """
import random
from clubs.models import Tournament
from games.models import Match
from games.services import play
random.seed({seed})
Tournament.objects.update(set_times=True)
for match in Match.objects.filter(source="tournament", status="running"):
    play.resign(match_id=match.pk, user=random.choice(match.seats.all()).user)
"""
IS_QUIET = """SELECT NOT EXISTS (SELECT FROM clubs_nudge) AND NOT EXISTS (SELECT FROM leaderboards_entry WHERE number IS NULL)
    AND NOT EXISTS (SELECT FROM notifications_notice WHERE check_at <= now())"""
LATEST = "SELECT extract(epoch FROM max(made_at - at))::float FROM games_move JOIN due ON match_id = due.id"


def one(db: Connection, query: str) -> float:
    [(value,)] = db.execute(query)
    return float(value)


def time_stage(db: Connection, stage: int, cpu: Callable[[], tuple[float, float]]) -> str:
    wait_for(lambda: one(db, IS_QUIET), "the last stage's results", seconds=120)
    make_due(db, DEADLINES, OVER_SECONDS, where="source = 'queue'")
    time.sleep(3)
    before, began = cpu(), time.perf_counter()
    db.execute("UPDATE clubs_tournament SET next_stage_at = now(), due_at = now()")
    while one(db, "SELECT stage FROM clubs_tournament") < stage:
        assert time.perf_counter() - began < 120, "The stage was not paired"
        time.sleep(0.05)
    wall = time.perf_counter() - began
    worker, database = (end - start for start, end in zip(before, cpu(), strict=True))
    wait_for(lambda: is_settled(db), "the deadlines", seconds=60)
    running = one(db, "SELECT count(*) FROM games_match WHERE source = 'tournament' AND status = 'running'")
    return (
        f"Stage {stage}: {running:.0f} matches are running after {wall:.2f} s. "
        f"CPU: the worker {worker:.2f} s, PostgreSQL {database:.2f} s. "
        f"The latest of {DEADLINES} deadlines fell {one(db, LATEST):.2f} s late."
    )


def main() -> None:
    with production_site() as (site, postgres), psycopg.connect(site.database_url, autocommit=True) as db:
        site.shell(OTHER_MATCHES + SET_UP)
        for stage in range(1, STAGES + 1):
            if stage > 1:
                site.shell(PLAY_STAGE.format(seed=stage))
            print(
                time_stage(db, stage, lambda: (cpu_seconds(site.worker), cpu_seconds(postgres))), flush=True
            )


if __name__ == "__main__":
    main()
