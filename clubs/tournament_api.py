"""The routes under /api/v1/tournaments."""

from dataclasses import asdict
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from ninja import Query, Router
from ninja.errors import AuthenticationError

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from accounts.models import User
from clubs import finding, spreadsheet
from clubs.models import Tournament
from clubs.reading import access, log, seen
from clubs.refusals import no_such_entrant
from clubs.tournament_schemas import (
    Admission,
    Announcement,
    Correction,
    Delay,
    InvitedOut,
    LogEntryOut,
    NameList,
    NewTournament,
    NextRun,
    Removal,
    TableOut,
    TournamentOut,
    TournamentSummary,
    WithReason,
)
from clubs.tournaments import creating, delays, entries, holding, invitations, organising
from core.api import Page, Paging
from core.refusals import Illegal, NotAllowed
from games.api.schemas import MatchPage
from games.models import Status
from games.reading import lists
from games.reading.seen import read_many

router = Router(tags=["tournaments"])

NO_REASON = WithReason()
USUAL_START = NextRun()
CSV_ANSWER = {
    "responses": {200: {"description": "OK", "content": {"text/csv": {"schema": {"type": "string"}}}}}
}


@router.post("", response=TournamentOut)
def create_tournament(request: PlayerRequest, body: NewTournament) -> TournamentOut:
    """You become its organiser, and are not entered in it."""
    club_id = body.club or body.match.club
    if body.match.club not in (None, club_id):
        raise Illegal("A tournament’s matches cannot be in another club than its own.", code="malformed")
    club = finding.by_id(club_id, request.auth) if club_id else None
    return _answer(request, creating.create(organiser=request.auth, settings=body.settings, club=club).pk)


@router.get("", response=Page[TournamentSummary], **PUBLIC)
def list_tournaments(
    request: ReaderRequest,
    paging: Query[Paging],
    status: Tournament.Status | None = None,
    club: UUID | None = None,
    mine: bool = False,
) -> Page[TournamentSummary]:
    """Newest first. With `mine`, those that you entered, created or are invited to."""
    user = reader(request)
    rows = access.visible_to(user).select_related("organiser").order_by("-created_at", "pk")
    if mine:
        if user is None:
            raise AuthenticationError
        entered = Q(pk__in=user.tournament_entries.values("tournament"))
        invited = Q(pk__in=user.tournament_invitations.values("tournament"))
        rows = rows.filter(entered | invited | Q(organiser=user))
    if status:
        rows = rows.filter(status=status)
    if club:
        rows = rows.filter(club=club)
    return paging.page(request, rows, lambda found: [TournamentSummary.of_row(row) for row in found])


@router.get("/{uuid:tournament_id}", response=TournamentOut, **PUBLIC)
def read_tournament(request: ReaderRequest, tournament_id: UUID) -> TournamentOut:
    return TournamentOut.of(seen.read(tournament_id, reader(request)))


@router.get("/{uuid:tournament_id}/matches", response=MatchPage, **PUBLIC)
def list_tournament_matches(
    request: ReaderRequest,
    tournament_id: UUID,
    paging: Query[Paging],
    status: Status | None = None,
    mine: bool = False,
) -> MatchPage:
    """Those that you may see, newest first, with every game of a series."""
    user = reader(request)
    if mine and not user:
        raise AuthenticationError
    access.find(tournament_id, user)
    ids = lists.visible_ids(user, status=status, only_own=mine).filter(tournament_id=tournament_id)
    page: Page[UUID] = paging.page(request, ids, list)
    return MatchPage.of(read_many(page.items, user), page.next)


@router.get("/{uuid:tournament_id}/tables", response=Page[TableOut], **PUBLIC)
def list_tables(
    request: ReaderRequest, tournament_id: UUID, paging: Query[Paging], stage: int | None = None
) -> Page[TableOut]:
    """The pairings and their results, by stage and number. A bye is a table of one."""
    tables = [
        table for table in seen.read(tournament_id, reader(request)).tables if stage in (None, table.stage)
    ]
    return paging.page(request, tables, lambda found: [TableOut.of(table) for table in found])


@router.get("/{uuid:tournament_id}/log", response=Page[LogEntryOut], **PUBLIC)
def read_tournament_log(
    request: ReaderRequest, tournament_id: UUID, paging: Query[Paging]
) -> Page[LogEntryOut]:
    """What has happened, with each act of an organiser, oldest first. It is for entrants and organisers."""
    tournament = seen.read(tournament_id, reader(request))
    if not log.may_read(tournament):
        raise NotAllowed("Only entrants and organisers can read the log.", code="entrants_only")
    oldest_first = log.entries(tournament).reverse()
    return paging.page(request, oldest_first, lambda found: [LogEntryOut.of(entry) for entry in found])


