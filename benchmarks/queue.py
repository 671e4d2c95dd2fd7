"""1,000 waiting tickets, paired and their matches started, by one turn of the queue's job."""

import tempfile
from pathlib import Path

from tests.support.servers import Postgres
from tests.support.site import Site

# It runs in a process of its own, with no worker beside it to take a share of the tickets.
PAIR = """
import random, time
from datetime import timedelta
from django.utils import timezone
from accounts.models import User
from core import rows
from leaderboards.models import Competitor, Rating
from matchmaking import job
from matchmaking.models import Ticket

def clocks():
    "The time, and the CPU time of this process and of PostgreSQL's, whose clock's number is Linux's own."
    [(server,)] = rows.execute("SELECT pg_backend_pid()")
    return time.perf_counter(), time.process_time(), time.clock_gettime(~server << 3 | 2)

random.seed(1)
for game in ("outpost", "outpost18"):
    users = User.objects.bulk_create(User(username=f"{game}-{number}") for number in range(1000))
    now = timezone.now()
    competitors = Competitor.objects.bulk_create(Competitor(user=user, game=game) for user in users)
    Rating.objects.bulk_create(
        Rating(competitor=one, user=one.user, game=game, points=round(random.gauss(1500, 250)), played_at=now)
        for one in competitors
    )
    for user in users[::10]:
        user.blocked.add(random.choice(users))
    Ticket.objects.bulk_create(
        Ticket(
            user=user, game=game, pace="quick", seats=2, rated=True, due_at=now,
            ready_at=now - timedelta(seconds=random.uniform(30, 60)), here_until=now + timedelta(minutes=1),
        )
        for user in users
    )
    before = clocks()
    job.pair_due_tickets()
    wall, cpu, database = (end - start for start, end in zip(before, clocks()))
    paired = Ticket.objects.filter(game=game, match__status="running").count()
    print(f"{game}: {paired:,} of 1,000 tickets are in running matches after {wall:.2f} s. CPU: the job {cpu:.2f} s, PostgreSQL {database:.2f} s")
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        site = Site(Path(folder), DATABASE_URL=postgres.new_database())
        site.run("migrate")
        print(site.shell(PAIR), end="")


if __name__ == "__main__":
    main()
