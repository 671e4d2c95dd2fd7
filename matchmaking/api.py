"""The routes under /api/v1/queue."""

from datetime import datetime
from uuid import UUID

from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.api_auth import PlayerRequest
from core.api import Body, Page, Paging
from games.rules import GAMES
from matchmaking import tickets, waiting
from matchmaking.models import Ticket
from matchmaking.pools import PACES, Pool

router = Router(tags=["queue"])


class TicketIn(Body):
    game: str = Field(examples=list(GAMES))
    pace: str = Field(examples=list(PACES))
    seats: int = 2
    rated: bool = True
    accept_unrated: bool = False


class TicketOut(BaseModel):
    id: UUID
    match: UUID | None
    status: str = Field(examples=Ticket.Status.values)
    game: str
    pace: str
    seats: int
    rated: bool
    accept_unrated: bool
    created_at: datetime
    ready_at: datetime

    @classmethod
    def of(cls, ticket: Ticket) -> "TicketOut":
        return cls(
            id=ticket.pk,
            match=ticket.match_id,
            status=ticket.status,
            **ticket.pool._asdict(),
            rated=ticket.rated,
            accept_unrated=ticket.accepts_unrated,
            created_at=ticket.created_at,
            ready_at=ticket.ready_at,
        )


@router.post("", response=TicketOut)
def join_queue(request: PlayerRequest, body: TicketIn) -> TicketOut:
    """Ask for a match. `match` is null until one is found. Asking again gives the same ticket."""
    pool = Pool(body.game, body.pace, body.seats)
    ticket = tickets.join(user=request.auth, pool=pool, rated=body.rated, accepts_unrated=body.accept_unrated)
    return TicketOut.of(ticket)


@router.get("", response=Page[TicketOut])
def list_tickets(request: PlayerRequest, paging: Query[Paging]) -> Page[TicketOut]:
    """Your waiting tickets, oldest first. Asking keeps the live ones in the queue."""
    tickets.stay(user=request.auth)
    own = waiting.tickets().filter(user=request.auth).order_by("created_at", "pk")
    return paging.page(request, own, lambda found: [TicketOut.of(ticket) for ticket in found])


@router.get("/{uuid:ticket_id}", response=TicketOut)
def read_ticket(request: PlayerRequest, ticket_id: UUID) -> TicketOut:
    """One of your tickets, with what became of it. Asking keeps your live ones in the queue."""
    tickets.stay(user=request.auth)
    return TicketOut.of(tickets.own(user=request.auth, ticket_id=ticket_id))


@router.delete("/{uuid:ticket_id}", response=TicketOut)
def cancel_ticket(request: PlayerRequest, ticket_id: UUID) -> TicketOut:
    """Leave the queue. If the ticket has already become a match, the answer is 409."""
    return TicketOut.of(tickets.cancel(user=request.auth, ticket_id=ticket_id))
