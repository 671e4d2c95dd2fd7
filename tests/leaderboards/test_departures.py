from importlib import import_module

from django.apps import apps

from games.models import Match
from games.services import operator
from leaderboards import ledger
from leaderboards.models import Entry, Rating
from operations.player_data import delete_account
from tests.support.matches import Api, finish

MENDING = import_module("leaderboards.migrations.0004_mend_the_ledger")


def test_voiding_a_match_whose_players_have_all_gone_takes_it_out_of_the_ledger(ann, bob):
    match = finish(ann, bob)
    delete_account(ann)
    delete_account(bob)
    operator.void(match_id=match.id)
    ledger.count_new_results()
    assert (Entry.objects.count(), Rating.objects.count()) == (0, 0)


def test_the_migration_strikes_out_voided_matches_that_were_left_in_the_ledger(ann, bob, cat, dan):
    left, kept = finish(ann, bob), finish(cat, dan)
    Match.objects.filter(pk=left.pk).update(status="cancelled", ending="voided")
    MENDING.strike_out_voided_matches(apps, None)
    ledger.count_new_results()
    assert [entry.match for entry in Entry.objects.all()] == [kept]
    assert {rating.user for rating in Rating.objects.all()} == {cat, dan}


def test_a_deletion_leaves_no_gap_in_the_places(clock, ann, bob, cat, dan):
    for _ in range(5):
        finish(ann, bob, cat, dan)
    delete_account(bob)
    for season in ("", "current"):
        rows = Api().get(f"/leaderboards/outpost?season={season}").json()["items"]
        assert [(row["place"], row["name"]) for row in rows] == [(1, "Ann"), (2, "Cat"), (3, "Dan")]
