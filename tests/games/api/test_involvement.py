"""What /ws/me/ finds by comparing versions, which is all that it has to go on when hints are lost."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match
from games.reading import involvement
from games.reading.involvement import Known, News, Reader
from games.services import lobby
from games.terms import Terms
from tests.support.matches import allocate, fresh, open_room, seat, start
from tests.support.series import go_on, win


def reader(user, *known):
    versions = {match.id: Known(fresh(match).version) for match in known}
    return Reader(user, versions, timezone.now() - timedelta(minutes=1))


def news_for(one):
    [news] = involvement.news_for([one])
    return news


def test_many_players_matches_take_two_queries_and_one_if_nothing_changed(
    ann, bob, cat, django_assert_num_queries
):
    matches = [start(ann, rival) for rival in (bob, cat) * 4]
    with django_assert_num_queries(2):
        found = involvement.news_for([reader(user) for user in (ann, bob, cat)])
    assert [len(news.matches) for news in found] == [8, 4, 4]
    readers = [reader(ann, *matches), reader(bob, *matches[::2])]
    with django_assert_num_queries(1):
        assert involvement.news_for(readers) == [News(), News()]
    allocate(matches[0], ann, 37)
    views = [news.matches[0].view for news in involvement.news_for(readers)]
    assert [any(view.orders) for view in views] == [True, False]


def test_a_match_that_began_and_ended_between_two_looks_is_found(clock, ann, bob):
    before = reader(ann)
    match = win(start(ann, bob), ann)
    clock.advance(hours=1)
    assert [found.id for found in news_for(before).matches] == [match.id]
    assert news_for(reader(ann)) == News()


def test_a_game_of_a_series_is_followed_until_it_names_the_next(clock, ann, bob):
    first = win(start(ann, bob, first_to=2), ann)
    clock.advance(minutes=5)
    assert [involvement.is_done(match) for match in news_for(reader(ann)).matches] == [False]
    waiting = reader(ann, first)
    second = go_on(clock, first)
    found = [(match.id, involvement.is_done(match)) for match in news_for(waiting).matches]
    assert found == [(first.id, True), (second.id, False)]


def test_a_player_removed_from_a_private_room_learns_only_that_it_is_gone(ann, bob, cat):
    room = open_room(ann, bob, seats=3, private=True)
    lobby.invite(match_id=room.id, host=ann, name="Cat")
    assert [match.id for match in news_for(reader(cat)).invitations] == [room.id]
    readers = [reader(bob, room), reader(cat, room)]
    lobby.remove(match_id=room.id, host=ann, seat_id=seat(room, bob).pk)
    lobby.withdraw_invitation(match_id=room.id, host=ann, user_id=cat.pk)
    assert involvement.news_for(readers) == [News(gone=[room.id])] * 2


def test_a_damaged_match_is_set_apart_and_a_hosted_night_is_listed(ann, bob):
    damaged, night = start(ann, bob), lobby.create(host=ann, terms=Terms(game="outpost"), games_night=True)
    Match.objects.filter(pk=damaged.pk).update(state={})
    news = news_for(reader(ann))
    assert ([match.id for match in news.matches], list(news.damaged)) == ([night.id], [damaged.id])
