"""The CPU time of a site on which nothing happens, beside the released code."""

import time
from contextlib import ExitStack

from benchmarks.processes import cpu_seconds
from benchmarks.released import COMMIT, current_site, released_site
from tests.support.servers import Postgres, Process
from tests.support.site import Site

SETTLING_SECONDS = 10
# Long enough to hold the jobs that run once a minute.
SECONDS = 60


def start_slow_matches(site: Site) -> None:
    """They wait for a move for a day, as most matches of a quiet site do."""
    players = site.players(20)
    for pair in zip(players[::2], players[1::2], strict=True):
        site.start_match(pair)


def main() -> None:
    stacks: dict[str, dict[str, Process]] = {}
    with ExitStack() as running:
        for name, site_on in ((COMMIT, released_site), ("Now", current_site)):
            postgres = running.enter_context(Postgres(durable=True))
            site = running.enter_context(site_on(postgres))
            start_slow_matches(site)
            stacks[name] = {
                "Web": site.web,
                "Worker and beat": site.worker,
                "Redis": site.redis,
                "PostgreSQL": postgres,
            }
        time.sleep(SETTLING_SECONDS)
        before = {name: [cpu_seconds(part) for part in stack.values()] for name, stack in stacks.items()}
        time.sleep(SECONDS)
        print(f"| % of a core, idle | {' | '.join(stacks['Now'])} | All |")
        for name, stack in stacks.items():
            shares = [
                100 * (cpu_seconds(part) - start) / SECONDS
                for part, start in zip(stack.values(), before[name], strict=True)
            ]
            print(
                f"| {name} | {' | '.join(f'{share:.2f}' for share in shares)} | {sum(shares):.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
