"""Stages start, end and pair by themselves."""

from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import presence
from accounts.models import User
from clubs import channel, membership
from clubs import organising as clubs
from clubs.models import Club, Nudge, Stage
from clubs.tournaments import entries, job, organising, progress, seating
from clubs.tournaments.beginning import Draw
from games.models import Match
from games.services import play
from games.terms import DAY
from tests.support.matches import Api, finish, start
from tests.support.races import together
from tests.support.series import draw, win
from tests.support.tournaments import (
    begin,
    entrant,
    game_at,
    people,
    play_out,
    play_stage,
    points,
    run,
    run_at,
    seated,
    set_up,
    table_of,
    told,
    winners,
)

pytestmark = pytest.mark.slow

LIVE = {"turn_seconds": 60}


def test_a_swiss_runs_from_its_set_start_to_its_winner(clock, org, ann, bob, cat, dan):
    tournament = set_up(org, ann, bob, cat, dan, stages=3, terms={"rated": True})
    assert run_at(clock, tournament.starts_at - timedelta(seconds=1), tournament).status == "open"
    tournament = run_at(clock, tournament.starts_at, tournament)
    assert (tournament.status, tournament.stage) == ("running", 1)
    assert told(bob, "start") == ["The tournament has begun. It ends by Mon 22 Feb 13:00 (UTC)."]
    match = Api(ann).get(f"/matches/{game_at(tournament, ann).pk}").json()
    assert (match["tournament"], match["rated"]) == (str(tournament.pk), True)
    tournament = play_out(tournament)
    assert (tournament.status, winners(tournament)) == ("finished", ["Ann"])
    assert points(tournament) == {"Ann": 3, "Bob": 2, "Cat": 1, "Dan": 0}
    assert [text[:19] for text in told(bob, "pairing")] == [f"In stage {n} you play" for n in (1, 2, 3)]
    assert told(bob, "result") == ["The tournament is over. The winner is Ann. You came 2nd of 4."]


def test_the_next_stage_waits_for_the_last_match_and_with_set_times_for_its_time(clock, org):
    players = people(4)
    eager, punctual = begin(org, *players), begin(org, *players, set_times=True, stage_seconds=DAY)
    win(game_at(eager, players[0]), players[0])
    assert run(eager).stage == 1
    assert (play_stage(eager).stage, play_stage(punctual).stage) == (2, 1)
    end = punctual.stages.get().ends_at
    assert run_at(clock, end + timedelta(seconds=3), punctual).stage == 2
    assert punctual.stages.last().ends_at == end + timedelta(days=1)


@pytest.mark.once
def test_tables_of_several_sizes_end_in_a_final_at_one_table(org):
    tournament = play_stage(begin(org, *people(7), stages=1, final=3, terms={"seats": 4}))
    assert sorted(map(len, seated(tournament, 1))) == [3, 4]
    assert Fraction(1, 3) in points(tournament).values()
    assert [len(names) for names in seated(tournament, 2)] == [3]
    assert winners(play_stage(tournament)) == ["p1"]


@pytest.mark.once
@pytest.mark.parametrize(("all_at_once", "stages"), [(False, 5), (True, 1)])
def test_in_a_round_robin_everyone_meets_once_and_opens_equally_often(org, all_at_once, stages):
    settings = {"format": "round_robin", "all_at_once": all_at_once, "terms": {"game": "outpost18"}}
    tournament = play_out(begin(org, *people(5), **settings))
    games = [[seat.name for seat in match.seats.all()] for match in Match.objects.all()]
    assert (tournament.stage, len({frozenset(game) for game in games}), len(games)) == (stages, 10, 10)
    assert sorted(first for first, _ in games) == sorted(["p1", "p2", "p3", "p4", "p5"] * 2)
    assert winners(tournament) == ["p1"]


@pytest.mark.once
def test_a_knockout_is_seeded_by_rating_and_a_drawn_tie_is_replayed_once(org, ann, bob, cat):
    finish(cat, ann)
    tournament = begin(org, ann, bob, cat, format="knockout", terms={"options": {"round_limit": 3}})
    assert seated(tournament, 1) == [["Cat"], ["Bob", "Ann"]]
    assert told(cat, "pairing") == ["You have a bye in stage 1."]
    draw(game_at(tournament, ann))
    assert (run(tournament).stage, table_of(tournament, ann).is_replay) == (1, True)
    draw(game_at(tournament, ann))
    assert sorted(seated(run(tournament), 2)[0]) == ["Bob", "Cat"]
    win(game_at(tournament, bob), bob)
    assert winners(run(tournament)) == ["Bob"]


