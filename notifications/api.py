"""The routes under /api/v1/notifications."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.api_auth import PlayerRequest
from core.api import Body, Page, Paging
from notifications import telling
from notifications.models import Notice
from notifications.transports import inbox

router = Router(tags=["notifications"])


class NoticeOut(BaseModel):
    id: int
    kind: str
    match: UUID | None
    round: int
    text: str
    url: str
    deadline_at: datetime | None
    created_at: datetime
    read: bool


class Read(Body):
    up_to: Annotated[int, Field(ge=0, le=2**53)]


class Unread(BaseModel):
    unread: int


@router.get("", response=Page[NoticeOut])
def list_notifications(
    request: PlayerRequest, paging: Query[Paging], unread: bool = False
) -> Page[NoticeOut]:
    """Newest first. A notice that you have acted on counts as read."""
    user = request.auth

    def present(notices: list[Notice]) -> list[NoticeOut]:
        fresh = set(inbox.unread(user).filter(pk__in=[n.pk for n in notices]).values_list("pk", flat=True))
        return [
            NoticeOut(
                id=notice.pk,
                kind=notice.kind,
                match=notice.match_id,
                round=notice.round,
                text=f"{told.about}: {told.text}",
                url=request.build_absolute_uri(told.path),
                deadline_at=told.deadline_at,
                created_at=notice.created_at,
                read=notice.pk not in fresh,
            )
            for notice, told in zip(notices, telling.tell(notices, user), strict=True)
        ]

    return paging.page(request, inbox.unread(user) if unread else inbox.notices(user), present)


@router.post("/read", response=Unread)
def mark_read(request: PlayerRequest, body: Read) -> Unread:
    """Mark every notice up to this id as read."""
    inbox.mark_read(user=request.auth, up_to=body.up_to)
    return Unread(unread=inbox.unread(request.auth).count())
