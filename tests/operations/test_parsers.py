"""Every parser refuses bad input within a memory cap. benchmarks/parsers.py measures the time."""

import gzip
import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.json_text import parse_json
from core.refusals import Illegal
from games.rules import GAMES, record, referee, rules_for
from tests.support import bad_input
from tests.support.bad_input import FIXTURES, costly_values, exported, mutations, try_capped
from tests.support.long_matches import compact, endless_match
from tests.support.site import Site, hear

pytestmark = [pytest.mark.slow, pytest.mark.once]
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="The memory cap needs Linux")


@needs_linux
@pytest.mark.parametrize("parser", bad_input.CASES)
def test_costly_input_is_refused_in_a_few_words_under_the_cap(tmp_path, parser):
    for name, (refusal, _, _) in try_capped(parser, bad_input.CASES[parser](), tmp_path).items():
        assert 0 < len(refusal or "") < 400, name


@needs_linux
@pytest.mark.parametrize("parser", bad_input.CASES)
def test_damaged_input_crashes_no_parser_under_the_cap(tmp_path, parser):
    if parser == "replay":
        damaged = [data for game in GAMES for data in mutations(compact(exported(game)), 200)]
    elif parser == "backup":
        backup = gzip.decompress((FIXTURES / "site-1.0.backup").read_bytes())
        damaged = [gzip.compress(data, 1) for data in mutations(backup, 100)]
    else:
        rules = rules_for("outpost18")
        match = record.read(compact(exported("outpost18")))
        position = rules.states.dump(rules.start(None, match.table).state)
        duel = {"game": "outpost18", "position": position, "action": {"type": "end_turn"}}
        battle = {"game": "outpost", "armies": [9, 9], "regions": ["plus20"], "orders": [[1], [2]]}
        damaged = [data for question in (duel, battle) for data in mutations(compact(question) + b"\n", 200)]
    outcomes = try_capped(parser, enumerate(damaged), tmp_path).values()
    assert sum(bool(refusal) for refusal, _, _ in outcomes) > 0.8 * len(damaged)


@needs_linux
def test_a_site_under_the_cap_refuses_costly_bodies_and_messages_and_plays_on(site_folder):
    with Site(site_folder) as site:
        players = site.players(2)
        match = site.start_match(players, game="outpost18")
        mover = next(player for player in players if player.read(match)["decision"])
        decision, token = mover.read(match)["decision"], "a" * 32
        browser = {"Cookie": f"sessionid={mover.session}; csrftoken={token}", "X-CSRFToken": token}

        def post(path, **body):
            return site.http.post(path, **{"headers": browser} | body).status_code

        def move(value):
            return b'"decision":"%s","actions":%s}' % (decision.encode(), value)

        assert site.http.get(f"/m/{match['code']}/", headers=browser).status_code == 200
        bad_input.cap_memory(site.web.running.pid, new_threads=16)
        for name, value in costly_values(250_000).items():
            api = {"headers": mover.headers}
            assert post("/api/v1/matches", content=value, **api) == 422, name
            assert post(f"/api/v1/matches/{match['id']}/moves", content=b"{" + move(value), **api) == 422, (
                name
            )
        with mover.socket(match) as socket:
            for name, value in costly_values(60_000).items():
                socket.send(b'{"type":"move",' + move(value))
                assert hear(socket, lambda message: message["type"] == "error")["status"] == 422, name
                plan, device = {"plan": value.decode()}, {"subscription": value.decode(), "do": "add_device"}
                assert post(f"/m/{match['code']}/draft/", data=plan) in (409, 422), name
                assert post("/settings/notices/", data=device) == 422, name
        for name, kind, body in bad_input.bad_forms():
            headers = browser | {"Content-Type": kind}
            assert post("/replays/upload/", content=body, headers=headers) in (400, 422), name
        _, file = next(bad_input.bad_replays())
        assert post("/replays/upload/", files={"file": file}) == 422
        turn = {"decision": decision, "actions": [{"type": "end_turn"}]}
        assert mover.call("POST", f"/matches/{match['id']}/moves", turn)["version"] > match["version"]
        assert "MemoryError" not in site.logs()


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_the_densest_match_of_the_largest_size_is_within_the_limits_on_json(seats):
    match = endless_match(100_000, seats)
    match["moves"] *= record.MAX_BYTES // len(compact(match["moves"]))
    assert parse_json(compact(match)) == match


@given(st.text('"\\[]{},é😀'), st.integers(0, 70_000))
def test_brackets_in_text_count_for_nothing(text, padding):
    value = ["[" * padding, text * 30, {text: "{" + "," * 2000}, "\\", "[{" * 30 + "}]" * 30]
    assert parse_json(json.dumps(value, ensure_ascii=False)) == value


def test_json_is_read_up_to_its_limits_and_no_further():
    assert parse_json("[" * 20 + "]" * 20)
    assert len(parse_json(bad_input.unknown_keys(1000))) == 1000
    with pytest.raises(Illegal, match="too many keys: the limit is 1,000"):
        parse_json(bad_input.unknown_keys(1001))


def test_the_referee_answers_the_line_after_one_that_is_too_long():
    question = b'{"game": "outpost", "armies": [9, 9], "regions": ["plus20"], "orders": [[1], [2]]}\n'
    referee.run(io.BytesIO(b"x" * 600_000 + b"\n" + question), answers := io.StringIO())
    refused, answered = map(json.loads, answers.getvalue().splitlines())
    assert ("too long" in refused["error"], answered["winners"]) == (True, [1])
