"""What is known of a tournament before anyone joins, and that it stays true."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.models import User
from clubs.models import Tournament
from clubs.tournaments import creating, entries, organising, plans
from core import limits
from core.refusals import Illegal, NotAllowed, NotNow, TooMany
from games.schedules import WEEKDAYS, Schedule
from games.terms import DAY
from tests.support.tournaments import acts, begin, people, play_out, run, run_at, set_up, settings_for

pytestmark = pytest.mark.once
IN_PARIS = Schedule(time="18:00", zone="Europe/Paris", days=WEEKDAYS)


def test_the_defaults_give_a_week_to_join_and_time_for_every_round(org):
    tournament = set_up(org)
    assert (tournament.status, tournament.stage_count, tournament.entrants.count()) == ("open", 5, 0)
    assert tournament.starts_at == datetime(2027, 1, 11, 13, tzinfo=UTC)
    assert tournament.stage_length == timedelta(days=14)
    assert tournament.ends_by == tournament.starts_at + timedelta(days=70)


@pytest.mark.parametrize(
    ("settings", "stages", "most_players", "days"),
    [
        ({"stages": 3, "final": 4}, 5, 256, 3 + 2 * 2),
        ({"stages": 3, "final": 4, "terms": {"seats": 4}}, 4, 256, 4),
        ({"format": "round_robin"}, 11, 12, 11),
        ({"format": "round_robin", "stages": 5}, 5, 6, 5),
        ({"format": "round_robin", "stages": 4}, 3, 4, 3),
        ({"format": "round_robin", "stages": 1}, 1, 12, 1),
        ({"format": "knockout", "stages": 3}, 3, 8, 6),
        ({"format": "knockout", "most_players": 5}, 3, 5, 6),
    ],
)
def test_the_stages_and_the_last_day_follow_from_the_settings(clock, settings, stages, most_players, days):
    draft = plans.draft(settings_for(stage_seconds=DAY, **settings))
    assert (draft.stage_count, draft.most_players) == (stages, most_players)
    assert draft.ends_by - draft.starts_at == timedelta(days=days)


@pytest.mark.parametrize(
    "settings",
    [
        {"stages": 2, "final": 2},
        {"most_players": 8},
        {"stages": 2, "set_times": True, "terms": {"seats": 3, "first_to": 2}},
        {"format": "round_robin", "most_players": 5, "terms": {"schedule": IN_PARIS}},
        {"format": "knockout", "most_players": 5, "terms": {"game": "outpost18", "schedule": IN_PARIS}},
        {"format": "knockout", "most_players": 8},
    ],
)
def test_it_ends_by_the_promised_day_even_if_no_match_ever_finishes(clock, org, settings):
    tournament = promised = set_up(org, *people(5), **settings)
    while not tournament.has_ended:
        tournament = run_at(clock, max(tournament.due_at, timezone.now() + timedelta(minutes=2)), tournament)
        assert tournament.ends_by <= promised.ends_by
    # The end of a stage waits a moment for the sweep, which never comes here.
    assert tournament.ended_at <= promised.ends_by + timedelta(minutes=2)
    assert (tournament.status, tournament.stage) == ("finished", promised.stage_count)
    assert "outage" not in acts(tournament)


@pytest.mark.parametrize(
    ("players", "settings", "stages"),
    [(2, {}, 1), (4, {}, 3), (9, {}, 4), (4, {"final": 2}, 4), (2, {"stages": 5}, 5)],
)
def test_a_swiss_fits_its_stages_to_the_turnout_unless_their_number_was_chosen(
    org, players, settings, stages
):
    promised = set_up(org, *people(players), **settings)
    organising.start(tournament_id=promised.pk, user=org)
    begun = run(promised)
    assert (begun.stage_count, begun.ends_by <= promised.ends_by) == (stages, True)
    assert play_out(begun).stages.count() == stages
    assert creating.run_again(tournament_id=begun.pk, user=org).stage_count == promised.stage_count


def test_a_final_table_that_shrinks_to_a_drawn_duel_keeps_the_promised_day(clock, org, ann, bob):
    tournament = promised = set_up(org, ann, bob, stages=1, final=3, terms={"seats": 3})
    while not tournament.has_ended:
        tournament = run_at(clock, max(tournament.due_at, timezone.now() + timedelta(minutes=2)), tournament)
    assert tournament.tables.last().is_replay
    assert (tournament.ends_by, "outage" in acts(tournament)) == (promised.ends_by, False)


def test_stages_on_a_schedule_keep_their_hour_across_a_change_of_the_clocks(clock):
    start = datetime(2027, 3, 22, 17, tzinfo=UTC)
    settings = settings_for(terms={"schedule": IN_PARIS}, stages=2, stage_seconds=7 * DAY, starts_at=start)
    assert plans.draft(settings).ends_by == datetime(2027, 4, 5, 16, tzinfo=UTC)


def test_a_small_field_needs_fewer_stages_and_a_full_one_takes_nobody_more(org, ann, bob, cat):
    assert begin(org, ann, bob, cat, format="knockout").stage_count == 2
    with pytest.raises(NotNow, match="is full"):
        entries.join(tournament_id=set_up(org, ann, bob, format="knockout", stages=1).pk, user=cat)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"name": " \n"}, "tournament_needs_name"),
        ({"name": "x" * 61}, "text_too_long"),
        ({"name": "a\0"}, "text_unprintable"),
        ({"format": "ladder"}, "unknown_tournament_format"),
        ({"format": "knockout", "terms": {"seats": 3}}, "duels_only"),
        ({"terms": {"turn_seconds": 1}}, "wrong_clock"),
        ({"stages": 0}, "wrong_stages"),
        ({"stages": 10**30}, "wrong_stages"),
        ({"format": "knockout", "stages": 2, "most_players": 5}, "wrong_stages"),
        ({"format": "round_robin", "most_players": 21}, "wrong_field"),
        ({"final": 1}, "wrong_final"),
        ({"final": -2}, "wrong_final"),
        ({"format": "knockout", "final": 2}, "wrong_final"),
        ({"stage_seconds": 10**30}, "wrong_stage_length"),
        ({"starts_at": datetime(2027, 1, 4, 11, tzinfo=UTC)}, "wrong_start"),
        ({"starts_at": datetime(9999, 12, 31, tzinfo=UTC)}, "wrong_start"),
        ({"starts_at": datetime.fromisoformat("2027-02-01T18:00")}, "wrong_start"),
    ],
)
def test_settings_that_are_not_on_offer_are_refused(org, settings, code):
    with pytest.raises(Illegal) as refusal:
        set_up(org, **settings)
    assert (refusal.value.code, Tournament.objects.count()) == (code, 0)


def test_a_form_that_is_sent_twice_makes_one_tournament(org, ann):
    same = {"settings": settings_for(), "tournament_id": uuid4()}
    assert creating.create(organiser=org, **same) == creating.create(organiser=org, **same)
    with pytest.raises(NotNow):
        creating.create(organiser=ann, **same)
    assert acts(run(Tournament.objects.get())) == ["created"]


def test_a_guest_runs_none_and_nobody_runs_too_many(org, settings):
    with pytest.raises(NotAllowed, match="guest"):
        set_up(User.objects.create_user("Guest", kind="guest"))
    settings.RATE_LIMITS = True
    for _ in range(limits.TOURNAMENTS.most):
        creating.create(organiser=org, settings=settings_for())
    with pytest.raises(TooMany, match="20 tournaments"):
        set_up(org)


def test_a_name_cannot_be_invisible_or_turn_the_text_around_it(org):
    assert set_up(org, name="\u202eWinter\u2028Cup").name == "Winter Cup"
    with pytest.raises(Illegal, match="needs a name"):
        set_up(org, name="\u200b\u200b")
