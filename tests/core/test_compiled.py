"""A compiled query gives the rows that the ORM would."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.db.models import Count, Exists, Max, OuterRef, Q, Subquery

from accounts.models import User
from core.compiled import compiled
from games.models import Match, Seat, Status
from tests.support.matches import open_room, start


@pytest.fixture
def matches(clock, ann, bob, cat):
    return [start(ann, bob), start(bob, cat, bots=1), open_room(cat)]


def agree(build, *calls):
    """Runs one compiled query with each list of arguments in turn."""
    query = compiled(build)
    results = [query(*arguments) for arguments in calls]
    assert results == [list(build(*arguments)) for arguments in calls]
    assert any(results)


def test_models_come_back_whole_with_their_relations_in_one_query(matches, django_assert_num_queries):
    seats_of = compiled(lambda match_id: Seat.objects.filter(match=match_id).select_related("user", "match"))
    for match in matches:
        expected = [(seat.name, seat.draft, seat.ready_at, seat.extension) for seat in match.seats.all()]
        with django_assert_num_queries(1):
            seats = seats_of(match.id)
            assert [(seat.name, seat.draft, seat.ready_at, seat.extension) for seat in seats] == expected
            assert (seats[0].match.id, seats[0].match.state) == (match.id, match.state)


@pytest.mark.parametrize(
    "shape",
    [
        lambda seats: seats.values("match", "user__username"),
        lambda seats: seats.values_list("ready_at", "draft", "match"),
        lambda seats: seats.values_list("match__code", flat=True),
        lambda seats: seats.values_list("number", "is_out", named=True),
        lambda seats: seats.values_list("bot").distinct(),
        lambda seats: seats.only("number")[:1],
        lambda seats: seats.values("user").annotate(n=Count("id"), last=Max("ready_at")).order_by("user"),
    ],
)
def test_every_shape_of_row(matches, ann, bob, shape):
    agree(lambda user: shape(Seat.objects.filter(user=user).order_by("id")), [ann.pk], [bob.pk], [0])


def test_an_argument_may_be_used_in_subqueries_and_aggregates(matches, ann, bob):
    def build(user):
        mine = Seat.objects.filter(match=OuterRef("pk"), user=user)
        return (
            Match.objects.annotate(
                seated=Exists(mine),
                number=Subquery(mine.values("number")),
                others=Count("seats", filter=Q(seats__user__gt=user)),
            )
            .order_by("code")
            .values_list("code", "seated", "number", "others")
        )

    agree(build, [ann.pk], [bob.pk])


@pytest.mark.parametrize("kind", [list, tuple, set, frozenset])
@pytest.mark.parametrize("method", ["filter", "exclude"])
def test_lists_of_any_length(matches, ann, bob, cat, kind, method):
    seats = getattr(Seat.objects.order_by("id"), method)
    users, ids = [ann.pk, 0, None, bob.pk, cat.pk, -1], [match.id for match in matches]
    agree(lambda some: seats(user__in=some), *([kind(users[:length])] for length in range(7)))
    agree(lambda some: seats(match__in=some), *([kind(ids[:length])] for length in range(4)))
    agree(lambda some, bot: seats(Q(match__id__in=some) | Q(bot=bot)), [kind(), "recruit"], [kind(ids), ""])


def test_times_compare_in_any_zone(matches):
    at = matches[0].created_at.astimezone(ZoneInfo("Asia/Tokyo"))
    tick = timedelta(microseconds=1)
    agree(lambda since: Match.objects.filter(created_at__gte=since).order_by("code"), [at], [at + tick])


def test_text_stays_text(matches):
    agree(lambda name: User.objects.filter(username=name), ["Ann"], ["%s' OR ''='"])
    agree(lambda status: Match.objects.filter(status=status).order_by("code"), [Status.OPEN], ["running"])


def test_none_equals_nothing(matches):
    assert Seat.objects.filter(user=None).exists()
    assert compiled(lambda user: Seat.objects.filter(user=user))(None) == []


def test_the_query_is_built_once_and_its_rows_are_never_kept(ann):
    built = []

    @compiled
    def named(name):
        built.append(name)
        return User.objects.filter(username=name)

    assert named("Eve") == []
    eve = User.objects.create_user("Eve")
    assert (named("Eve"), named("Ann"), len(built)) == ([eve], [ann], 1)


def test_prefetching_is_refused_rather_than_ignored(ann):
    with pytest.raises(TypeError, match="prefetch_related"):
        compiled(lambda: User.objects.prefetch_related("seats"))()


def test_threads_each_get_their_own_rows(transactional_db):
    users = [User.objects.create_user(f"player{number}") for number in range(4)]
    user_with = compiled(lambda pk: User.objects.filter(pk=pk))

    def names_read(user):
        try:
            return {user_with(user.pk)[0].username for _ in range(100)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(names_read, users)) == [{user.username} for user in users]
