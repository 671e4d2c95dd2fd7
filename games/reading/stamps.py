"""When the live regions of a match's page, and the lists of matches, have changed. See `core.regions`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from core.compiled import compiled
from core.regions import Stamp, Watch, digest
from games.models import ChatMessage, Invitation, Match, Note, Seat, Status
from games.models.seat import READY_FOR
from games.reading import lists


class MatchStamp(NamedTuple):
    version: int
    is_damaged: bool
    rematch_version: int | None
    # Readiness runs out with no change to the match.
    seats_ready: int
    others_due: int
    # So does a change of name, or the deletion of an account after the end.
    names: str
    # This comes last, because a page that has saved a draft replaces it without being drawn again.
    draft: str


def match_stamps(watches: Sequence[Watch]) -> Iterator[MatchStamp]:
    tables: defaultdict[str, list[Any]] = defaultdict(list)
    for seat in _seats_of_matches({UUID(watch.key) for watch in watches}):
        tables[str(seat.match_id)].append(seat)
    due: defaultdict[int | None, set[str]] = defaultdict(set)
    for user_id, match_id in matches_due(viewers(watches)):
        due[user_id].add(str(match_id))
    # The room of a games night begins with no seats, and a damaged match may have lost them.
    seatless = {UUID(watch.key) for watch in watches if not tables[watch.key]}
    versions = dict(Match.objects.filter(pk__in=seatless).values_list("id", "version")) if seatless else {}
    for watch in watches:
        if not (seats := tables[watch.key]):
            yield MatchStamp(versions.get(UUID(watch.key), 0), True, None, 0, 0, "", "")
            continue
        own = next((seat for seat in seats if watch.user_id and seat.user_id == watch.user_id), None)
        may_play_again = own or seats[0].match__night_seats
        yield MatchStamp(
            version=seats[0].match__version,
            is_damaged=seats[0].match__is_damaged,
            rematch_version=seats[0].match__rematch__version if may_play_again else None,
            seats_ready=_count_ready(seats, timezone.now()),
            others_due=len(due[watch.user_id] - {watch.key}) if own else 0,
            names=digest(sorted(seat.user__username or "" for seat in seats)),
            draft=digest(own.draft) if own else "",
        )


def talk_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """Only the players have a chat, and nobody else may learn even that something was said."""
    match_ids, user_ids = {UUID(watch.key) for watch in watches}, viewers(watches)
    chats: defaultdict[tuple[str, int | None], list[Any]] = defaultdict(list)
    for match_id, user_id, *by_one_author in _chats(match_ids, user_ids):
        chats[str(match_id), user_id].append(by_one_author)
    notes = {
        (str(match_id), user_id): revision for match_id, user_id, revision in _notes(match_ids, user_ids)
    }
    for watch in watches:
        seat = (watch.key, watch.user_id)
        yield digest(sorted(chats[seat])), notes.get(seat, 0)


def own_matches_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    """It covers the matches that a player is in, hosts or is invited to, until they end."""
    user_ids, versions = viewers(watches), defaultdict(list)
    for user_id, *match in (*_unfinished_matches(user_ids), *_invitations(user_ids)):
        versions[user_id].append(match)
    return ((digest(sorted(versions[watch.user_id])),) for watch in watches)


def public_matches_stamps(watches: Sequence[Watch]) -> list[Stamp]:
    """A move in a listed match is left out, or a busy site would redraw the list all the time."""
    public = Match.objects.filter(private=False).order_by("-created_at")
    rooms = public.filter(status=Status.OPEN).values_list("id", "version")[: 2 * lists.LISTED]
    running = public.filter(status=Status.RUNNING).values_list("id")[: lists.RECENT]
    return [(digest([*rooms, *running]),)] * len(watches)


def viewers(watches: Sequence[Watch]) -> set[int]:
    return {watch.user_id for watch in watches if watch.user_id}


def _count_ready(seats: Sequence[Any], now: datetime) -> int:
    is_a_room = seats[0].match__status == Status.OPEN
    return sum(now - seat.ready_at <= READY_FOR for seat in seats) if is_a_room else 0


@compiled
def _seats_of_matches(match_ids: set[UUID]) -> QuerySet[Seat, Any]:
    columns = ("version", "status", "is_damaged", "night_seats", "rematch__version")
    of_match = [f"match__{column}" for column in columns]
    seats = Seat.objects.filter(match__in=match_ids).order_by()
    return seats.values_list(
        "match_id", "user_id", "user__username", "draft", "ready_at", *of_match, named=True
    )


@compiled
def matches_due(user_ids: set[int]) -> QuerySet[Seat, Any]:
    """A player's id and a match's id, for each match in which one of these players has to decide."""
    return Seat.objects.filter(lists.HAS_TO_DECIDE, user__in=user_ids).order_by().values_list("user", "match")


@compiled
def _chats(match_ids: set[UUID], user_ids: set[int]) -> QuerySet[ChatMessage, Any]:
    readable = ChatMessage.objects.filter(match__in=match_ids, match__seats__user__in=user_ids)
    # The seats are numbered at the start, which gives the crests in the chat their colours.
    by_reader = readable.values_list(
        "match", "match__seats__user", "author__username", "match__seats__number"
    )
    return by_reader.annotate(Count("id"), Max("id"))


@compiled
def _notes(match_ids: set[UUID], user_ids: set[int]) -> QuerySet[Note, Any]:
    return Note.objects.filter(match__in=match_ids, user__in=user_ids).values_list(
        "match", "user", "revision"
    )


@compiled
def _unfinished_matches(user_ids: set[int]) -> QuerySet[Seat, Any]:
    """Those in which the players have a seat, and the games nights that they host."""
    seats = Seat.objects.filter(user__in=user_ids, match__status__in=[Status.OPEN, Status.RUNNING])
    nights = Match.objects.filter(host__in=user_ids, night_seats__isnull=False, ended_at=None)
    seated = seats.order_by().values_list("user", "match", "match__version")
    return seated.union(nights.order_by().values_list("host", "id", "version"), all=True)


@compiled
def _invitations(user_ids: set[int]) -> QuerySet[Invitation, Any]:
    return Invitation.objects.filter(user__in=user_ids).values_list("user", "match", "match__version")