@pytest.mark.once
def test_a_series_is_one_result(clock, org, ann, bob):
    tournament = begin(org, ann, bob, stages=1, terms={"game": "outpost18", "first_to": 2})
    for winner in (ann, bob, bob):
        assert run(tournament).status == "running"
        assert win(game_at(tournament, ann), winner).tournament_id == tournament.pk
        clock.sweep_after(seconds=1)
    assert points(run(tournament)) == {"Bob": 1, "Ann": 0}
    assert (table_of(tournament, ann).rule, sorted(table_of(tournament, ann).figures["wins"])) == (
        "played",
        [1, 2],
    )


@pytest.mark.once
def test_with_too_few_entrants_it_is_cancelled_at_its_start(clock, org, ann):
    tournament = set_up(org, ann)
    assert run_at(clock, tournament.starts_at, tournament).status == "cancelled"
    expected = ["The tournament was cancelled, because fewer than two players were there."]
    assert told(ann, "result") == told(org, "result") == expected


def test_a_live_stage_seats_only_those_who_checked_in(clock, org, ann, bob, cat, dan):
    tournament = set_up(org, ann, bob, cat, dan, terms=LIVE)
    opening = tournament.starts_at - timedelta(minutes=10)
    assert run_at(clock, opening, tournament).check_in_opened_at == opening
    assert told(ann, "check_in") == ["Check in by Mon 4 Jan 14:00 (UTC) to play in stage 1."]
    entries.check_in(tournament_id=tournament.pk, user=ann)
    entries.join(tournament_id=tournament.pk, user=bob)
    presence.record(
        [*presence.visits_of(cat.pk, places=[tournament.live_group]), *presence.visits_of(dan.pk)]
    )
    assert run(tournament).stage == 0
    assert (told(ann, "check_in"), told(cat, "check_in"), len(told(dan, "check_in"))) == ([], [], 1)
    tournament = run_at(clock, tournament.starts_at, tournament)
    assert sorted(name for names in seated(tournament, 1) for name in names) == ["Ann", "Bob", "Cat"]
    assert told(dan, "withdrawal") == [
        "You missed the check-in of stage 1, so you were withdrawn. "
        "You can come back on the tournament’s page."
    ]
    entries.join(tournament_id=tournament.pk, user=dan)
    assert sum(map(len, seated(play_stage(tournament), 2))) == 4


@pytest.mark.once
def test_a_later_live_stage_begins_once_the_last_player_is_there(clock, org, ann, bob, cat):
    tournament = begin(org, ann, bob, cat, terms={**LIVE, "options": {"round_limit": 3}}, stage_seconds=3600)
    assert seated(tournament, 1)[-1] == ["Cat"]
    clock.advance(minutes=20)
    draw(game_at(tournament, ann))
    assert run(tournament).stage == 1
    assert (told(ann, "check_in"), len(told(cat, "check_in"))) == ([], 1)
    User.objects.filter(pk=cat.pk).update(kind="bot")
    clock.advance(seconds=2)
    presence.record(presence.visits_of(cat.pk))
    assert run(tournament).stage == 2


@pytest.mark.once
def test_a_live_tournament_ends_as_it_stands_when_nobody_comes_back(clock, org, ann, bob):
    tournament = begin(org, ann, bob, terms=LIVE, stage_seconds=3600)
    clock.advance(minutes=20)
    tournament = play_stage(tournament)
    tournament = run_at(clock, tournament.next_stage_at, tournament)
    assert (tournament.status, tournament.stage, winners(tournament)) == ("finished", 1, ["Ann"])


@pytest.mark.once
def test_an_absent_player_loses_a_tie_of_a_knockout_by_walkover(clock, org):
    players = people(4)
    tournament = begin(org, *players, format="knockout", terms=LIVE, stage_seconds=3600)
    clock.advance(minutes=20)
    tournament = play_stage(tournament)
    assert [len(told(player, "check_in")) for player in players] == [1, 1, 0, 0]
    entries.check_in(tournament_id=tournament.pk, user=players[1])
    run_at(clock, tournament.next_stage_at, tournament)
    assert (winners(run(tournament)), table_of(tournament, players[1]).rule) == (["p2"], "walkover")


