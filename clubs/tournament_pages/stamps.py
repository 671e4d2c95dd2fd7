"""When the live regions of tournaments have changed. See `core.regions`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.models import Membership, Table, Tournament
from clubs.tournament_pages.view import TABLES_A_PAGE, View
from core.regions import Stamp, Watch, digest
from games.models import Match, Seat, Status
from games.reading.stamps import viewers

Versions = list[tuple[UUID, int]]


class RunningTable(NamedTuple):
    """A table with no result yet, and the game that is being played there."""

    number: int
    players: list[int]
    match_id: UUID
    version: int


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
    tables, own_moves = _running_tables(ids), _own_moves(ids, user_ids)
    for watch, view in zip(watches, views, strict=True):
        if (row := tournaments.get(view.tournament_id)) is None:
            yield ("gone",)
            continue
        in_sight = [(one.match_id, one.version) for one in tables[row.pk] if _is_in_sight(one, view)]
        own = own_moves[row.pk, watch.user_id]
        yield row.version, roles.get((watch.user_id or 0, row.club)), digest([sorted(in_sight), sorted(own)])


def _is_in_sight(table: RunningTable, view: View) -> bool:
    if view.name == "record":
        return view.entrant in table.players
    page = (table.number - 1) // TABLES_A_PAGE + 1
    return view.name in ("overview", "screen") and page == view.tables


def _running_tables(ids: set[UUID]) -> defaultdict[UUID, list[RunningTable]]:
    """By tournament."""
    undecided = Table.objects.filter(tournament__in=ids, rule="")
    by_first_game = {
        row.match: row
        for row in undecided.values_list("match", "tournament", "number", "players", named=True)
    }
    tables = defaultdict(list)
    running = Match.objects.filter(tournament_id__in=ids, status=Status.RUNNING)
    for match_id, series_id, version in running.values_list("pk", "series_id", "version"):
        if row := by_first_game.get(series_id or match_id):
            tables[row.tournament].append(RunningTable(row.number, row.players, match_id, version))
    return tables


def _own_moves(ids: set[UUID], user_ids: set[int]) -> defaultdict[tuple[UUID | None, int | None], Versions]:
    seats = Seat.objects.filter(user__in=user_ids, match__tournament_id__in=ids, match__status=Status.RUNNING)
    moves: defaultdict[tuple[UUID | None, int | None], Versions] = defaultdict(list)
    for tournament_id, user_id, match_id, version in seats.values_list(
        "match__tournament_id", "user", "match", "match__version"
    ):
        moves[tournament_id, user_id].append((match_id, version))
    return moves
