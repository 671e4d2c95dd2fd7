import pytest

from tests.support.faults import FaultRun
from tests.support.servers import Postgres

pytestmark = pytest.mark.once


@pytest.mark.usefixtures("production_database")  # For its skip where a server is not installed.
def test_nothing_is_lost_or_doubled_through_each_kind_of_fault(tmp_path, postgres_template):
    with Postgres() as postgres:
        report = FaultRun(tmp_path, postgres, matches=12, laps=1, clock_step=True).run(postgres_template)
    assert "28 matches (3 series among them)" in report
    assert "12 kills (2 during a shared transaction, 2 between games, 3 as stages turned over)" in report
