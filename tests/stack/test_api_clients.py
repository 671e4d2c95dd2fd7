"""Other people's programs against the real server."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules import GAMES
from tests.support.servers import Process, wait_for
from tests.support.site import Site

pytestmark = pytest.mark.once
EXAMPLE = Path(__file__).parents[2] / "docs/example_bot.py"


@pytest.mark.parametrize(("game", "first_to"), list(zip(GAMES, (2, 1), strict=True)))
def test_the_example_bot_plays_a_real_match_or_a_series(site, game, first_to):
    players = site.players(2)
    room = players[0].call("POST", "/matches", {"game": game, "auto_start": True, "first_to": first_to})
    commands = [
        [sys.executable, EXAMPLE, site.url, p.headers["Authorization"].split()[1], room["code"]]
        for p in players
    ]
    bots = [
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        for command in commands
    ]
    try:
        for bot, player in zip(bots, players, strict=True):
            endings = bot.communicate(timeout=120)[0].splitlines()
            assert len(endings) >= first_to
            for line in endings:
                assert re.fullmatch(rf"finished \w+: {player.name} took place [12] of 2", line)
    finally:
        for bot in bots:
            bot.kill()


def test_two_example_bots_meet_in_the_queue_and_play_through_a_crash_of_the_server(site_folder):
    with Site(site_folder) as site:
        tokens = {name: site.run("token", name, "--create", "--bot").strip() for name in ("cog", "sprocket")}
        for name, token in tokens.items():
            command = [sys.executable, EXAMPLE, site.url, token, "--game=outpost18"]
            site.enter_context(Process(command, site_folder / f"{name}.out"))

        def listed(path):
            return site.http.get(f"/api/v1{path}").json()["items"]

        def has_played_on():
            rows = listed("/leaderboards/outpost18?bots=true&provisional=true")
            return len(rows) == 2 and len(listed("/matches")) > 1

        wait_for(lambda: listed("/matches"), "a match from the queue")
        site.web.kill()
        site.web.start()
        wait_for(has_played_on, "a rated result and the next match")
        assert listed("/matches?status=finished")[-1]["result"]["reason"] != "forfeit"
        assert listed("/leaderboards/outpost18?provisional=true") == []
        assert "Trying again" in (site_folder / "cog.out").read_text()
        assert "Traceback" not in site.logs()


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(site, tmp_path):
    ann, bob = site.players(2)
    match = site.start_match([ann, bob])
    # A real match for half the requests, so that they get past the 404.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries]
        ids.values = ["{match["id"]}"]
        games.values = ["outpost", "outpost18"]
        [parameters]
        "path.match_id" = {{ dictionary = "ids", probability = 0.7 }}
        "path.game" = {{ dictionary = "games", probability = 0.7 }}
    """)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/openapi.json"]
    options = [
        "--checks=not_a_server_error,response_schema_conformance",
        "--phases=examples,fuzzing",
        "--seed=1",
        "-n8",
    ]
    header = f"--header=Authorization: {ann.headers['Authorization']}"
    done = subprocess.run([*command, *options, header], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
