"""Who may enter, and what becomes of those who leave in each way."""

import pytest

from accounts.models import User
from clubs import membership
from clubs import organising as clubs
from clubs.tournaments import entries, invitations, organising, wording
from core import limits
from core.refusals import NotAllowed, NotFound, NotNow, TooMany
from games.models import Match
from games.services import operator
from operations import guest_endings
from operations.player_data import delete_account
from tests.support.races import together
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
    seated,
    set_up,
    table_of,
    told,
    winners,
)

pytestmark = pytest.mark.slow


def join(tournament, user):
    entries.join(tournament_id=tournament.pk, user=user)


def withdraw(tournament, user):
    entries.withdraw(tournament_id=tournament.pk, user=user)


def names_in(tournament, stage):
    return sorted(name for names in seated(tournament, stage) for name in names)


def club_of(org, *members, **options):
    club = clubs.create(user=org, name="Office", **options)
    for user in members:
        membership.join(club=club, user=user)
    return club


@pytest.mark.once
def test_joining_twice_enters_once_and_leaving_before_the_start_leaves_no_trace(org, ann, bob):
    tournament = set_up(org, ann, ann, bob)
    withdraw(tournament, bob)
    assert ([one.name for one in tournament.entrants.all()], acts(tournament)) == (["Ann"], ["created"])
    with pytest.raises(NotNow, match="not taking part"):
        withdraw(tournament, bob)
    with pytest.raises(NotNow, match="at least two"):
        organising.start(tournament_id=tournament.pk, user=org)


@pytest.mark.once
def test_late_entry_is_open_until_half_way_and_then_only_to_the_admitted(org, ann, bob, cat, dan):
    tournament = play_stage(begin(org, ann, bob, stages=4))
    join(tournament, cat)
    tournament = play_stage(tournament)
    assert names_in(tournament, 3) == ["Ann", "Bob", "Cat"]
    with pytest.raises(NotNow, match="half way"):
        join(tournament, dan)
    invitations.admit(tournament_id=tournament.pk, user=org, name=" @dan")
    assert told(dan, "invitation") == ["You are invited to enter this tournament, which has already begun."]
    join(tournament, dan)
    assert (told(dan, "invitation"), len(names_in(play_stage(tournament), 4))) == ([], 4)
    with pytest.raises(NotNow, match="No stage is left"):
        invitations.admit(tournament_id=tournament.pk, user=org, name="Olga")


@pytest.mark.once
@pytest.mark.parametrize("kind", ["round_robin", "knockout"])
def test_nobody_enters_a_fixed_draw_late(org, ann, bob, cat, dan, kind):
    with pytest.raises(NotNow, match="once it has begun"):
        join(begin(org, ann, bob, cat, format=kind), dan)


@pytest.mark.once
def test_a_leavers_running_match_counts_and_they_keep_their_points_on_coming_back(org, ann, bob, cat, dan):
    tournament = begin(org, ann, bob, cat, dan, stages=3)
    withdraw(tournament, ann)
    assert names_in(play_stage(tournament), 2) == ["Bob", "Cat", "Dan"]
    join(tournament, ann)
    assert (len(names_in(play_stage(tournament), 3)), points(run(tournament))["Ann"]) == (4, 1)
    withdraw(tournament, ann)
    with pytest.raises(NotNow, match="last stage"):
        join(tournament, ann)


@pytest.mark.once
def test_an_early_leaver_is_struck_from_a_round_robin(org, ann, bob, cat, dan):
    tournament = begin(org, ann, bob, cat, dan, format="round_robin")
    withdraw(tournament, ann)
    assert points(play_out(tournament)) == {"Bob": 2, "Cat": 1, "Dan": 0, "Ann": 0}
    assert table_of(tournament, ann).rule == "walkover"


@pytest.mark.once
def test_it_finishes_early_when_one_player_is_left(org, ann, bob):
    tournament = begin(org, ann, bob)
    withdraw(tournament, bob)
    assert (play_stage(tournament).status, winners(tournament)) == ("finished", ["Ann"])


@pytest.mark.parametrize("remove", [lambda user: operator.ban(user=user), delete_account])
def test_a_banned_or_deleted_player_forfeits_and_is_withdrawn(org, ann, bob, cat, dan, remove):
    tournament, waiting = begin(org, ann, bob, cat, dan), set_up(org, ann, bob)
    table = table_of(tournament, ann)
    remove(ann)
    assert names_in(play_stage(tournament), 2) == ["Bob", "Cat", "Dan"]
    table.refresh_from_db()
    assert (table.rule, tournament.entrants.get(number=1).left_because) == ("forfeit", "gone")
    assert [one.name for one in waiting.entrants.all()] == ["Bob"]


def test_it_runs_on_without_its_organiser_whose_name_goes_too(org, ann, bob):
    tournament = begin(org, ann, bob, org, stages=2)
    organising.announce(tournament_id=tournament.pk, user=org, text="Greetings from Olga")
    delete_account(org)
    assert winners(play_out(tournament)) == ["Ann"]
    log = [wording.describe(entry) for entry in tournament.log.all()]
    assert (log[0], "Olga" in " ".join(log)) == ("Former player created the tournament.", False)


