"""The routes for friends, rivals and challenges."""

from uuid import UUID

from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts.api_auth import PlayerRequest
from accounts.finding import player_called
from core.api import Body, Page, Paging
from games.api.schemas import MatchOut
from games.reading import seen
from people import challenges, circles, friendships
from people.circles import Person

router = Router(tags=["people"])


class Named(Body):
    name: str


class NewChallenge(Named):
    game: str = Field("", description="By default, the game of your latest match.")
    salt: str = ""


class Visibility(Body):
    shown: bool


class FriendshipOut(BaseModel):
    name: str
    status: str = Field(examples=["friend", "incoming", "outgoing", "none"])


class PersonOut(FriendshipOut):
    kind: str
    online: bool
    match: UUID | None

    @classmethod
    def of(cls, person: Person, status: str) -> "PersonOut":
        return cls(
            name=person.name, status=status, kind=person.kind, online=person.is_online, match=person.match_id
        )


@router.get("/friends", response=Page[PersonOut])
def list_friends(request: PlayerRequest, paging: Query[Paging]) -> Page[PersonOut]:
    """Requests to you, then your friends with those online first, then your own requests."""
    circle = circles.circle_of(request.auth)
    by_status = {"incoming": circle.incoming, "friend": circle.friends, "outgoing": circle.outgoing}
    listed = [PersonOut.of(person, status) for status, people in by_status.items() for person in people]
    return paging.page(request, listed, list)


@router.post("/friends", response=FriendshipOut)
def add_friend(request: PlayerRequest, body: Named) -> FriendshipOut:
    """Ask a player to be your friend, or accept their request."""
    other = player_called(body.name)
    friendships.ask(user=request.auth, other=other)
    return FriendshipOut(name=other.username, status=circles.standing_with(request.auth, other))


@router.delete("/friends/{name}", response=FriendshipOut)
def drop_friend(request: PlayerRequest, name: str) -> FriendshipOut:
    """Decline a request, withdraw your own, or remove a friend."""
    other = player_called(name)
    for end in (friendships.decline, friendships.withdraw, friendships.remove):
        end(user=request.auth, other=other)
    return FriendshipOut(name=other.username, status="none")


@router.get("/rivals", response=Page[PersonOut])
def list_rivals(request: PlayerRequest, paging: Query[Paging]) -> Page[PersonOut]:
    """Players whom you met lately and who are not in your list of friends, latest first."""
    rivals = circles.recent_rivals(request.auth, circles.circle_of(request.auth))
    return paging.page(request, [PersonOut.of(person, "none") for person in rivals], list)


@router.put("/presence", response=Visibility)
def show_online(request: PlayerRequest, body: Visibility) -> Visibility:
    """Choose whether friends see that you are online, and what you are playing."""
    friendships.show_online(user=request.auth, is_shown=body.shown)
    return body


@router.post("/challenges", response=MatchOut)
def challenge(request: PlayerRequest, body: NewChallenge) -> MatchOut:
    """Open a room for two with a seat held for this player, unless one of you already waits for the other."""
    rival = player_called(body.name)
    room = challenges.challenge(user=request.auth, rival=rival, game=body.game, salt=body.salt)
    return MatchOut.of(seen.read(room.id, request.auth))
