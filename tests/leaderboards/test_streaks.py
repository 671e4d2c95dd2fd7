from importlib import import_module

from django.apps import apps

from games.services import operator
from leaderboards import ledger, profiles
from leaderboards.models import Streak
from tests.support.matches import finish


def streak(player, reader):
    return profiles.careers(player, reader)[0].streak


def test_a_private_match_counts_in_a_streak_only_for_the_player(ann, bob):
    finish(bob, ann)
    finish(ann, bob)
    finish(ann, bob, rated=False)
    assert (streak(ann, ann), streak(ann, bob), streak(bob, None)) == (("won", 2), ("won", 2), ("lost", 2))
    finish(bob, ann, private=True)
    assert (streak(ann, ann), streak(ann, bob)) == (("lost", 1), ("won", 2))


def test_voiding_the_match_that_broke_a_streak_restores_it(ann, bob):
    finish(ann, bob)
    lost = finish(bob, ann)
    finish(ann, bob)
    operator.void(match_id=lost.id)
    ledger.count_new_results()
    assert streak(ann, None) == ("won", 2)


def test_the_migration_gives_the_streaks_that_counting_does(ann, bob, cat):
    def stored():
        return set(Streak.objects.values_list("user", "game", "with_private", "outcome", "length"))

    finish(ann, bob, cat)
    finish(ann, cat, private=True)
    finish(bob, ann, game="outpost18")
    finish(cat, bob)
    counted = stored()
    Streak.objects.all().delete()
    import_module("leaderboards.migrations.0005_rating_counts_and_streaks").work_out_streaks(apps, None)
    assert stored() == counted != set()
