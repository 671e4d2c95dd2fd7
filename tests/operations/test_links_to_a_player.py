"""Whatever is stored about a player meets the download, a guest's sign-in, the admin, deletion and backups.

A new link to an account fails here until `LINKS` has it and tests/support/lived_in.py makes a row of it.
"""

from dataclasses import dataclass

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from accounts.models import User
from moderation.admin import site
from operations import backups, guest_endings
from operations.player_data import all_data, delete_account
from tests.support.lived_in import player_with_everything
from tests.support.matches import browser_of

pytestmark = pytest.mark.slow


@dataclass(frozen=True)
class Not:
    because: str


MOVES, LISTED = "moves to the account", "has its own list"
NOT_FOR_GUESTS = Not("A guest has none.")
PRIVATE = Not("It is the player's own business, and no report can be about it.")
ON_THE_PROFILE = Not("The player's profile shows it.")
OF_STAFF = Not("It is about running the site, not about playing."), NOT_FOR_GUESTS, Not("Only staff have it.")

# For each link: its key in the download, what happens when a guest signs in, and where the admin finds it.
# The last is LISTED, or else the list that is searched by the player's name.
LINKS = {
    "account.EmailAddress.user": ("addresses", NOT_FOR_GUESTS, "accounts.User"),
    "accounts.AccountMail.user": ("account_mail", NOT_FOR_GUESTS, PRIVATE),
    "accounts.FirstPress.user": (Not("It is a credential."), Not("It is the guest's credential."), PRIVATE),
    "accounts.Presence.user": (Not("It counts for seconds."), Not("The next socket renews it."), PRIVATE),
    "accounts.Token.user": ("tokens", NOT_FOR_GUESTS, PRIVATE),
    "accounts.User_blocked.from_user": ("blocked", MOVES, PRIVATE),
    "accounts.User_blocked.to_user": (Not("It is the blocker's secret."), MOVES, PRIVATE),
    "accounts.User_groups.user": OF_STAFF,
    "accounts.User_user_permissions.user": OF_STAFF,
    "admin.LogEntry.user": OF_STAFF,
    "clubs.Club_removed.user": ("removed_from_clubs", MOVES, Not("It is for the club's organisers.")),
    "clubs.Entrant.user": ("tournaments", MOVES, "clubs.Tournament"),
    "clubs.LogEntry.actor": ("tournament_log", Not("A guest organises nothing."), LISTED),
    "clubs.LogEntry.player": ("tournament_log", MOVES, LISTED),
    "clubs.Membership.user": ("clubs", MOVES, "clubs.Club"),
    "clubs.Tournament.organiser": ("tournaments_organised", NOT_FOR_GUESTS, LISTED),
    "clubs.TournamentInvitation.sender": ("tournament_log", NOT_FOR_GUESTS, Not("The log has who invited.")),
    "clubs.TournamentInvitation.user": ("tournament_invitations", MOVES, Not("The log has who invited.")),
    "coach.Review.asked_by": (Not("It is erased once written."), Not("It is written anyway."), PRIVATE),
    "games.Absence.user": ("absences", MOVES, PRIVATE),
    "games.ChatMessage.author": ("chat", MOVES, LISTED),
    "games.Invitation.user": ("invitations", MOVES, Not("The room's page shows it.")),
    "games.Match.host": ("matches", MOVES, LISTED),
    "games.Match_removed.user": ("removed_from_rooms", MOVES, Not("It is for the room's host.")),
    "games.Miss.user": ("misses", MOVES, ON_THE_PROFILE),
    "games.Note.user": ("notes", MOVES, PRIVATE),
    "games.Seat.user": ("matches", MOVES, "games.Match"),
    "games.Upload.user": ("uploads", NOT_FOR_GUESTS, PRIVATE),
    "leaderboards.Competitor.user": ("rating_changes", NOT_FOR_GUESTS, ON_THE_PROFILE),
    "leaderboards.Habits.user": ("habits", MOVES, ON_THE_PROFILE),
    "leaderboards.Rating.user": ("ratings", NOT_FOR_GUESTS, ON_THE_PROFILE),
    "leaderboards.Streak.user": ("streaks", Not("The account keeps its own."), ON_THE_PROFILE),
    "matchmaking.Ticket.user": ("queue_tickets", MOVES, LISTED),
    "moderation.Report.player": (Not("It would give the reporter away."), MOVES, LISTED),
    "moderation.Report.reporter": ("reports", MOVES, LISTED),
    "notifications.Device.user": ("notice_settings", MOVES, PRIVATE),
    "notifications.Notice.user": ("notices", MOVES, PRIVATE),
    "notifications.Preferences.user": ("notice_settings", Not("A guest cannot change them."), PRIVATE),
    "people.Friendship.asked": ("friendships", NOT_FOR_GUESTS, LISTED),
    "people.Friendship.asker": ("friendships", NOT_FOR_GUESTS, LISTED),
    "puzzles.Attempt.user": ("puzzles", MOVES, LISTED),
    "socialaccount.SocialAccount.user": ("linked_accounts", NOT_FOR_GUESTS, "accounts.User"),
}
MODELS = apps.get_models(include_auto_created=True)
FIELDS = {
    f"{model._meta.label}.{field.name}": field
    for model in MODELS
    for field in model._meta.concrete_fields
    if field.related_model is User
}


