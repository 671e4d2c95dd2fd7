"""The routes under /api/v1/leaderboards."""

from ninja import Query, Router
from pydantic import Field

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from core.api import Page, Paging
from core.refusals import NotFound
from leaderboards import ledger
from leaderboards.rankings import Leaderboard, Standing

router = Router(tags=["leaderboards"])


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
) -> Standings:
    """Best first. `season` is like 2027-Q1, or current. `provisional` adds the players who are not ranked.

    `matches` and `movement` leave out private matches, except in your own row.
    """
    board = Leaderboard(game, season, search, reader(request))
    page = paging.page(request, board.everyone() if provisional else board, board.standings)
    return Standings(items=page.items, next=page.next, rebuilding=ledger.is_rebuilding())


@router.get("/{game}/me", response=Standing)
def read_my_place(request: PlayerRequest, game: str, season: str = "") -> Standing:
    board = Leaderboard(game, season, reader=request.auth)
    if standings := board.standings(board.rating_of(request.auth)):
        return standings[0]
    raise NotFound("You have no rated match on this leaderboard.")
