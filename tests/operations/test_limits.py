import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.cache import ForgivingRedisCache
from core.refusals import Illegal, TooMany
from games.rules import GAMES, record
from games.rules.outpost18.cards import CARDS
from tests.support.matches import Api, allocation, browser_of, draft, open_room, start
from tests.support.servers import free_port

pytestmark = [pytest.mark.slow, pytest.mark.once]

odd_text = st.text(st.sampled_from("a7 -.,\0\n\ud800\udfff😀<"), max_size=6)
words = (
    st.sampled_from(["allocate", "play", "attack", "destroy", "end_turn", "discard", "ship", "core", *CARDS])
    | odd_text
)
keys = st.sampled_from(["type", "soldiers", "card", "cards", "as", "target", "discard"]) | odd_text
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)
actions = st.lists(
    st.builds(lambda kind, rest: {**rest, "type": kind}, words, st.dictionaries(keys, values, max_size=2)),
    max_size=3,
)


@pytest.mark.parametrize("game", GAMES)
def test_generated_moves_cause_no_server_error(ann, bob, game):
    match = start(ann, bob, game=game)
    mover = match.seats.exclude(decision="").first()
    api, browser = Api(mover.user), browser_of(mover.user)

    @given(actions | values, st.just(mover.decision) | odd_text)
    @settings(max_examples=60)
    def check(sent, decision):
        body = json.dumps({"decision": decision, "actions": sent})
        form = {"decision": mover.decision, "plan": json.dumps(sent), "soldiers": ascii(sent), "text": "\0"}
        answers = [api.put(f"/matches/{match.id}/draft", body), api.post(f"/matches/{match.id}/moves", body)]
        answers.append(browser.post(f"{match.get_absolute_url()}draft/", form))
        assert {answer.status_code for answer in answers} <= {200, 302, 409, 422}

    check()


@pytest.mark.parametrize("game", GAMES)
def test_a_file_with_any_one_value_replaced_is_refused_or_plays(ann, game, settings):
    settings.RATE_LIMITS = False
    original, browser = (
        (Path(__file__).parents[1] / f"fixtures/{game}-format-1.json").read_text(),
        browser_of(ann),
    )

    @given(st.data(), values)
    def check(data, value):
        match = holder = json.loads(original)
        while True:
            key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 4))):
                break
            holder = holder[key]
        holder[key] = value
        file = SimpleUploadedFile("match.json", json.dumps(match).encode())
        assert browser.post("/replays/upload/", {"file": file}, follow=True).status_code in (200, 422)

    check()


@given(st.binary(max_size=40))
def test_arbitrary_bytes_are_no_replay(data):
    with pytest.raises(Illegal):
        record.read(data)


def test_open_rooms_are_capped(ann):
    for _ in range(limits.OPEN_ROOMS.most):
        open_room(ann)
    with pytest.raises(TooMany, match="30 open rooms"):
        open_room(ann)


def test_guessing_codes_is_stopped_even_for_a_right_one(clock, ann, bob):
    match, api = open_room(ann), Api(bob)
    for _ in range(limits.WRONG_CODES.most):
        api.post("/matches/join", {"code": "ZZZZZZ"})
    assert api.post("/matches/join", {"code": match.code}).status_code == 429
    assert browser_of(ann).get(match.get_absolute_url()).status_code == 200


def test_a_visitor_gets_no_more_guesses_from_other_addresses_of_one_ipv6_network(clock, ann, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", replace(limits.WRONG_CODES, most=2))
    visitor, page = browser_of(None), open_room(ann, private=True).get_absolute_url()
    for address in ("2001:db8::1", "2001:db8::2"):
        assert visitor.get("/m/ZZZZZZ/", REMOTE_ADDR=address).status_code == 404
    assert visitor.get(page, REMOTE_ADDR="2001:db8::3").status_code == 429
    assert visitor.get(page, REMOTE_ADDR="2001:db8:1::3").status_code == 200


def test_moves_are_rate_limited(clock, ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=1))
    match = start(ann, bob)
    draft(match, ann, *allocation(match, 1))
    with pytest.raises(TooMany, match="1 in 1 minute"):
        draft(match, ann, *allocation(match, 2))


def test_guessing_a_password_is_stopped(client, ann):
    answers = [client.post("/accounts/login/", {"login": "Ann", "password": "guess"}).text for _ in range(11)]
    assert ["Too many failed" in answer for answer in answers[-2:]] == [False, True]


def test_guessing_a_password_at_the_form_that_deletes_an_account_is_stopped(ann):
    ann.set_password("plum-orchard-9")
    ann.save()
    browser = browser_of(ann)
    answers = [browser.post("/settings/data/", {"password": "guess"}) for _ in range(10)]
    answers.append(browser.post("/settings/data/", {"password": "plum-orchard-9"}))
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert browser.get("/settings/data/").status_code == 200


def test_limits_let_everything_through_while_redis_is_down():
    cache = ForgivingRedisCache(f"redis://127.0.0.1:{free_port()}", {})
    assert (cache.add("key", 1), cache.incr("key"), cache.get("key", [])) == (True, 1, [])