@router.get(
    "/{uuid:tournament_id}/standings.csv",
    auth=PUBLIC["auth"],
    openapi_extra=PUBLIC["openapi_extra"] | CSV_ANSWER,
)
def download_standings(request: ReaderRequest, tournament_id: UUID) -> HttpResponse:
    """The standings, for a spreadsheet."""
    return spreadsheet.standings_file(seen.read(tournament_id, reader(request)))


# An entrant's acts


@router.post("/{uuid:tournament_id}/join", response=TournamentOut)
def join_tournament(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    """Enter, enter late or come back. Joining again checks you in."""
    entries.join(tournament_id=tournament_id, user=request.auth)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/check-in", response=TournamentOut)
def check_in(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    """Say that you are there for the next stage of a live tournament."""
    entries.check_in(tournament_id=tournament_id, user=request.auth)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/withdraw", response=TournamentOut)
def withdraw_from_tournament(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    """A match that has begun still counts. This also declines an invitation."""
    entries.withdraw(tournament_id=tournament_id, user=request.auth)
    return _answer(request, tournament_id)


# An organiser's acts


@router.post("/{uuid:tournament_id}/start", response=TournamentOut)
def start_tournament(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    """Start ahead of the set time. A live tournament first waits a little for anyone not checked in."""
    organising.start(tournament_id=tournament_id, user=request.auth)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/invitations", response=InvitedOut)
def invite_to_tournament(request: PlayerRequest, tournament_id: UUID, body: NameList) -> InvitedOut:
    """One bad name does not hold up the others."""
    return InvitedOut(
        **asdict(invitations.invite(tournament_id=tournament_id, user=request.auth, names=body.names))
    )


@router.post("/{uuid:tournament_id}/admit", response=TournamentOut)
def admit_player(request: PlayerRequest, tournament_id: UUID, body: Admission) -> TournamentOut:
    """Let a player join after late entry has closed, or after an organiser withdrew them."""
    invitations.admit(tournament_id=tournament_id, user=request.auth, name=body.name)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/remove", response=TournamentOut)
def remove_entrant(request: PlayerRequest, tournament_id: UUID, body: Removal) -> TournamentOut:
    """Withdraw an entrant, who can come back only if they are admitted."""
    tournament, player = access.find(tournament_id, request.auth), User.objects.named(body.name)
    holding.require_organiser(tournament, request.auth)
    entrant = tournament.entrants.filter(user=player).first() if player else None
    if entrant is None:
        raise no_such_entrant()
    organising.withdraw(
        tournament_id=tournament_id, user=request.auth, number=entrant.number, reason=body.reason
    )
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/extend", response=TournamentOut)
def extend_stage(request: PlayerRequest, tournament_id: UUID, body: Delay) -> TournamentOut:
    """Move the end of the stage and its running deadlines. Between stages, put off the next."""
    delays.extend(tournament_id=tournament_id, user=request.auth, by=body.length)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/pause", response=TournamentOut)
def pause_stage(request: PlayerRequest, tournament_id: UUID, body: Delay) -> TournamentOut:
    """Stop the stage and all its clocks for this long."""
    delays.pause(tournament_id=tournament_id, user=request.auth, length=body.length)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/resume", response=TournamentOut)
def resume_stage(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    delays.resume(tournament_id=tournament_id, user=request.auth)
    return _answer(request, tournament_id)


@router.put("/{uuid:tournament_id}/tables/{int:table_id}", response=TournamentOut)
def correct_result(
    request: PlayerRequest, tournament_id: UUID, table_id: int, body: Correction
) -> TournamentOut:
    """It changes the standings, but no match, no rating and no stage that has begun."""
    organising.correct(
        tournament_id=tournament_id,
        user=request.auth,
        table_id=table_id,
        places=body.places,
        reason=body.reason,
    )
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/announce", response=TournamentOut)
def announce(request: PlayerRequest, tournament_id: UUID, body: Announcement) -> TournamentOut:
    organising.announce(tournament_id=tournament_id, user=request.auth, text=body.text)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/cancel", response=TournamentOut)
def cancel_tournament(
    request: PlayerRequest, tournament_id: UUID, body: WithReason = NO_REASON
) -> TournamentOut:
    """Running matches play on outside the tournament."""
    organising.cancel(tournament_id=tournament_id, user=request.auth, reason=body.reason)
    return _answer(request, tournament_id)


@router.post("/{uuid:tournament_id}/again", response=TournamentOut)
def run_again(request: PlayerRequest, tournament_id: UUID, body: NextRun = USUAL_START) -> TournamentOut:
    """The answer is a new tournament with the same settings, and the same one if you ask twice."""
    new = creating.run_again(
        tournament_id=tournament_id, user=request.auth, name=body.name, starts_at=body.starts_at
    )
    return _answer(request, new.pk)


def _answer(request: PlayerRequest, tournament_id: UUID) -> TournamentOut:
    return TournamentOut.of(seen.read(tournament_id, request.auth))
