from uuid import UUID

from ninja import Router

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from coach import reviews
from coach.reviews import Progress
from core.refusals import NotFound
from games.reading import access, seen

router = Router(tags=["reviews"])


@router.post("/{uuid:match_id}/review", response=Progress)
def ask_for_review(request: PlayerRequest, match_id: UUID, code: str = "") -> Progress:
    """Have a finished match reviewed in the background."""
    access.require_access(match_id, request.auth, code)
    return reviews.ask(match=seen.read(match_id, request.auth), user=request.auth)


@router.get("/{uuid:match_id}/review", response=Progress, **PUBLIC)
def read_review(request: ReaderRequest, match_id: UUID, code: str = "") -> Progress:
    """The report is null until it is written."""
    access.require_access(match_id, reader(request), code)
    progress = reviews.progress(seen.read(match_id, reader(request)))
    if progress is None:
        raise NotFound("Nobody has asked for a review of this match.", code="no_review")
    return progress