@pytest.mark.once
def test_a_block_keeps_no_entrants_apart_but_an_organisers_keeps_a_player_out(org, ann, bob, cat):
    ann.blocked.add(bob)
    org.blocked.add(cat)
    tournament = begin(org, ann, bob)
    assert game_at(tournament, ann) == game_at(tournament, bob)
    with pytest.raises(NotAllowed, match="organiser’s tournaments"):
        join(tournament, cat)


@pytest.mark.once
def test_guests_enter_only_unrated_ones_and_bot_accounts_play_people_unrated(org, ann):
    guest, bot = User.objects.create_user("Guest", kind="guest"), User.objects.create_user("Hal", kind="bot")
    assert game_at(begin(org, ann, guest), guest).company == "guests"
    rated = begin(org, ann, bot, terms={"rated": True})
    assert game_at(rated, bot).company == "mixed"
    with pytest.raises(NotAllowed, match="not for guests"):
        join(rated, guest)


def test_a_guest_who_signs_in_keeps_their_place_unless_the_account_has_one(org, ann, bob):
    guest = User.objects.create_user("Guest", kind="guest")
    alone, both = begin(org, guest, bob), begin(org, guest, ann, bob)
    guest_endings.join_with_account(guest=guest, account=ann)
    assert (entrant(alone, ann).number, game_at(alone, ann).seats.filter(user=ann).count()) == (1, 1)
    assert [one.left_because for one in run(both).entrants.all()] == ["gone", "", ""]


@pytest.mark.once
def test_limits_on_rating_hold_for_all_but_the_invited(org, ann, bob):
    tournament = set_up(org, terms={"min_rating": 1600})
    with pytest.raises(NotAllowed, match="1600"):
        join(tournament, ann)
    invitations.invite(tournament_id=tournament.pk, user=org, names="Ann")
    join(tournament, ann)
    assert entrant(tournament, ann).is_in


@pytest.mark.once
def test_a_clubs_tournament_is_for_its_members(org, ann, bob, cat, dan):
    private = set_up(org, club=club_of(org, is_private=True))
    with pytest.raises(NotFound):
        join(private, dan)
    club = club_of(org, ann, bob, cat)
    tournament = begin(ann, ann, bob, cat, club=club)
    with pytest.raises(NotAllowed, match="Join the club"):
        join(tournament, dan)
    membership.remove(club=club, organiser=org, name="Ann")
    assert entrant(run(tournament), ann).left_because == "left_club"
    with pytest.raises(NotAllowed, match="Only an organiser"):
        organising.cancel(tournament_id=tournament.pk, user=ann)
    organising.announce(tournament_id=tournament.pk, user=org, text="We play on.")
    membership.close(club=club)
    assert (run(tournament).status, acts(tournament)[-1]) == ("cancelled", "club_closed")


@pytest.mark.once
def test_nobody_plays_in_too_many_at_once(org, ann, settings):
    settings.RATE_LIMITS = False
    for _ in range(limits.TOURNAMENT_ENTRIES.most):
        set_up(org, ann)
    last = set_up(org)
    settings.RATE_LIMITS = True
    with pytest.raises(TooMany, match="30 tournaments"):
        join(last, ann)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_the_last_place_goes_to_one_player():
    org, *players = people(6)
    tournament = set_up(org, most_players=2)
    together(*[lambda user=user: join(tournament, user) for user in players])
    assert tournament.entrants.count() == 2


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_ban_and_a_deletion_at_the_start_leave_neither_in_a_running_match():
    org, banned, deleted, *others = people(7)
    tournament = set_up(org, banned, deleted, *others)
    together(
        lambda: organising.start(tournament_id=tournament.pk, user=org),
        lambda: operator.ban(user=banned),
        lambda: delete_account(deleted),
    )
    assert run(tournament).status == "running"
    running = Match.objects.filter(status="running")
    assert {seat.user for match in running for seat in match.seats.all()} <= set(others)


def test_nobody_wins_a_round_robin_from_which_all_are_struck(org, ann, bob, cat, dan):
    tournament = play_stage(begin(org, ann, bob, cat, dan, format="round_robin"))
    for user in (ann, bob, cat, dan):
        entries.withdraw(tournament_id=tournament.pk, user=user)
    tournament = play_stage(tournament)
    assert (tournament.status, winners(tournament)) == ("finished", [])


def test_a_newcomer_never_gets_the_number_of_someone_who_left(org, ann, bob, cat):
    tournament = set_up(org, ann, bob)
    number = entrant(tournament, bob).number
    withdraw(tournament, bob)
    join(tournament, cat)
    with pytest.raises(NotFound):
        organising.withdraw(tournament_id=tournament.pk, user=org, number=number)
    assert entrant(tournament, cat).is_in


@pytest.mark.parametrize("is_sender", [True, False])
def test_a_block_ends_only_the_invitation_that_this_club_organiser_sent(org, ann, bob, is_sender):
    tournament = set_up(ann, club=club_of(org, ann, bob))
    invitations.invite(tournament_id=tournament.pk, user=org if is_sender else ann, names="Bob")
    bob.blocked.add(org)
    assert len(told(bob, "invitation")) == (0 if is_sender else 1)
