import re

import pytest
from django.apps import apps

from leaderboards import ledger
from leaderboards.models import Change, Rating
from tests.leaderboards.test_departures import MENDING
from tests.leaderboards.test_pages import board, words
from tests.support.matches import Api, browser_of, finish


@pytest.fixture
def public_gain(clock, ann, bob):
    """Ann wins one public match and then two private ones."""
    public = finish(ann, bob)
    finish(ann, bob, private=True)
    finish(ann, bob, private=True)
    return Change.objects.get(match=public, competitor__user=ann).gain


def figures(row):
    return row["matches"], row["movement"], row["needs"]


@pytest.mark.parametrize("season", ["", "current"])
def test_only_the_player_is_told_the_count_and_gain_of_their_private_matches(public_gain, ann, cat, season):
    query = f"?provisional=true&season={season}"
    for stranger in (None, cat):
        assert figures(board(query, stranger)[0]) == (1, public_gain, "more rated matches")
    own, rival = board(query, ann)
    assert figures(own) == (3, own["rating"] - 1500, "2 more rated matches and 2 new rivals")
    assert (own, rival["matches"]) == (Api(ann).get(f"/leaderboards/outpost/me?season={season}").json(), 1)


def test_the_page_shows_the_apis_figures(public_gain, ann):
    for reader in (None, ann):
        row = board("?provisional=true", reader)[0]
        shown = f"Ann Needs {row['needs']} {row['rating']} +{row['movement']} {row['matches']}"
        assert shown in words("/leaderboards/outpost/", reader)


def test_a_strangers_chart_has_only_public_matches(public_gain, ann, cat, dan):
    def points(name, reader):
        page = browser_of(reader).get(f"/players/{name}/").text
        return [len(line.split()) for line in re.findall('polyline points="(.*?)"', page)]

    assert (points("Ann", ann), points("Ann", cat), points("Ann", None)) == ([4], [2], [2])
    assert "1 public match ago" in words("/players/Ann/")
    finish(cat, dan, private=True)
    assert (points("Cat", cat), points("Cat", ann)) == ([2], [])


def test_the_migration_and_a_rebuild_give_the_figures_that_counting_does(clock, public_gain, ann, bob):
    def stored():
        ratings = Rating.objects.order_by("competitor", "season").values_list("season", "private_matches")
        return list(ratings), list(Change.objects.order_by("pk").values_list("is_private", flat=True))

    clock.advance(days=100)
    finish(ann, bob, private=True)
    counted = stored()
    assert counted[0] == [("", 3), ("2027-Q1", 2), ("2027-Q2", 1)] * 2
    Rating.objects.update(private_matches=0)
    Change.objects.update(is_private=False)
    MENDING.mark_private_matches(apps, None)
    assert stored() == counted
    ledger.rebuild()
    assert stored() == counted
