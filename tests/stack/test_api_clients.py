"""Other people's programs against the real server."""

import subprocess
import sys
from pathlib import Path

import pytest

from games.rules import GAMES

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
        for bot in bots:
            endings = [line.split()[0] for line in bot.communicate(timeout=120)[0].splitlines()]
            assert (set(endings), len(endings) >= first_to) == ({"finished"}, True)
    finally:
        for bot in bots:
            bot.kill()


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
        "-n15",
    ]
    header = f"--header=Authorization: {ann.headers['Authorization']}"
    done = subprocess.run([*command, *options, header], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
