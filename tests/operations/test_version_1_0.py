"""What users stored with version 1.0 must open in every later one. Never remake these fixtures."""

import subprocess
from pathlib import Path

import pytest

from tests.support.servers import OUTPOST, clean_environment
from tests.support.site import Player, Site

pytestmark = [pytest.mark.slow, pytest.mark.once]
BACKUP = Path(__file__).parents[1] / "fixtures/site-1.0.backup"


def test_a_site_from_version_1_0_opens_whole_and_its_matches_go_on(tmp_path):
    environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path / "data"))
    subprocess.run([OUTPOST, "restore", BACKUP], env=environment, check=True, capture_output=True)
    with Site(tmp_path) as site:
        assert "All 4 matches agree" in site.run("refold")
        assert " 0 ratings came out different" in site.run("rebuild_ratings")
        player = Player(site, "sample-ash", site.run("token", "sample-ash").strip(), None)
        running = {match["game"]: match for match in player.call("GET", "/matches?status=running")["items"]}
        assert running["outpost"]["draft"][0]["soldiers"] == [5, 0, 0, 0]
        assert player.allocate(running["outpost"], 5)["round"] == 2
        for match in player.call("GET", "/matches")["items"]:
            assert site.http.get(f"/m/{match['code']}/replay/?step=1").status_code == 200
