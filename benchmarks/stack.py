"""What the benchmarks share: a production stack with durable commits, and percentiles."""

import tempfile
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
