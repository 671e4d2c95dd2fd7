"""What Celery's scheduler sends on a real site."""

from collections import Counter

import pytest
import redis

from tests.support.servers import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.once


def ticks_during_four_sweeps(client):
    ticks = Counter()
    with client.monitor() as monitor:
        while ticks["sweep"] < 4:
            verb, *arguments = monitor.next_command()["command"].split()
            if verb == "LPUSH":
                ticks[arguments[0]] += 1
    return ticks


def test_an_idle_job_gets_almost_no_ticks_and_losing_those_of_a_busy_one_is_harmless(
    tmp_path, production_database
):
    with (
        Site(tmp_path, production_database) as site,
        redis.from_url(site.redis.url, socket_timeout=60) as client,
    ):
        [ann] = site.players(1)
        assert ticks_during_four_sweeps(client)["bots"] <= 1

        # Redis refuses every tick while the bot's turn falls due.
        client.execute_command("ACL", "SETUSER", "default", "-lpush")
        match = ann.call("POST", "/matches", {"game": "outpost"})
        ann.call("POST", f"/matches/{match['id']}/bots", {})
        ann.call("POST", f"/matches/{match['id']}/start", {})
        wait_for(lambda: "A tick of the job bots could not be sent" in site.logs(), "a tick to be lost")
        assert not any(ann.read(match)["view"]["locked"])
        client.execute_command("ACL", "SETUSER", "default", "+lpush")
        wait_for(lambda: any(ann.read(match)["view"]["locked"]), "the bot's move", seconds=30)
