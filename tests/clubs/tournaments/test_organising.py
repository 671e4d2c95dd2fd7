"""What an organiser can do, and the log of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from clubs.models import Entrant, LogEntry
from clubs.tournaments import creating, delays, entries, invitations, organising, wording
from clubs.tournaments.plans import Settings
from core.refusals import Illegal, NotAllowed, NotNow, TooMany
from games.reading import records
from games.terms import DAY
from leaderboards import ledger
from tests.support.matches import seat
from tests.support.series import win
from tests.support.tournaments import (
    acts,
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

pytestmark = pytest.mark.once
TWO_DAYS = timedelta(days=2)


def by(user, tournament):
    return {"tournament_id": tournament.pk, "user": user}


def latest_line(tournament):
    return wording.describe(tournament.log.last())


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Bob,cat",
        "ann\r\nBOB\n\n Cat \n",
        "@Ann@Bob @Cat.",
        "1. Ann\n2) Bob\n- “Cat”;\t@ann",
    ],
)
def test_a_list_is_read_however_it_was_pasted(org, ann, bob, cat, text):
    tournament = set_up(org)
    assert invitations.invite(**by(org, tournament), names=text) == invitations.Invited(["Ann", "Bob", "Cat"])
    assert latest_line(tournament) == "Olga invited 3 players."
    assert told(cat, "invitation") == [
        "You are invited to this tournament, which starts on Mon 11 Jan 13:00 (UTC)."
    ]


def test_each_name_that_was_not_invited_is_reported(org, ann, bob, cat, dan):
    User.objects.create_user("Guest", kind="guest")
    tournament = set_up(org, ann, terms={"rated": True})
    cat.blocked.add(org)
    report = invitations.invite(**by(org, tournament), names="Ann, Bob, Cat, Guest, Zoë, nobody, Dan")
    assert report == invitations.Invited(["Bob", "Dan"], ["Zoë", "nobody"], ["Ann"], ["Cat", "Guest"])
    assert invitations.invite(**by(org, tournament), names="Bob").already == ["Bob"]
    assert len(told(bob, "invitation")) == 1
    entries.withdraw(**by(bob, tournament))
    dan.blocked.add(org)
    assert told(bob, "invitation") == told(dan, "invitation") == []


@pytest.mark.parametrize("text", [" , @", "x" * 10_001, "Ann\0", " ".join(map(str, range(257)))], ids=len)
def test_a_list_that_cannot_be_used_is_refused(org, text):
    with pytest.raises(Illegal):
        invitations.invite(**by(org, set_up(org)), names=text)


def test_each_name_counts_against_the_limit_on_invitations(org, settings):
    names = " ".join(user.username for user in people(201))
    first, second, third = set_up(org), set_up(org), set_up(org)
    settings.RATE_LIMITS = True
    for tournament in (first, second):
        invitations.invite(**by(org, tournament), names=names)
    with pytest.raises(TooMany):
        invitations.invite(**by(org, third), names=names)


@pytest.mark.parametrize(
    ("act", "arguments"),
    [
        (organising.start, {}),
        (organising.withdraw, {"number": 1}),
        (organising.correct, {"table_id": 1, "places": None}),
        (organising.announce, {"text": "Hello"}),
        (organising.cancel, {}),
        (invitations.invite, {"names": "Bob"}),
        (invitations.admit, {"name": "Bob"}),
        (delays.extend, {"by": TWO_DAYS}),
        (delays.pause, {"length": TWO_DAYS}),
        (delays.resume, {}),
        (creating.run_again, {}),
    ],
)
def test_only_an_organiser_may(org, ann, act, arguments):
    with pytest.raises(NotAllowed, match="Only an organiser"):
        act(**by(ann, set_up(org, ann)), **arguments)


@pytest.mark.parametrize("prepare", [set_up, begin])
def test_a_player_whom_the_organiser_withdrew_comes_back_only_if_admitted(org, ann, bob, cat, prepare):
    tournament = prepare(org, ann, bob, cat)
    organising.withdraw(**by(org, tournament), number=entrant(tournament, cat).number, reason="Two accounts")
    [notice] = told(cat, "withdrawal")
    assert (notice.startswith("Olga withdrew Cat."), "Two accounts" in notice) == (True, True)
    with pytest.raises(NotAllowed, match="let you back in"):
        entries.join(**by(cat, tournament))
    invitations.admit(**by(org, tournament), name="Cat")
    entries.join(**by(cat, tournament))
    assert entrant(tournament, cat).is_in


def test_an_extension_moves_the_stage_its_deadlines_and_the_last_day(clock, org, ann, bob):
    tournament = begin(org, ann, bob, stages=2, stage_seconds=DAY // 2)
    end, deadline = tournament.stages.get().ends_at, seat(game_at(tournament, ann), ann).deadline_at
    delays.extend(**by(org, tournament), by=TWO_DAYS)
    assert seat(game_at(tournament, ann), ann).deadline_at == deadline + TWO_DAYS
    assert run_at(clock, end, tournament).ends_by == tournament.ends_by + TWO_DAYS
    assert told(ann, "news") == ["Olga extended stage 1 by 2 days."]
    assert (run(tournament).stage, run_at(clock, end + TWO_DAYS, tournament).stage) == (1, 2)
    with pytest.raises(Illegal, match="at most 60 days"):
        delays.extend(**by(org, tournament), by=timedelta(days=61))


def test_a_pause_stops_the_clocks_and_ending_it_early_gives_back_the_rest(clock, org, ann, bob):
    tournament = begin(org, ann, bob)
    deadline = seat(game_at(tournament, ann), ann).deadline_at
    delays.pause(**by(org, tournament), length=timedelta(days=7))
    with pytest.raises(NotNow, match="already paused"):
        delays.pause(**by(org, tournament), length=timedelta(days=7))
    clock.sweep_after(days=2)
    delays.resume(**by(org, tournament))
    assert seat(game_at(tournament, ann), ann).deadline_at == deadline + TWO_DAYS
    assert run(tournament).ends_by == tournament.ends_by + TWO_DAYS
    assert acts(tournament)[-2:] == ["paused", "resumed"]


def test_ending_a_pause_early_reaches_a_match_whose_table_was_corrected_meanwhile(clock, org, ann, bob):
    tournament = begin(org, ann, bob)
    game = game_at(tournament, ann)
    deadline = seat(game, ann).deadline_at
    delays.pause(**by(org, tournament), length=timedelta(days=7))
    organising.correct(**by(org, tournament), table_id=table_of(tournament, ann).pk, places=[1, 2])
    clock.sweep_after(days=2)
    delays.resume(**by(org, tournament))
    assert seat(game, ann).deadline_at == deadline + TWO_DAYS


def test_no_stage_begins_during_a_pause(clock, org, ann, bob):
    tournament = begin(org, ann, bob, stages=2)
    delays.pause(**by(org, tournament), length=TWO_DAYS)
    assert play_stage(tournament).stage == 1
    assert run_at(clock, timezone.now() + TWO_DAYS, tournament).stage == 2


def test_before_the_start_a_delay_puts_the_start_off(clock, org, ann, bob):
    tournament = set_up(org, ann, bob)
    delays.extend(**by(org, tournament), by=TWO_DAYS)
    later = run_at(clock, tournament.starts_at, tournament)
    assert (later.status, later.ends_by) == ("open", tournament.ends_by + TWO_DAYS)
    assert run_at(clock, tournament.starts_at + TWO_DAYS, tournament).stage == 1


def test_a_correction_changes_the_winner_and_no_rating(org, ann, bob):
    tournament = play_out(begin(org, ann, bob, stages=1, terms={"rated": True}))
    ledger.count_new_results()
    ratings, table = records.ratings("outpost", [ann.pk, bob.pk]), table_of(tournament, ann)
    for _ in range(2):
        organising.correct(**by(org, tournament), table_id=table.pk, places=table.places[::-1])
    ledger.count_new_results()
    assert (winners(tournament), table_of(tournament, ann).rule) == (["Bob"], "corrected")
    assert records.ratings("outpost", [ann.pk, bob.pk]) == ratings
    assert told(ann, "news") == ["Olga corrected the result at table 1 of stage 1."]


def test_a_correction_of_a_running_match_stands_however_that_ends(org, ann, bob):
    tournament = begin(org, ann, bob, stages=2)
    table, game = table_of(tournament, ann), game_at(tournament, ann)
    for wrong in ([1], [0, 1], [1, 3]):
        with pytest.raises(Illegal):
            organising.correct(**by(org, tournament), table_id=table.pk, places=wrong)
    organising.correct(**by(org, tournament), table_id=table.pk, places=[2, 2])
    assert run(tournament).stage == 2
    win(game, ann)
    assert (points(run(tournament)), tournament.tables.first().places) == ({"Ann": 0.5, "Bob": 0.5}, [1, 1])


def test_a_correction_redraws_no_stage_of_a_knockout_that_has_begun(org):
    tournament = play_stage(begin(org, *people(4), format="knockout"))
    final, first = seated(tournament, 2), tournament.tables.first()
    organising.correct(**by(org, tournament), table_id=first.pk, places=first.places[::-1])
    assert (seated(run(tournament), 2), winners(play_stage(tournament))) == (final, ["p1"])


def test_an_announcement_reaches_each_entrant_once(org, ann, bob):
    tournament = set_up(org, ann)
    for _ in range(2):
        organising.announce(**by(org, tournament), text=" 100% <b>cake</b> %(actor)s ")
    [notice] = told(ann, "news")
    assert ("100% <b>cake</b> %(actor)s" in notice, told(bob, "news")) == (True, [])


def test_cancelling_leaves_matches_to_play_on_and_nobody_a_place(org, ann, bob):
    tournament = begin(org, ann, bob)
    organising.cancel(**by(org, tournament))
    assert win(game_at(tournament, ann), ann).status == "finished"
    assert (run(tournament).status, run(tournament).stage, winners(tournament)) == ("cancelled", 1, [])
    assert told(bob, "result") == ["Olga cancelled the tournament."]
    with pytest.raises(NotNow, match="was cancelled"):
        entries.join(**by(ann, tournament))


@pytest.mark.parametrize("settings", [{"stages": 1, "final": 2}, {"format": "round_robin", "stages": 3}])
def test_running_it_again_keeps_the_settings_and_invites_those_who_stayed(org, ann, bob, cat, settings):
    old = begin(org, ann, bob, cat, **settings)
    with pytest.raises(NotNow, match="once it is over"):
        creating.run_again(**by(org, old))
    entries.withdraw(**by(cat, old))
    play_out(old)
    new = creating.run_again(**by(org, old))
    assert (creating.run_again(**by(org, old)), Settings.of(new)) == (new, Settings.of(old))
    assert ([one.user for one in new.invitations.all()], new.entrants.count()) == ([ann, bob], 0)


def test_every_act_and_every_way_of_leaving_has_its_sentence(org):
    values = {"stage": 1, "table": 2, "count": 3, "seconds": 60}
    entries_ = [LogEntry(act=act, values=values | {"because": "gone"}) for act in LogEntry.Act]
    entries_ += [LogEntry(act="withdrew", values=values | {"because": why}) for why in Entrant.Leaving]
    assert len({wording.describe(entry) for entry in entries_}) == len(entries_) - 1


def test_cancelling_during_a_pause_lets_the_clocks_run_again(
    org, ann, bob, django_capture_on_commit_callbacks
):
    tournament = begin(org, ann, bob)
    due = seat(game_at(tournament, ann), ann).deadline_at
    delays.pause(tournament_id=tournament.pk, user=org, length=timedelta(days=60))
    with django_capture_on_commit_callbacks(execute=True):
        organising.cancel(tournament_id=tournament.pk, user=org)
    assert seat(game_at(tournament, ann), ann).deadline_at == due


def test_an_announcement_passes_by_an_entrant_who_has_blocked_its_author(org, ann, bob):
    tournament = begin(org, ann, bob)
    bob.blocked.add(org)
    organising.announce(tournament_id=tournament.pk, user=org, text="Hello")
    assert [len(told(user, "news")) for user in (ann, bob)] == [1, 0]
