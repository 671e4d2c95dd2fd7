"""What the benchmarks share: a production stack with durable commits, CPU time and percentiles."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import Postgres
from tests.support.site import Site


@contextmanager
def production_site() -> Iterator[tuple[Site, Postgres]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Site(Path(folder), postgres.new_database()) as site,
    ):
        yield site, postgres


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def web_cpu_seconds(site: Site) -> float:
    """All the CPU time that the web process has used so far. This clock's number is Linux's own."""
    return time.clock_gettime(~site.web.running.pid << 3 | 2)
