"""A ticket's life, from asking to a match or to its end."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import User
from core import limits
from games.models import Match
from games.services import audit, away, heartbeats, operator, play, practice, starter
from leaderboards import ledger
from leaderboards.models import Change, Rating
from matchmaking import job, seating
from matchmaking.models import Ticket
from matchmaking.pools import Pool
from notifications import telling
from operations import player_data
from outpost_site.jobs import idle_jobs
from tests.support.matches import Api, allocate, fresh, play_on, start
from tests.support.queue import ask, latest, players_of, rate, wait

pytestmark = pytest.mark.usefixtures("clock")
QUICK = {"game": "outpost", "pace": "quick"}


def become(user, kind):
    User.objects.filter(pk=user.pk).update(kind=kind)


def test_a_program_asks_waits_and_learns_its_match(ann, bob):
    anns, bobs = Api(ann), Api(bob)
    first = anns.post("/queue", QUICK).json()
    assert first["match"] is None
    assert anns.post("/queue", QUICK).json() == first
    assert anns.get("/queue").json() == {"items": [first], "next": None}
    assert bobs.get(f"/queue/{first['id']}").status_code == 404
    assert bobs.delete(f"/queue/{first['id']}").json()["code"] == "no_such_ticket"

    second = bobs.post("/queue", QUICK).json()
    assert bobs.post("/queue", QUICK).json() == second
    assert anns.get(f"/queue/{first['id']}").json()["match"] == second["match"] is not None
    assert anns.get("/queue").json()["items"] == bobs.get("/queue").json()["items"] == []
    late = anns.delete(f"/queue/{first['id']}")
    assert (late.status_code, late.json()["code"]) == (409, "already_matched")
    match = anns.get(f"/matches/{second['match']}").json()
    assert (match["status"], match["rated"], match["series"]["first_to"]) == ("running", True, 2)


def test_cancelling_twice_is_harmless_and_the_ticket_is_never_paired(ann, bob):
    path = f"/queue/{ask(ann).pk}"
    assert [Api(ann).delete(path).json()["status"] for _ in range(2)] == ["cancelled"] * 2
    assert ask(bob).is_waiting
    assert Api(ann).delete(f"/queue/{uuid4()}").status_code == 404


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"pace": "fast\0"}, "unknown_pace"),
        ({"game": "chess"}, "unknown_game"),
        ({"seats": 10**30}, "wrong_seat_count"),
        ({"game": "outpost18", "seats": 3}, "wrong_seat_count"),
        ({"rated": "yes"}, "malformed"),
    ],
)
def test_what_is_not_on_offer_is_refused(ann, change, code):
    answer = Api(ann).post("/queue", QUICK | change)
    assert (answer.status_code, answer.json()["code"], Ticket.objects.count()) == (422, code, 0)


@pytest.mark.parametrize(
    ("pool", "clock_and_wins"),
    [
        (("outpost", "steady", 2), (300, 2)),
        (("outpost", "daily", 2), (86400, 1)),
        (("outpost", "quick", 3), (60, 1)),
        (("outpost18", "quick", 2), (60, 1)),
    ],
)
def test_a_match_from_the_queue_is_sound_told_of_and_rated(ann, bob, cat, pool, clock_and_wins):
    users = (ann, bob, cat)[: pool[2]]
    match = [ask(user, *pool) for user in users][-1].match
    assert (match.turn_seconds, match.first_to) == clock_and_wins
    assert all(user.notices.filter(kind="started", match=match).exists() for user in users)
    assert audit.inspect(match.id) == []
    assert not play_on(match).has_no_show
    ledger.count_new_results()
    assert audit.inspect(match.id) == []
    assert {rating.user for rating in Rating.objects.filter(season="", matches=1)} == set(users)


def test_far_ratings_meet_within_a_minute(clock, ann, bob):
    rate(ann, 2600)
    ticket, _ = ask(ann), ask(bob)
    wait(clock, ann, bob, seconds=29)
    assert latest(ticket).is_waiting
    wait(clock, ann, bob, seconds=1)
    assert players_of(ticket) == {ann, bob}


def test_the_last_rival_is_passed_over_even_after_a_bot_match(ann, bob, cat):
    start(ann, bob)
    practice.play_a_bot(user=ann, game="outpost")
    practice.play_a_bot(user=bob, game="outpost")
    assert [ask(user).is_waiting for user in (ann, bob, cat)] == [True, True, False]


def test_no_table_crosses_a_block(clock, ann, bob, cat, dan):
    cat.blocked.add(bob)
    first, *_ = [ask(user, seats=3) for user in (ann, bob, cat)]
    wait(clock, ann, bob, cat, minutes=5)
    assert latest(first).is_waiting
    assert not {bob, cat} <= players_of(ask(dan, seats=3))


def test_a_guest_meets_only_those_who_accept_an_unrated_match(ann, bob):
    become(ann, "guest")
    guests = ask(ann)
    become(ann, "person")  # Claiming the account changes nothing that they have asked for.
    assert (guests.rated, ask(bob).is_waiting) == (False, True)
    assert ask(bob, accepts_unrated=True).match.rated is False


def test_bots_meet_only_bots_from_the_moment_they_are_marked(ann, bob, cat):
    ticket = ask(ann)
    become(ann, "bot")
    become(cat, "bot")
    assert ask(bob).is_waiting
    assert ask(cat).match.rated
    assert players_of(ticket) == {ann, cat}


@pytest.mark.parametrize(
    "change",
    [
        lambda ann, bob: ann.blocked.add(bob),
        lambda ann, bob: become(ann, "bot"),
        lambda ann, bob: operator.ban(user=ann),
        lambda ann, bob: player_data.delete_account(ann),
        lambda ann, bob: start(ann, bots=1, turn_seconds=60),
        lambda ann, bob: ann.tickets.update(rated=False),
    ],
    ids=["block", "bot", "ban", "deletion", "live match", "unrated"],
)
def test_a_table_is_checked_again_as_it_starts(clock, ann, bob, change):
    rate(ann, 2600)
    ask(ann, seats=2)
    ticket, pool = ask(bob), Pool("outpost", "quick", 2)
    Rating.objects.update(points=1500)
    [table] = seating.choose_tables(pool)
    change(ann, bob)
    seating.start_tables(pool, [table])
    assert latest(ticket).is_waiting


def test_a_player_never_gets_two_live_matches_at_once(clock, ann, bob, cat):
    quick, steady, daily = (ask(ann, pace=pace) for pace in ("quick", "steady", "daily"))
    match = ask(bob).match
    assert [latest(one).status for one in (quick, steady, daily)] == ["matched", "replaced", "waiting"]
    again, _ = ask(ann, pace="steady"), ask(cat, pace="steady")
    play.resign(match_id=match.id, user=bob)
    wait(clock, ann, cat, seconds=5)
    assert latest(again).is_waiting  # The series goes on.
    play.resign(match_id=match.id, user=bob, series=True)
    wait(clock, ann, cat, seconds=5)
    assert players_of(again) == {ann, cat}


def test_a_live_ticket_lasts_only_while_its_owner_is_there(clock, ann, bob, cat, dan):
    with_a_tab, polled, left = ask(ann, seats=5), ask(bob, seats=5), ask(cat)
    for _ in range(2):
        wait(clock, ann, seconds=20)
        Api(bob).get("/queue")
    assert ask(dan).is_waiting
    assert latest(left).is_waiting
    wait(clock, ann, seconds=20)
    assert [latest(one).status for one in (with_a_tab, polled, left)] == ["waiting", "waiting", "expired"]
    wait(clock, seconds=60)
    assert [latest(one).status for one in (with_a_tab, polled)] == ["expired"] * 2


def test_an_outage_costs_nobody_their_place(clock, ann):
    ticket = ask(ann)
    wait(clock, minutes=10, down=["web"])
    clock.recover()
    wait(clock, seconds=30)
    assert latest(ticket).is_waiting
    wait(clock, seconds=30)
    assert latest(ticket).status == "expired"


def test_a_ticket_follows_the_clock_when_that_is_put_back(clock, ann, bob):
    ask(ann, pace="daily")
    clock.step(hours=-1)
    heartbeats.beat("web")
    assert ask(bob, pace="daily").match


def test_a_daily_ticket_waits_for_days_and_through_time_away(clock, ann, bob):
    ticket = ask(ann, pace="daily")
    away.go(user=ann, length=timedelta(days=3))
    wait(clock, days=2)
    assert ask(bob, pace="daily").is_waiting
    wait(clock, days=2)
    assert players_of(ticket) == {ann, bob}
    assert ask(ann, pace="daily") == ticket  # So soon, it is taken for a double press.
    clock.advance(seconds=6)
    assert ask(ann, pace="daily").is_waiting


def test_a_daily_ticket_that_finds_nobody_says_so_and_is_forgotten_later(clock, ann):
    ask(ann, pace="daily")
    wait(clock, days=7, minutes=1)
    wait(clock, minutes=5)
    [told] = telling.tell(list(ann.notices.all()), ann)
    assert "without finding one" in told.text
    assert player_data.all_data(ann)["queue_tickets"][0]["status"] == "expired"
    clock.advance(days=31)
    job.forget_old_tickets()
    assert not Ticket.objects.exists()


def test_the_job_rests_while_a_lone_ticket_waits(clock, ann, django_assert_num_queries):
    ask(ann, pace="daily")
    assert "queue" not in idle_jobs()
    wait(clock, seconds=31)
    clock.advance(seconds=59)
    assert "queue" in idle_jobs()
    with django_assert_num_queries(1):
        job.pair_due_tickets()


def test_a_ban_ends_a_ticket_for_good(ann):
    ticket = ask(ann, pace="daily")
    operator.ban(user=ann)
    operator.unban(user=ann)
    assert latest(ticket).status == "cancelled"


def test_running_matches_and_tickets_have_a_limit(settings, monkeypatch, ann, bob):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        limits, "QUEUE_MATCHES", limits.Cap(limits.QUEUE_MATCHES.wording, code="most", most=2)
    )
    ask(ann, pace="daily"), ask(bob, pace="daily"), ask(ann)
    assert Api(ann).post("/queue", QUICK).status_code == 200
    assert Api(ann).post("/queue", QUICK | {"seats": 3}).status_code == 429


def test_a_crash_while_starting_loses_no_ticket_and_holds_up_no_other_table(
    clock, monkeypatch, ann, bob, cat, dan
):
    for user, points in zip((ann, bob, cat, dan), (0, 1000, 3000, 4000), strict=True):
        rate(user, points)
        ask(user)
    start_many = starter.start_many

    def crash_for_ann(lineups, source):
        matches = start_many(lineups, source=source)
        assert not any(ann in lineup.users for lineup in lineups)
        return matches

    with monkeypatch.context() as patch:
        patch.setattr(starter, "start_many", crash_for_ann)
        wait(clock, ann, bob, cat, dan, seconds=30)
    assert (Match.objects.count(), ann.tickets.get().status) == (1, "waiting")
    wait(clock, ann, bob, seconds=1)
    assert players_of(ann.tickets.get()) == {ann, bob}


def stay_away(clock, absent, rival):
    ask(absent, pace="steady")
    ticket = ask(rival, pace="steady")
    wait(clock, absent, rival, minutes=2)
    match = latest(ticket).match
    while not fresh(match).has_ended:
        allocate(match, rival)
        clock.sweep_after(minutes=5)
    return fresh(match)


def test_a_no_show_is_unrated_and_repeated_ones_wait_longer(clock, ann, bob):
    match = stay_away(clock, ann, bob)
    assert (match.has_no_show, match.next_game_at, Change.objects.count()) == (True, None, 0)
    assert Api(bob).get(f"/matches/{match.id}").json()["rated"] is False
    assert ask(ann, pace="steady").ready_at == timezone.now()
    stay_away(clock, ann, bob)

    late, prompt = ask(ann), ask(bob)
    assert (late.ready_at - timezone.now(), prompt.ready_at) == (timedelta(minutes=2), timezone.now())
    wait(clock, ann, bob, seconds=119)
    assert latest(late).is_waiting
    wait(clock, ann, bob, seconds=11)
    assert latest(late).match

    operator.void(match_id=match.id)
    assert ask(ann, pace="daily").ready_at == timezone.now()


def test_resigning_before_any_move_counts_only_against_the_one_who_left(ann, bob):
    ask(ann, "outpost18")
    match = ask(bob, "outpost18").match
    play.resign(match_id=match.id, user=ann)
    assert fresh(match).has_no_show
    assert [ticket.user for ticket in Ticket.objects.filter(is_no_show=True)] == [ann]
