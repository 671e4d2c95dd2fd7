"""The long fault run. The suite has a short one."""

import tempfile
from pathlib import Path

from tests.support.faults import FaultRun
from tests.support.servers import Postgres


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres:
        print(FaultRun(Path(folder), postgres, matches=200, laps=2, long_outage=True, clock_step=True).run())


if __name__ == "__main__":
    main()
