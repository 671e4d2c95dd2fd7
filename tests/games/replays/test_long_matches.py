"""A step of a replay costs the same however long the match is."""

from dataclasses import replace
from uuid import uuid4

import pytest

from core import limits
from games.reading import timelines
from games.reading.export import export
from games.reading.replay import Replay
from games.rules import GAMES, log
from games.services import operator, practice, uploads
from tests.support.long_matches import compact, endless_match
from tests.support.matches import allocate, browser_of, play_on, seat, start


@pytest.fixture
def folded(monkeypatch):
    """Every entry that the rules are asked to apply."""
    entries, apply = [], log.apply
    monkeypatch.setattr(log, "apply", lambda *arguments: entries.append(arguments[2]) or apply(*arguments))
    return entries


def test_a_long_match_is_folded_once_and_each_step_from_nearby(ann, client, folded):
    page = f"/replays/{uploads.keep(user=ann, data=compact(endless_match(500_000))).id}/"
    client.get(page)
    for step in (1, 511, 512, 9999):
        folded.clear()
        assert client.get(page, {"step": step}).status_code == 200
        assert len(folded) < 150


@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_right_when_the_match_grew_between_visits(ann, bob, game, monkeypatch):
    monkeypatch.setattr(timelines, "CHECKPOINT_EVERY", 3)
    match = start(ann, bob, game=game, seed="steady")
    while not (match := play_on(match, moves=4)).has_ended:
        Replay.of_match(match.id, None)
    replay, whole, rules = Replay.of_match(match.id, None), export(match.id), match.rules
    entries = [move.entry for move in whole.moves]
    steps = log.fold(rules, rules.options.load(whole.options), whole.table, entries)
    expected = [rules.states.dump(step.state) for step in steps]
    assert [replay.position(step) for step in range(replay.length + 1)] == expected
    for row in match.rounds.all():
        last = replay.rounds(row.step)[-1]
        assert (last.number, list(last.scores)) == (row.number, row.scores)
        assert rules.events.dump(last.events) == row.events


def test_what_one_player_was_shown_reaches_nobody_else(ann, bob):
    match = start(ann, bob)
    allocate(match, ann, 37, 21)

    def orders_seen_by(reader):
        replay = Replay.of_match(match.id, reader)
        moment = replay.at(1, replay.viewers[0])
        return moment.view.orders[seat(match, ann).number], replay.moves(moment)[0].events[0].soldiers

    assert orders_seen_by(ann) == ((37, 21, 0, 0),) * 2
    assert orders_seen_by(bob) == orders_seen_by(None) == (None, None)


def test_a_replay_that_was_watched_goes_with_its_match_or_file(ann, bob, client):
    match, upload = start(ann, bob), uploads.keep(user=ann, data=compact(endless_match(9000)))
    pages = [f"{match.get_absolute_url()}replay/", f"/replays/{upload.id}/"]
    assert [client.get(page).status_code for page in pages] == [200, 200]
    operator.void(match_id=match.id)
    upload.delete()
    assert [client.get(page).status_code for page in pages] == [409, 404]


def test_only_going_through_a_whole_long_match_is_limited(clock, ann, bob, client, monkeypatch):
    monkeypatch.setattr(limits, "LONG_MATCH_MOVES", 3)
    monkeypatch.setattr(limits, "LONG_MATCHES", replace(limits.LONG_MATCHES, most=1))
    first, second = (play_on(start(ann, bob, options={"round_limit": 3})).get_absolute_url() for _ in "12")
    upload = uploads.keep(user=ann, data=compact(endless_match(9000)))
    assert [client.get(f"{first}replay/", {"step": step}).status_code for step in range(3)] == [200] * 3
    refused = [f"{second}replay/", f"{first}export/", f"/replays/{upload.id}/"]
    assert [client.get(page).status_code for page in refused] == [429] * 3
    assert browser_of(ann).get(f"{second}replay/").status_code == 200
    assert browser_of(ann).post(f"/replays/{upload.id}/play-on/").status_code == 429


def test_the_replays_that_were_watched_longest_ago_are_forgotten():
    recent, keys = timelines.Recent(most_moves=2500), [uuid4() for _ in range(3)]
    recent.keep(keys[0], "first", moves=1000)
    recent.keep(keys[1], "second", moves=1000)
    recent.get(keys[0])
    recent.keep(keys[2], "third", moves=1000)
    assert [recent.get(key) for key in keys] == ["first", None, "third"]


def test_unknown_keys_in_an_uploaded_position_are_not_kept(ann, bob, client):
    rules, position = (match := start(ann, bob)).rules, match.state
    match = practice.start(user=ann, rules=rules, options={}, origin=position, seat=0, level="recruit")
    file = client.get(f"{play_on(match).get_absolute_url()}export/").json()
    file["origin"]["padding"] = "\ud800"
    assert "padding" not in uploads.keep(user=ann, data=compact(file)).text