def links_to(user_id):
    return {
        name for name, field in FIELDS.items() if field.model._base_manager.filter(**{field.name: user_id})
    }


def all_rows():
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in MODELS}


@pytest.fixture
def player(clock):
    return player_with_everything("Zebedee")


@pytest.mark.once
def test_each_link_is_in_the_download_or_has_a_reason(player):
    assert set(LINKS) == set(FIELDS) == links_to(player.pk)
    data = browser_of(player).get("/settings/data/download/").json()
    assert [name for name, (key, _, _) in LINKS.items() if not (isinstance(key, Not) or data[key])] == []


def test_each_link_follows_a_guest_who_signs_in_or_has_a_reason(player, ann):
    player.kind = User.Kind.GUEST
    player.save()
    guest_endings.join_with_account(guest=player, account=ann)
    assert {name for name, (_, fate, _) in LINKS.items() if fate == MOVES} - links_to(ann.pk) == set()
    assert links_to(player.pk) == set()


@pytest.mark.once
def test_each_link_can_be_found_in_the_admin_or_has_a_reason(player, admin_client):
    places = {name: place for name, (_, _, place) in LINKS.items() if not isinstance(place, Not)}
    for model in {FIELDS[name].model if at == LISTED else apps.get_model(at) for name, at in places.items()}:
        assert site.is_registered(model), model
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        found, missed = (
            admin_client.get(address, {"q": name}).context["cl"] for name in ("Zebedee", "Nobody")
        )
        assert (found.result_count > 0, missed.result_count) == (True, 0), model
        assert admin_client.get(f"{address}{found.result_list[0].pk}/change/").status_code == 200


def test_a_deletion_leaves_no_link_and_the_name_only_in_a_report(player):
    delete_account(User.objects.get(pk=player.pk))
    connection.check_constraints()
    assert links_to(player.pk) == set()
    assert [label for label, rows in all_rows().items() if "zebedee" in str(rows).lower()] == [
        "moderation.Report"
    ]


@pytest.mark.django_db(transaction=True)
def test_a_backup_gives_back_every_row_of_every_table_and_no_id_is_used_again(player, tmp_path):
    deleted_id = User.objects.create_user("Gone").pk
    User.objects.filter(pk=deleted_id).delete()
    before = all_rows()
    backups.write(tmp_path / "backup")
    # Loading changes its models' fields, so it gets the migrations' own, as in a restore.
    stored = MigrationExecutor(connection).loader.project_state().apps.get_models(include_auto_created=True)
    with transaction.atomic():
        for model in MODELS:
            model._base_manager.all()._raw_delete("default")
    assert not any(all_rows().values())
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_by_name_sql(
            no_style(), connection.introspection.sequence_list()
        ):
            cursor.execute(statement)
    backups.load_rows(tmp_path / "backup", list(stored))
    assert all_rows() == before
    assert User.objects.create_user("New").pk == deleted_id + 1


@pytest.mark.once
def test_each_column_of_an_account_is_in_the_download_or_is_the_sites_own(ann):
    data = all_data(ann)
    given = {*data, *data["profile"], *data["notice_settings"]}
    assert {field.name for field in User._meta.concrete_fields} - given == {
        *("id", "password", "times_signed_out_everywhere", "reminders_checked_at"),
        *("is_active", "is_staff", "is_superuser"),
        "away_until",  # It is the end of the latest of the absences.
    }
