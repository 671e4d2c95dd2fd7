"""When the live regions of tournaments have changed. See `core.regions`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from clubs.models import Membership, Table, Tournament
from clubs.tournament_pages.view import TABLES_A_PAGE, View
from core.regions import Stamp, Watch, digest
from games.models import Match, Seat, Status
from games.reading.stamps import viewers


def page_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """A move counts only in the viewer's own matches and at the tables in sight, in a field of any size."""
    views, user_ids = [View.of_key(watch.key) for watch in watches], viewers(watches)
    ids = {view.tournament_id for view in views}
    tournaments = {
        row.pk: row
        for row in Tournament.objects.filter(pk__in=ids).values_list("pk", "version", "club", named=True)
    }
    clubs = {row.club for row in tournaments.values()}
    members = Membership.objects.filter(user__in=user_ids, club__in=clubs)
    roles = {(user, club): role for user, club, role in members.values_list("user", "club", "is_organiser")}
    moves, own_moves = _moves_by_page(ids), _own_moves(ids, user_ids)
    for watch, view in zip(watches, views, strict=True):
        if (row := tournaments.get(view.tournament_id)) is None:
            yield ("gone",)
            continue
        in_sight = moves[row.pk, view.tables] if view.name in ("overview", "screen", "record") else []
        own = own_moves[row.pk, watch.user_id]
        yield row.version, roles.get((watch.user_id or 0, row.club)), digest([sorted(in_sight), sorted(own)])


Versions = list[tuple[UUID, int]]


def _moves_by_page(ids: set[UUID]) -> defaultdict[tuple[UUID, int], Versions]:
    """The versions of the running matches, by tournament and by the page that shows their tables."""
    undecided = Table.objects.filter(tournament__in=ids, rule="")
    pages = {
        match_id: (tournament_id, (number - 1) // TABLES_A_PAGE + 1)
        for match_id, tournament_id, number in undecided.values_list("match", "tournament", "number")
    }
    moves: defaultdict[tuple[UUID, int], Versions] = defaultdict(list)
    running = Match.objects.filter(tournament_id__in=ids, status=Status.RUNNING)
    for match_id, series_id, version in running.values_list("pk", "series_id", "version"):
        if page := pages.get(series_id or match_id):
            moves[page].append((match_id, version))
    return moves


def _own_moves(ids: set[UUID], user_ids: set[int]) -> defaultdict[tuple[UUID | None, int | None], Versions]:
    seats = Seat.objects.filter(user__in=user_ids, match__tournament_id__in=ids, match__status=Status.RUNNING)
    moves: defaultdict[tuple[UUID | None, int | None], Versions] = defaultdict(list)
    for tournament_id, user_id, match_id, version in seats.values_list(
        "match__tournament_id", "user", "match", "match__version"
    ):
        moves[tournament_id, user_id].append((match_id, version))
    return moves
