"""Lists of matches."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Invitation, Match, Seat, Status
from games.reading import members
from games.reading.seen import read_many
from games.reading.values import DamagedMatch, SeenMatch, SeenMatches

NEVER = datetime.max.replace(tzinfo=UTC)
RECENT = 10
RESULTS = 4
LISTED = 50
# A room that never started, or a match that was voided.
CLOSED = Q(status=Status.CANCELLED) & (Q(started_at=None) | Q(ending="voided"))
# The seats that have something to decide. Nobody can move in a damaged match.
HAS_TO_DECIDE = Q(deadline_at__isnull=False, match__is_damaged=False)


@dataclass(frozen=True, slots=True)
class MyMatches:
    your_move: list[SeenMatch]
    invitations: list[SeenMatch]
    waiting: list[SeenMatch]
    rooms: list[SeenMatch]
    ended: list[SeenMatch]
    damaged: list[DamagedMatch]

    def __bool__(self) -> bool:
        return any((self.your_move, self.invitations, self.waiting, self.rooms, self.ended, self.damaged))


def my_matches(user: User) -> MyMatches:
    mine = Match.objects.filter(pk__in=_ids_of_own(user))
    # A match whose status is damaged counts as unfinished, so that it shows.
    unfinished = mine.exclude(CLOSED | Q(status__in=[Status.FINISHED, Status.ABANDONED]))
    columns = ("id", "created_at")
    found = unfinished.values_list(*columns).union(_with_a_lost_seat(user).values_list(*columns))
    current = read_many((match_id for match_id, _ in found.order_by("-created_at")), user)
    running = sorted((match for match in current if match.status == Status.RUNNING), key=_next_deadline)
    invitations = _read(Match.objects.filter(invitations__user=user).order_by("-created_at"), user)
    over = mine.filter(status__in=[Status.FINISHED, Status.ABANDONED]).order_by("-ended_at")
    ended = _read(over[:RECENT], user)
    return MyMatches(
        your_move=[match for match in running if match.decision],
        invitations=list(invitations),
        waiting=[match for match in running if not match.decision],
        rooms=[match for match in current if match.status == Status.OPEN],
        ended=list(ended),
        damaged=[*current.damaged, *invitations.damaged, *ended.damaged],
    )


def all_of(user: User) -> SeenMatches:
    own = [match_id for (match_id,) in _ids_of_own(user)]
    return read_many([*own, *_with_a_lost_seat(user).values_list("id", flat=True)], user)


def nights_hosted_by(host: User) -> QuerySet[Match]:
    return Match.objects.filter(host=host, night_seats__isnull=False)


def _ids_of_own(user: User) -> QuerySet[Seat, Any]:
    """The matches in which the player has a seat, and the games nights that they host."""
    seated = user.seats.order_by().values_list("match")
    return seated.union(nights_hosted_by(user).values_list("pk"), all=True)


def _with_a_lost_seat(host: User) -> QuerySet[Match]:
    """Except at a games night a host always has a seat, so a match that has none for its host is damaged."""
    return Match.objects.filter(host=host, night_seats=None).exclude(CLOSED).exclude(seats__user=host)


def decisions_due(user: User) -> QuerySet[Seat]:
    """The player's seats that have something to decide, most urgent first."""
    return user.seats.filter(HAS_TO_DECIDE).order_by("deadline_at", "pk")


def open_rooms(reader: User | None) -> list[SeenMatch]:
    return _read(_free_rooms(reader).filter(private=False).order_by("-created_at")[:LISTED], reader)


def has_finished_one(user: User, game: str) -> bool:
    return Seat.objects.filter(user=user, match__game=game, match__status=Status.FINISHED).exists()


def has_seat_for(match_id: UUID, user: User) -> bool:
    """Whether a room holds a seat for the player, or has a free one that they may take."""
    free = _free_rooms(user).filter(pk=match_id).exclude(removed=user).exclude(host__blocked=user)
    may_take = Q(members_only=False) | members.in_a_private_club_of(user)
    return user.invitations.filter(match=match_id).exists() or free.filter(may_take).exists()


