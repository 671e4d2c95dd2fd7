"""The routes under /api/v1/me."""

from ninja import Router

from accounts.api_auth import PlayerRequest
from games.api.schemas import Me
from games.services import bot_accounts

router = Router(tags=["me"])


@router.get("", response=Me)
def read_me(request: PlayerRequest) -> Me:
    """Whose token this is."""
    return Me(name=request.auth.username, kind=request.auth.kind)


@router.post("/bot", response=Me)
def mark_as_bot(request: PlayerRequest) -> Me:
    """Mark your account as a bot, for good. It leaves the people's leaderboards."""
    bot_accounts.mark(user=request.auth)
    return read_me(request)
