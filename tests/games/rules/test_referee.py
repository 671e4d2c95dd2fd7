import json
import subprocess
from pathlib import Path

import pytest

from games.rules import referee
from tests.support.servers import OUTPOST, clean_environment

pytestmark = pytest.mark.once


def comparable(answer, case):
    """Without what the rules leave open: error texts, the order within zones, and shuffles."""
    if "error" in answer:
        return "illegal"
    if "position" not in answer:
        return answer
    position = answer["position"]
    position["discard"].sort()
    for player in position["players"]:
        for zone in player.values():
            zone.sort(key=str)
    if case.get("shuffles"):
        before = case["position"]
        drawer = position["players"][before["active"]]
        known = {*before["players"][before["active"]]["hand"], *before["deck"]}
        position["deck"] = (len(position["deck"]), sorted(position["deck"] + drawer["hand"]))
        drawer["hand"] = known.intersection(drawer["hand"])
    return position


@pytest.mark.parametrize("game", ["outpost", "outpost18"])
def test_the_command_agrees_with_every_case_and_touches_no_file(game, tmp_path):
    cases = [json.loads(line) for line in Path(__file__).with_name(f"{game}-cases.jsonl").open()]
    questions = "".join(json.dumps({**case, "expect": None}) + "\n" for case in cases)
    environment = clean_environment(OUTPOST_DATA_DIR=str(tmp_path / "data"))
    done = subprocess.run(
        [OUTPOST, "referee"], input=questions, capture_output=True, text=True, env=environment
    )
    for case, line in zip(cases, done.stdout.splitlines(), strict=True):
        assert comparable(json.loads(line), case) == comparable(case["expect"], case), case
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        (b"[]", "JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"game": "chess"}', "outpost or outpost18"),
        (b'{"game": "outpost"}', "armies is missing"),
        (b'{"game":"outpost","armies":[5,5],"regions":["gold"],"orders":[[1],[1]]}', 'not "gold"'),
        (b'{"game":"outpost","armies":[5,5],"regions":["refund"],"orders":[[1]]}', "orders for 1"),
        (b'{"game":"outpost","armies":[5,5],"regions":["refund"],"orders":[[1.5],[1]]}', "whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_line_gets_its_cause(line, cause):
    assert cause in referee.answer(line)["error"]
