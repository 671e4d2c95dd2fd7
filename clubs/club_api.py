"""The routes under /api/v1/clubs."""

from uuid import UUID

from ninja import Query, Router
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from accounts.models import User
from clubs import finding, leaderboard, membership, organising
from clubs.models import Club, Membership
from core.api import Body, Page, Paging
from games.api.schemas import MatchPage
from games.models import Status
from games.reading import lists, seen
from games.rules import rules_for

router = Router(tags=["clubs"])


class NewClub(Body):
    name: str
    private: bool = False
    description: str = ""
    language: str = Field("", description="That of the channel's posts. It is yours if left out.")


class ClubCode(Body):
    code: str = Field(description="The code or the whole link, in any case.")


class MemberName(Body):
    name: str


class ChannelAddress(Body):
    url: str = Field(description="A Discord or Slack webhook. An empty text removes it.")


class ChannelLanguage(Body):
    language: str = Field(examples=["fr"])


class ClubOut(BaseModel):
    id: UUID
    name: str
    code: str | None = Field(description="Only members are given it.")
    description: str
    private: bool
    closed: bool
    language: str = Field(description="That of the channel's posts.")
    role: str | None = Field(examples=["organiser", "member"])
    has_webhook: bool | None = Field(description="Only organisers are told.")

    @classmethod
    def of_each(cls, clubs: list[Club], user: User | None) -> list["ClubOut"]:
        organises = dict(user.memberships.values_list("club", "is_organiser")) if user else {}
        return [
            cls(
                id=club.pk,
                name=club.name,
                code=club.code if club.pk in organises else None,
                description=club.description,
                private=club.is_private,
                closed=club.closed_at is not None,
                language=club.language_of_posts,
                role=_role(organises[club.pk]) if club.pk in organises else None,
                has_webhook=bool(club.webhook_url) if organises.get(club.pk) else None,
            )
            for club in clubs
        ]


class MemberOut(BaseModel):
    name: str
    kind: str
    role: str

    @classmethod
    def of(cls, member: Membership) -> "MemberOut":
        return cls(name=member.user.username, kind=member.user.kind, role=_role(member.is_organiser))


class ClubRowOut(BaseModel):
    name: str
    place: int | None
    won: int
    played: int
    rating: int | None

    @classmethod
    def of(cls, row: leaderboard.Row) -> "ClubRowOut":
        return cls(name=row.user.username, place=row.place, won=row.won, played=row.played, rating=row.rating)


@router.post("", response=ClubOut)
def create_club(request: PlayerRequest, body: NewClub) -> ClubOut:
    """Start a club, with you as its organiser."""
    club = organising.create(
        user=request.auth,
        name=body.name,
        is_private=body.private,
        description=body.description,
        language=body.language,
    )
    return _answer(request, club)


@router.get("", response=Page[ClubOut], **PUBLIC)
def list_clubs(request: ReaderRequest, paging: Query[Paging], mine: bool = False) -> Page[ClubOut]:
    """Listed clubs and your own, oldest first."""
    user = reader(request)
    if mine and not user:
        raise AuthenticationError
    clubs = Club.objects.filter(memberships__user=user) if mine else Club.objects.visible_to(user)
    still_open = clubs.filter(closed_at=None).order_by("created_at", "pk")
    return paging.page(request, still_open, lambda found: ClubOut.of_each(found, user))


@router.post("/join", response=ClubOut)
def join_club_by_code(request: PlayerRequest, body: ClubCode) -> ClubOut:
    """Joining again is harmless."""
    club = finding.by_code(body.code, guesser=request.auth.pk)
    membership.join(club=club, user=request.auth)
    return _answer(request, club)


@router.get("/{uuid:club_id}", response=ClubOut, **PUBLIC)
def read_club(request: ReaderRequest, club_id: UUID) -> ClubOut:
    return ClubOut.of_each([finding.by_id(club_id, reader(request))], reader(request))[0]


@router.post("/{uuid:club_id}/join", response=ClubOut)
def join_listed_club(request: PlayerRequest, club_id: UUID) -> ClubOut:
    """A listed club needs no code."""
    club = finding.by_id(club_id, request.auth)
    membership.join(club=club, user=request.auth)
    return _answer(request, club)


