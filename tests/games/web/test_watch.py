"""The list of matches to watch, and the count of those watching."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.reading import watching
from games.services import practice
from games.terms import DAY
from tests.games.web.test_live_regions import Tab
from tests.support.matches import Api, browser_of, finish, open_room, play_on, start


def listed(user=None):
    return [match["code"] for match in Api(user).get("/matches/watch").json()["items"]]


def test_public_matches_are_listed_best_first_and_no_others(ann, bob, cat, dan):
    finish(cat, dan)
    strong, weak = start(ann, cat), start(bob, dan, game="outpost18")
    long, against_a_bot = start(ann, cat, turn_seconds=DAY), start(cat, bots=1)
    start(ann, bob, private=True)
    open_room(ann)
    practice.play_a_bot(user=ann, game="outpost")
    codes = [match.code for match in (strong, weak, long, against_a_bot)]
    assert listed() == listed(ann) == codes
    page = browser_of(None).get("/watch/").text
    assert (sorted(codes, key=page.index), page.count('class="picture"')) == (codes, 4)
    bob.blocked.add(cat)
    assert listed(bob) == [weak.code]


def test_the_page_takes_no_more_queries_for_more_matches(ann, bob, cat):
    def queries():
        browser = browser_of(cat)
        with CaptureQueriesContext(connection) as made:
            browser.get("/watch/")
        return len(made)

    start(ann, bob)
    for_one = queries()
    for game in ("outpost", "outpost18") * 3:
        play_on(start(ann, bob, game=game), moves=2)
    assert queries() == for_one


def test_the_list_follows_starts_and_rounds_but_not_each_move(ann, bob):
    tab = Tab(None, "/watch/")
    match = start(ann, bob)
    assert match.code in tab.news()["watch"]
    play_on(match, moves=1)
    assert tab.news() == {}
    play_on(match, moves=1)
    assert "Round 2" in tab.news()["watch"]


def test_watchers_are_people_who_do_not_play_and_counting_them_redraws_no_board(clock, ann, bob, cat):
    match = start(ann, bob)
    with CaptureQueriesContext(connection) as queries:
        tabs = [Tab(user, match.get_absolute_url()) for user in (ann, bob, cat, cat, None, None)]
    assert not [query for query in queries if "presence" in query["sql"]]
    for tab in tabs:
        tab.news()
    news = tabs[0].news()
    assert (set(news), "2 watching" in news["watchers"]) == ({"watchers"}, True)
    assert "2 watching" in browser_of(None).get("/watch/").text
    clock.advance(seconds=30)
    assert watching.watchers([match.id]) == {match.id: 0}
    assert "watching" not in tabs[0].news()["watchers"]