@pytest.mark.once
def test_a_clubs_channel_hears_the_pairings_the_results_and_the_standings(org, ann, bob, cat):
    club = clubs.create(user=org, name="Office", is_private=True)
    Club.objects.update(webhook_url="https://discord.com/api/webhooks/1/a")
    club.refresh_from_db()
    for user in (ann, bob, cat):
        membership.join(club=club, user=user)
    play_stage(begin(org, ann, bob, cat, club=club, stages=1))
    posts = [channel.TOPICS[post.topic].word(post.subject).lines for post in club.posts.order_by("pk")]
    assert [lines[1:] for lines in posts[2:]] == [
        ["Table 1: Ann and Bob. Ann won. Ended by resignation.", "Cat has a bye."],
        ["1. Ann: 1", "1. Cat: 1", "3. Bob: 0"],
        ["The winners are Ann and Cat."],
    ]
    assert posts[0][0] == "Olga created the tournament."
    assert posts[1][0] == "Stage 1 has begun, and ends by Mon 18 Jan 12:00 (UTC)."
    assert Match.objects.get().members_only


@pytest.mark.parametrize("place", [(Draw, "of"), (seating.starter, "save_all"), (Stage.objects, "create")])
def test_a_crash_as_a_stage_turns_over_loses_nothing_and_pairs_nothing_twice(org, monkeypatch, place):
    tournament = begin(org, *people(4))

    def crash(*args, **kwargs):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(*place, crash)
        play_stage(tournament)
    assert (Match.objects.count(), tournament.stages.count()) == (2, 1)
    assert (run(tournament).stage, run(tournament).stage, Match.objects.count()) == (2, 2, 4)


@pytest.mark.once
def test_a_player_who_withdraws_while_the_stage_is_drawn_is_not_seated(org, ann, bob, cat, monkeypatch):
    tournament, make_draw = begin(org, ann, bob, cat), Draw.of

    def draw_while_cat_leaves(field):
        entries.withdraw(tournament_id=tournament.pk, user=cat)
        return make_draw(field)

    monkeypatch.setattr(Draw, "of", draw_while_cat_leaves)
    assert [sorted(names) for names in seated(play_stage(tournament), 2)] == [["Ann", "Bob"]]


@pytest.mark.once
def test_a_tournament_that_fails_holds_up_no_other(clock, org, ann, bob, caplog):
    broken, sound = set_up(org, ann, bob), set_up(org, ann, bob)
    type(broken).objects.filter(pk=broken.pk).update(match_terms={})
    assert run_at(clock, sound.starts_at, sound).stage == 1
    assert "set aside" in caplog.text
    assert not any(job.waiting(timezone.now()))
    caplog.clear()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_jobs_and_organisers_that_race_pair_each_stage_once():
    org, *players = people(9)
    tournament = set_up(org, *players)
    together(*[lambda: organising.start(tournament_id=tournament.pk, user=org)] * 2, job.move_due_tournaments)
    for stage in (1, 2):
        assert (run(tournament).stage, Match.objects.count()) == (stage, 4 * stage)
        running = Match.objects.filter(status="running")
        endings = [lambda game=game: win(game, game.seats.first().user) for game in running]
        together(*endings, *[lambda: [progress.move_on(tournament.pk) for _ in range(5)]] * 2)
    assert (run(tournament).stage, Match.objects.count()) == (3, 12)


@pytest.mark.once
def test_the_job_has_work_only_when_something_has_happened(org, ann, bob, cat, dan):
    tournament = begin(org, ann, bob, cat, dan)
    plain = start(ann, bob)
    with CaptureQueriesContext(connection) as queries:
        play.resign(match_id=plain.pk, user=ann)
    assert not [query for query in queries if "clubs_" in query["sql"]]
    assert not any(job.waiting(timezone.now()))
    win(game_at(tournament, ann), ann)
    assert any(job.waiting(timezone.now()))
    assert (run(tournament).stage, Nudge.objects.count(), entrant(tournament, ann).is_in) == (1, 0, True)
    assert not any(job.waiting(timezone.now()))


@pytest.mark.parametrize(("seats", "players", "stages"), [(2, 2, 2), (2, 3, 3), (4, 4, 2), (4, 5, 4)])
def test_a_final_with_fewer_players_than_planned_has_fewer_stages(org, seats, players, stages):
    tournament = begin(org, *people(players), terms={"seats": seats}, stages=1, final=16)
    assert tournament.stage_count == 5
    tournament = play_stage(tournament)
    assert tournament.stage_count == stages
    tournament = play_out(tournament)
    assert (tournament.status, tournament.stage) == ("finished", stages)


def test_a_channel_is_told_times_in_the_zone_of_the_schedule(org, ann, bob):
    schedule = {"time": "18:00", "zone": "Europe/Paris", "days": ["mon"]}
    tournament = begin(org, ann, bob, terms={"schedule": schedule})
    words = channel.TOPICS["pairings"].word(str(tournament.stages.get().pk))
    assert words.lines[0].endswith("18:00 (Europe/Paris).")
