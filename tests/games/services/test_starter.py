import json
from dataclasses import replace
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps

from accounts.models import User
from coach.lessons import LESSONS
from core import limits
from core.refusals import Illegal, Refusal, TooMany
from games.models import Match, Source, Status
from games.reading.export import export
from games.rules import GAMES, record
from games.services import audit, bots, lobby, play, practice, rematches, uploads
from games.services.starter import Player, start_match
from games.terms import DAY, Terms
from leaderboards import ledger
from leaderboards.models import Change
from operations import verify
from tests.support.matches import Api, browser_of, fresh, look, open_room, play_on, start
from tests.support.races import together

LESSON = LESSONS["outpost"]
POSITION = LESSON.rules.states.dump(LESSON.position)


def start_with(*players, game="outpost", rated=False, **more):
    players = [Player(user=player) if isinstance(player, User) else player for player in players]
    terms = Terms(game=game, seats=len(players), rated=rated)
    return start_match(**{"terms": terms, "players": players, "source": Source.ROOM, **more})


def exported(match):
    return json.loads(record.write(export(play_on(match).id)))


def practise(user, **more):
    return practice.start(user=user, rules=LESSON.rules, options=LESSON.options, origin=POSITION, **more)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_with_no_host_is_told_of_shown_played_and_rated(ann, bob, game):
    match = start_with(ann, bob, game=game, rated=True)
    assert (match.status, match.host, look(match).host) == (Status.RUNNING, None, None)
    assert bob.notices.filter(kind="started", match=match).count() == 1
    for page in (match.get_absolute_url(), "/", "/play/", "/inbox/"):
        assert browser_of(ann).get(page).status_code == 200
    assert [seat["host"] for seat in Api(ann).get(f"/matches/{match.id}").json()["seats"]] == [False, False]
    assert audit.differences(play_on(match)) == []
    ledger.count_new_results()
    assert Change.objects.filter(match=match).count() == 2
    assert browser_of(ann).get(match.get_absolute_url()).status_code == 200


def test_bots_move_in_a_match_with_no_host(ann):
    match = start_with(ann, Player(bot="recruit"))
    bots.play_due_turns()
    assert fresh(match).steps == 1


def test_the_starter_spends_no_limit_but_each_edge_does(ann, bob, monkeypatch):
    monkeypatch.setattr(limits, "NEW_ROOMS", replace(limits.NEW_ROOMS, most=1))
    start_with(ann, bob)
    start_with(ann, bob)
    open_room(ann)
    for edge in (
        lambda: open_room(ann),
        lambda: lobby.play_a_bot(user=ann, game="outpost"),
        lambda: practise(ann, seat=0, level="recruit"),
        lambda: practise(ann, seat=0, level=LESSON.rival, is_lesson=True),
    ):
        with pytest.raises(TooMany, match="new rooms"):
            edge()
    assert Match.objects.count() == 3