def being_played(reader: User | None) -> list[SeenMatch]:
    return _read(
        Match.objects.filter(status=Status.RUNNING, private=False).order_by("-created_at")[:RECENT], reader
    )


def of_club(club_id: UUID, reader: User | None) -> dict[str, list[SeenMatch]]:
    """A club's rooms with a free seat, its running matches and its latest results."""
    shown = Q(_open_to(reader), club_id=club_id)
    matches = Match.objects.filter(shown)
    return {
        "rooms": _read(_free_rooms(reader).filter(shown).order_by("-created_at")[:LISTED], reader),
        "running": _read(matches.filter(status=Status.RUNNING).order_by("-created_at")[:RECENT], reader),
        "finished": _read(matches.filter(status=Status.FINISHED).order_by("-ended_at")[:RESULTS], reader),
    }


def visible_ids(reader: User | None, *, status: Status | None, only_own: bool) -> QuerySet[Match, UUID]:
    own = Q(pk__in=_ids_of_own(reader)) if reader else Q(pk__in=[])
    matches = Match.objects.filter(own if only_own else own | _open_to(reader))
    if status:
        matches = matches.filter(status=status)
    return matches.order_by("-created_at", "id").values_list("id", flat=True)


def finished_ids(
    reader: User | None,
    *,
    game: str = "",
    player: User | None = None,
    result: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[Match, UUID]:
    """Those open to the reader, and their own, newest first. Won and lost are from the side of `player`."""
    matches = Match.objects.filter(status=Status.FINISHED)
    own = Exists(Seat.objects.filter(match=OuterRef("pk"), user=reader)) if reader else Q(pk__in=[])
    was_decided = Exists(Seat.objects.filter(match=OuterRef("pk"), place__gt=1))
    hosted = Q(host=reader) if reader else Q(pk__in=[])
    conditions: list[Any] = [_open_to(reader) | own | hosted]
    conditions += [Q(game=game)] if game else []
    # One call to filter(), so that these speak of the same seat.
    conditions += [Q(seats__user=player)] if player else []
    results: dict[str, list[Any]] = {
        "": [],
        "won": [Q(seats__place=1), was_decided],
        "lost": [Q(seats__place__gt=1)],
        "drawn": [~was_decided],
        "played_out": [~Q(ending__in=("resignation", "forfeit"))],
    }
    conditions += results.get(result, [Q(ending=result)])
    zone = timezone.get_current_timezone()
    conditions += [Q(ended_at__gte=datetime.combine(since, time.min, zone))] if since else []
    conditions += [Q(ended_at__lte=datetime.combine(until, time.max, zone))] if until else []
    return matches.filter(*conditions).order_by("-ended_at").values_list("id", flat=True)


def invited(match: SeenMatch) -> list[User]:
    return [
        invitation.user for invitation in Invitation.objects.filter(match=match.id).select_related("user")
    ]


def _open_to(reader: User | None) -> Q:
    """The matches that need no code: public ones, and those of the reader's private clubs."""
    return Q(private=False) | members.in_a_private_club_of(reader)


def _free_rooms(reader: User | None) -> QuerySet[Match]:
    """Those with a seat that is neither taken nor held."""
    rooms = Match.objects.filter(status=Status.OPEN).alias(
        taken=Count("seats", distinct=True) + Count("invitations", distinct=True)
    )
    if reader:
        rooms = rooms.exclude(host__in=reader.blocked.all())
    return rooms.filter(taken__lt=F("seat_count"))


def _read(matches: QuerySet[Match], reader: User | None) -> SeenMatches:
    return read_many(matches.values_list("id", flat=True), reader)


def _next_deadline(match: SeenMatch) -> datetime:
    seats = [match.you] if match.decision and match.you else match.seats
    return min((seat.deadline_at for seat in seats if seat.deadline_at), default=NEVER)
