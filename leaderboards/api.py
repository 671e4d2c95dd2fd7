"""The routes under /api/v1/leaderboards."""

from dataclasses import dataclass

from ninja import Query, Router
from pydantic import Field

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from core.api import Page, Paging
from core.refusals import NotFound
from leaderboards import ledger
from leaderboards.rankings import Leaderboard, Row

router = Router(tags=["leaderboards"])


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    rating: int
    matches: int
    place: int | None
    provisional: bool
    needs: str | None
    movement: int


def _standing(row: Row) -> Standing:
    # The API gives only the things needed, in English: "2 new rivals".
    needs = str(row.needs).removeprefix("Needs ") if row.needs else None
    return Standing(row.name, row.rating, row.matches, row.place, row.place is None, needs, row.movement)


class Standings(Page[Standing]):
    rebuilding: bool = Field(description="The ratings are being worked out again, and are not complete.")


@router.get("/{game}", response=Standings, **PUBLIC)
def read_leaderboard(
    request: ReaderRequest,
    game: str,
    paging: Query[Paging],
    season: str = "",
    search: str = "",
    provisional: bool = False,
    bots: bool = False,
) -> Standings:
    """Best first. `season` is like 2027-Q1, or current. `provisional` adds the players who are not ranked.

    `bots` gives the board of bot accounts.
    `matches` and `movement` leave out private matches, except in your own row.
    """
    board = Leaderboard(game, season, search, reader(request), bots=bots)
    listed = board.everyone() if provisional else board
    page = paging.page(request, listed, lambda ratings: [_standing(row) for row in board.rows(ratings)])
    return Standings(items=page.items, next=page.next, rebuilding=ledger.is_rebuilding())


@router.get("/{game}/me", response=Standing)
def read_my_place(request: PlayerRequest, game: str, season: str = "") -> Standing:
    """Your row, on the bots' board if yours is a bot account."""
    board = Leaderboard(game, season, reader=request.auth, bots=request.auth.is_bot_account)
    if rating := board.rating_of(request.auth):
        return _standing(board.rows([rating])[0])
    raise NotFound("You have no rated match on this leaderboard.", code="not_rated")