def test_asking_twice_for_one_id_starts_one_match(ann, bob):
    match_id = uuid4()
    assert start_with(ann, bob, match_id=match_id) == start_with(ann, bob, match_id=match_id)
    assert (Match.objects.count(), ann.notices.filter(kind="started").count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_asking_for_one_id_at_the_same_moment_starts_one_match(ann, bob):
    match_id = uuid4()
    answers = together(*[lambda: start_with(ann, bob, match_id=match_id).status] * 4)
    assert list(answers) == [Status.RUNNING] * 4
    assert (Match.objects.count(), ann.notices.filter(kind="started").count()) == (1, 1)


@pytest.mark.parametrize(
    ("code", "ask"),
    [
        ("wrong_players", lambda ann, bob: start_with(ann, ann)),
        ("wrong_players", lambda ann, bob: start_with(ann, bob, terms=Terms(game="outpost", seats=3))),
        (
            "wrong_players",
            lambda ann, bob: start_with(ann, bob, *[Player(bot="recruit")] * 6, origin=POSITION),
        ),
        ("wrong_seat_count", lambda ann, bob: start_with(ann)),
        ("wrong_seating", lambda ann, bob: start_with(ann, bob, seating=[0, 0])),
        ("wrong_seating", lambda ann, bob: start_with(ann, bob, seating=[])),
        ("wrong_salt", lambda ann, bob: start_with(ann, Player(user=bob, salt="\0"))),
        ("unknown_level", lambda ann, bob: start_with(ann, Player(bot="tutor"))),
        ("unknown_level", lambda ann, bob: start_with(ann, Player())),
        ("rated_position", lambda ann, bob: start_with(ann, bob, rated=True, origin=POSITION)),
    ],
)
def test_a_refused_start_names_its_cause_and_stores_nothing(ann, bob, code, ask):
    with pytest.raises(Refusal) as refused:
        ask(ann, bob)
    assert (refused.value.code, Match.objects.count(), ann.notices.count()) == (code, 0, 0)


def test_a_player_who_was_banned_a_moment_ago_is_not_seated(ann, bob):
    User.objects.filter(pk=bob.pk).update(is_active=False)
    with pytest.raises(Refusal, match="Bob can no longer play"):
        start_with(ann, bob)
    assert not Match.objects.exists()


@pytest.mark.parametrize("seating", [[0, 1, 2], [2, 0, 1], [1, 2, 0]])
def test_a_fixed_seating_is_kept_exported_and_verified(ann, bob, cat, seating):
    match, names = start_with(ann, bob, cat, seating=seating), ["Ann", "Bob", "Cat"]
    assert [seat.name for seat in look(match).seats] == [names[index] for index in seating]
    file = exported(match)
    assert (file["format"], file["seating"], audit.differences(fresh(match))) == (2, seating, [])
    assert Api().get(f"/matches/{match.id}/replay").json() == file
    upload = uploads.keep(user=ann, data=json.dumps(file).encode())
    assert json.loads(upload.text) == file
    assert browser_of(ann).get(f"/replays/{upload.id}/?step=2").status_code == 200


def test_the_audit_finds_seats_that_differ_from_their_fixed_seating(ann, bob):
    match = start_with(ann, bob, seating=[1, 0])
    Match.objects.update(seating=[0, 1])
    assert audit.differences(fresh(match)) == ["the log does not fold to its stored seating"]


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: file["seats"].reverse(), "not the order that the fixed seating gives"),
        (lambda file: file["seating"].reverse(), "not the order that the fixed seating gives"),
        (lambda file: file.pop("seating"), "must list each player once"),
        (lambda file: file.update(seating=[1, 1]), "must list each player once"),
        (lambda file: file.update(seating=[True, 0]), "whole number"),
        (lambda file: file.update(format=1), "format 1 has no such field"),
        (lambda file: file.update(format=1, seating=None), "format 1 has no such field"),
        (lambda file: file["seats"][0].update(salt="other"), r"opening\[0\].deck"),
    ],
)
def test_a_file_of_format_2_is_checked(ann, bob, damage, why):
    match = start_with(ann, bob, game="outpost18", seating=[1, 0])
    play.resign(match_id=match.id, user=ann)
    file = exported(match)
    damage(file)
    with pytest.raises(Illegal, match=why):
        record.read(json.dumps(file).encode())


def test_verify_says_that_the_seating_was_fixed_and_who_gave_no_salt(ann, bob, tmp_path, capsys):
    file = exported(start_with(Player(user=ann, salt="pepper"), bob, seating=[1, 0]))
    assert [seat["salt"] for seat in file["seats"]] == ["", "pepper"]
    (tmp_path / "match.json").write_text(json.dumps(file))
    verify.main([str(tmp_path / "match.json")])
    assert "fixed, not drawn: Bob, Ann\nGave no salt: Bob\n" in capsys.readouterr().out


def test_a_drawn_seating_or_a_position_is_exported_as_format_1_with_no_new_key(ann, bob):
    released = "format game rules_version options turn_seconds started_at seed seed_hash seats opening moves"
    from_a_position = practise(ann, seat=1, level="recruit")
    assert look(from_a_position, ann).you.number == 1
    for match in (start_with(ann, bob), from_a_position):
        file = exported(match)
        assert (file["format"], list(file)) == (1, [*released.split(), "result", "origin"])
        record.read(json.dumps(file).encode())


def test_each_edge_records_its_source_and_the_migration_finds_the_same(clock, ann, bob):
    against_a_bot = lobby.play_a_bot(user=ann, game="outpost")
    play.resign(match_id=against_a_bot.id, user=ann)
    by_hand = open_room(ann, turn_seconds=3 * DAY, private=True, auto_start=True)
    clock.advance(seconds=5)
    expected = {
        start(ann, bob): "room",
        lobby.add_bot(match_id=by_hand.id, host=ann, level="recruit"): "room",
        against_a_bot: "bot",
        rematches.ask(match_id=against_a_bot.id, user=ann): "rematch",
        practise(ann, seat=0, level="captain"): "playing_on",
        practise(ann, seat=0, level=LESSON.rival, is_lesson=True): "lesson",
    }
    assert {match: match.source for match in Match.objects.filter(host=ann)} == expected
    Match.objects.update(source="room")
    import_module("games.migrations.0004_source_and_seating").find_sources(apps, None)
    assert {match: match.source for match in Match.objects.all()} == expected