@router.post("/{uuid:club_id}/leave", response=ClubOut)
def leave_club(request: PlayerRequest, club_id: UUID) -> ClubOut:
    club = finding.by_id(club_id, request.auth)
    membership.leave(club=club, user=request.auth)
    return _answer(request, club)


@router.get("/{uuid:club_id}/members", response=Page[MemberOut], **PUBLIC)
def list_members(request: ReaderRequest, club_id: UUID, paging: Query[Paging]) -> Page[MemberOut]:
    """Organisers first, then by name."""
    members = finding.members(finding.by_id(club_id, reader(request)))
    return paging.page(request, members, lambda found: [MemberOut.of(member) for member in found])


@router.get("/{uuid:club_id}/leaderboard/{game}", response=Page[ClubRowOut], **PUBLIC)
def read_club_leaderboard(
    request: ReaderRequest, club_id: UUID, game: str, paging: Query[Paging]
) -> Page[ClubRowOut]:
    rows = leaderboard.rows(finding.by_id(club_id, reader(request)), rules_for(game).game)
    return paging.page(request, rows, lambda found: [ClubRowOut.of(row) for row in found])


@router.get("/{uuid:club_id}/matches", response=MatchPage, **PUBLIC)
def list_club_matches(
    request: ReaderRequest, club_id: UUID, paging: Query[Paging], status: Status | None = None
) -> MatchPage:
    """The club's rooms and matches, newest first."""
    user = reader(request)
    ids = lists.visible_ids(user, status=status, only_own=False).filter(
        club_id=finding.by_id(club_id, user).pk
    )
    page: Page[UUID] = paging.page(request, ids, list)
    return MatchPage.of(seen.read_many(page.items, user), page.next)


@router.delete("/{uuid:club_id}/members/{name}", response=ClubOut)
def remove_member(request: PlayerRequest, club_id: UUID, name: str) -> ClubOut:
    """They cannot join again until they are readmitted."""
    club = finding.by_id(club_id, request.auth)
    membership.remove(club=club, organiser=request.auth, name=name)
    return _answer(request, club)


@router.post("/{uuid:club_id}/readmit", response=ClubOut)
def readmit_player(request: PlayerRequest, club_id: UUID, body: MemberName) -> ClubOut:
    club = finding.by_id(club_id, request.auth)
    membership.readmit(club=club, organiser=request.auth, name=body.name)
    return _answer(request, club)


@router.post("/{uuid:club_id}/organisers", response=ClubOut)
def add_organiser(request: PlayerRequest, club_id: UUID, body: MemberName) -> ClubOut:
    club = finding.by_id(club_id, request.auth)
    membership.add_organiser(club=club, organiser=request.auth, name=body.name)
    return _answer(request, club)


@router.post("/{uuid:club_id}/hand-on", response=ClubOut)
def hand_club_on(request: PlayerRequest, club_id: UUID, body: MemberName) -> ClubOut:
    """This member becomes an organiser, and you stay as a member."""
    club = finding.by_id(club_id, request.auth)
    membership.hand_on(club=club, organiser=request.auth, name=body.name)
    return _answer(request, club)


@router.post("/{uuid:club_id}/code", response=ClubOut)
def change_club_code(request: PlayerRequest, club_id: UUID) -> ClubOut:
    """The old code and link stop working."""
    club = finding.by_id(club_id, request.auth)
    organising.change_code(club=club, organiser=request.auth)
    return _answer(request, club)


@router.put("/{uuid:club_id}/webhook", response=ClubOut)
def set_club_webhook(request: PlayerRequest, club_id: UUID, body: ChannelAddress) -> ClubOut:
    club = finding.by_id(club_id, request.auth)
    organising.set_webhook(club=club, organiser=request.auth, url=body.url)
    return _answer(request, club)


@router.put("/{uuid:club_id}/language", response=ClubOut)
def set_club_language(request: PlayerRequest, club_id: UUID, body: ChannelLanguage) -> ClubOut:
    """The language in which the club's channel is told things."""
    club = finding.by_id(club_id, request.auth)
    organising.set_language(club=club, organiser=request.auth, language=body.language)
    return _answer(request, club)


def _role(is_organiser: bool) -> str:
    return "organiser" if is_organiser else "member"


def _answer(request: PlayerRequest, club: Club) -> ClubOut:
    club.refresh_from_db()
    return ClubOut.of_each([club], request.auth)[0]
