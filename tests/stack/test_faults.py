import pytest

from tests.support.faults import FaultRun
from tests.support.servers import Postgres

pytestmark = pytest.mark.once


@pytest.mark.usefixtures("production_database")  # For its skip where a server is not installed.
def test_nothing_is_lost_or_doubled_while_each_part_of_the_stack_is_killed(tmp_path):
    with Postgres() as postgres:
        assert "12 matches" in FaultRun(tmp_path, postgres, matches=12, laps=1).run()
