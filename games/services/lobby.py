"""Rooms: everything that happens before a match starts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from core import limits, live
from core.json_text import quote
from core.refusals import Illegal, NotAllowed, NotFound, NotNow
from core.sentences import plural_sentence
from games.models import Invitation, Match, Seat, Source, Status
from games.models.match import new_seeds, unused_code
from games.reading import records
from games.services import guest_rules, heartbeats, practice, starter
from games.services.lock import Locked, lock
from games.terms import Terms

# These were released under this module's name.
MAX_SALT = starter.MAX_SALT
play_a_bot = practice.play_a_bot
require_level = starter.require_level


@transaction.atomic
def create(
    *,
    host: User,
    terms: Terms,
    salt: str = "",
    rivals: Sequence[str] = (),
    bots: Sequence[str] = (),
    match_id: UUID | None = None,
    source: Source = Source.ROOM,
    games_night: bool = False,
) -> Match:
    """`bots` are levels. A room that they fill and start at once does not count as an open room.

    A caller that chooses the `match_id` can be sure that asking twice does not open two rooms.
    The host of a games night takes no seat.
    """
    guest_rules.require_may_enter(host, rated=terms.rated)
    if rivals and source != Source.REMATCH:
        guest_rules.require_may_challenge(host)
    if games_night:
        limits.NEW_ROOMS.spend(host.pk)
        match = new_night_room(host=host, terms=terms, match_id=match_id, source=source)
    else:
        match = new_room(host=host, terms=terms, salt=salt, match_id=match_id, source=source)
    for name in rivals:
        _invite(match_id=match.id, host=host, name=name)
    for level in bots:
        match = add_bot(match_id=match.id, host=host, level=level)
    if match.status == Status.OPEN:
        limits.OPEN_ROOMS.allow(Match.objects.filter(host=host, status=Status.OPEN).count() - 1)
    return match


def new_room(
    *, host: User, terms: Terms, salt: str = "", match_id: UUID | None = None, source: Source = Source.ROOM
) -> Match:
    """A room with its host seated. The caller checks the limit on open rooms."""
    limits.NEW_ROOMS.spend(host.pk)
    match = Match.objects.create(
        id=match_id or uuid4(),
        code=unused_code(),
        host=host,
        source=source,
        **terms.to_store(),
        **new_seeds(),
    )
    return join(match_id=match.id, user=host, salt=salt)


def new_night_room(
    *, host: User, terms: Terms, match_id: UUID | None = None, source: Source = Source.ROOM
) -> Match:
    """An empty room for a games night. The caller checks the limits."""
    columns = terms.to_store() | {"host": host, "source": source, "night_seats": terms.seats}
    match = Match.objects.create(id=match_id or uuid4(), code=unused_code(), **columns, **new_seeds())
    with lock(match.id) as locked:
        locked.changed()  # This sets the room's expiry, and tells the lists of rooms.
    return locked.match


def join(*, match_id: UUID, user: User, salt: str = "", is_playing_again: bool = False) -> Match:
    """Joining again is harmless, and counts as being ready.

    The room's limits do not apply to its host, to an invited player, or to one who is playing again.
    """
    starter.require_salt(salt)
    with lock(match_id) as locked:
        match = locked.match
        seat = locked.find_seat(user)
        if seat and match.status != Status.OPEN:
            return match
        _require_open(match)
        if seat:
            seat.ready_at = locked.now
            locked.changed()
        else:
            if match.removed.contains(user):
                raise NotAllowed("The host removed you from this room.", code="removed_from_room")
            guest_rules.require_may_enter(user, rated=match.rated)
            was_invited, _ = match.invitations.filter(user=user).delete()
            if not was_invited and match.host and match.host.has_blocked(user):
                raise NotAllowed("The host is not playing with you.", code="blocked")
            _require_space(locked)
            if not (was_invited or is_playing_again or match.host_id == user.pk):
                records.require_within_limits(Terms.of(match), user)
            record = records.record_of(match.game, user)
            locked.add_seat(user=user, salt=salt, rating=record.rating, reliability=record.reliability)
        _start_if_full(locked)
    return match


def leave(*, match_id: UUID, user: User) -> None:
    with lock(match_id) as locked:
        _require_open(locked.match)
        if _hosts_the_night(locked.match, user):
            # The host gives up only a seat, so a second tap cannot cost them the room.
            _withdraw(locked, user.pk)
            if seat := locked.find_seat(user):
                locked.remove_seat(seat)
        else:
            step_out(locked, user)


def step_out(locked: Locked, user: User) -> None:
    """Give up a seat or an invitation. A host hands the room to the next person, if there is one."""
    match = locked.match
    was_invited = _withdraw(locked, user.pk)
    if was_invited and match.host_id != user.pk:
        locked.announce("declined", match.host_id, subject=str(user.pk))
        return
    seat = locked.find_seat(user) if _hosts_the_night(match, user) else locked.seat_of(user)
    next_person = next((other.user for other in locked.seats if other.user and other != seat), None)
    has_another_host = match.is_games_night and match.host_id != user.pk
    if next_person is None and not has_another_host:
        close(locked, by=user)
        return
    if seat:
        locked.remove_seat(seat)
    if next_person and match.host_id == user.pk:
        _hand_over(locked, next_person)


def _hand_over(locked: Locked, next_host: User) -> None:
    locked.match.host = next_host
    locked.changed()
    for invitation in locked.match.invitations.select_related("user"):
        if not may_invite(next_host, invitation.user):
            _withdraw(locked, invitation.user_id)


def withdraw_between(*, user: User, others: Collection[int]) -> None:
    """Take back every invitation from this user to one of the others, and from one of them to this user."""
    between = Q(user=user, match__host__in=others) | Q(user__in=others, match__host=user)
    for invitation in Invitation.objects.filter(between).order_by("match_id"):
        with lock(invitation.match_id) as locked:
            _withdraw(locked, invitation.user_id)


def invite(*, match_id: UUID, host: User, name: str) -> None:
    """Challenge a player by name: they get a notice, and a seat is held for them."""
    guest_rules.require_may_challenge(host)
    _invite(match_id=match_id, host=host, name=name)


def _invite(*, match_id: UUID, host: User, name: str) -> None:
    limits.INVITATIONS.spend(host.pk)
    with _as_host(match_id, host) as locked:
        guest = User.objects.named(name)
        if guest is None or not guest.is_active:
            raise NotFound("No player is called %(name)s.", code="unknown_player", name=quote(name.strip()))
        if locked.find_seat(guest) or locked.match.invitations.filter(user=guest).exists():
            raise NotNow("%(name)s already has a seat here.", code="already_seated", name=guest.username)
        if guest == host:
            raise Illegal("You cannot invite yourself. Take a seat instead.", code="cannot_invite_host")
        if guest.has_blocked(host):
            raise NotAllowed(
                "%(name)s is not taking invitations from you.", code="blocked", name=guest.username
            )
        guest_rules.require_may_be_invited(guest, rated=locked.match.rated)
        _require_space(locked)
        locked.match.removed.remove(guest)
        hold_seat(locked, guest)


def change_terms(*, match_id: UUID, host: User, terms: Terms) -> None:
    """Players who might not want the new terms get an invitation in place of their seat."""
    with _as_host(match_id, host) as locked:
        agreed = Terms.of(locked.match)
        terms.apply_to(locked.match)
        guest_rules.require_none_if_rated(locked, host)
        if locked.match.is_games_night:
            locked.match.night_seats = terms.seats
        if terms.seats < (taken := _seats_taken_or_held(locked)):
            raise Illegal(
                plural_sentence(
                    "%(count)s seat is taken. Remove someone before going down to %(seats)s.",
                    "%(count)s seats are taken. Remove someone before going down to %(seats)s.",
                    count=taken,
                    seats=terms.seats,
                ),
                code="seats_taken",
            )
        if Terms.of(locked.match).ask_more_than(agreed):
            _ask_the_others_again(locked, host)
        if terms.game != agreed.game:
            starter.note_ratings(locked)
        for invitation in locked.match.invitations.all():
            live.hint(invitation.user_id)
        locked.changed()
        _start_if_full(locked)


def add_bot(*, match_id: UUID, host: User, level: str) -> Match:
    with _as_host(match_id, host) as locked:
        starter.require_level(locked.match.game, level)
        _require_space(locked)
        locked.add_seat(bot=level)
        _start_if_full(locked)
    return locked.match


def remove(*, match_id: UUID, host: User, seat_id: int) -> None:
    with _as_host(match_id, host) as locked:
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None:
            raise NotFound("That player has already left.", code="no_such_seat")
        if seat.user == host:
            raise Illegal(
                "You cannot remove yourself. Leave or cancel the room instead.", code="cannot_remove_host"
            )
        if seat.user:
            locked.match.removed.add(seat.user)
            locked.announce("removed", seat.user_id)
        locked.remove_seat(seat)


def withdraw_invitation(*, match_id: UUID, host: User, user_id: int) -> None:
    with _as_host(match_id, host) as locked:
        if not _withdraw(locked, user_id):
            return
        locked.announce("removed", user_id)
        # A player who has only declined a rematch is still offered the seat on the old match's page.
        # Marking this player as removed ends that offer.
        if Match.objects.filter(rematch=match_id).exists():
            locked.match.removed.add(user_id)


def cancel(*, match_id: UUID, host: User) -> None:
    with _as_host(match_id, host) as locked:
        close(locked, by=host)


def close(locked: Locked, why: str = "", *, by: User | None = None) -> None:
    """Everyone in the room is told, except the player who closed it. `operator.void` tells its players."""
    match = locked.match
    match.status, match.ended_at, match.ending = Status.CANCELLED, locked.now, why
    for invitation in match.invitations.all():
        _withdraw(locked, invitation.user_id)
        locked.announce("room_closed", invitation.user_id)
    for seat in locked.seats:
        if seat.user != by and why != "voided":
            locked.announce("room_closed", seat.user_id)
    if why == "expired" and match.is_games_night and match.host and not locked.find_seat(match.host):
        locked.announce("room_closed", match.host_id)
    locked.changed()


def expire(room: Locked) -> None:
    """Close a room whose time has run out. If that happened during an outage, its time starts again."""
    due_at = room.match.due_at
    assert due_at
    if any(outage.start < due_at for outage in heartbeats.outages_since(due_at)):
        room.changed()
    else:
        close(room, "expired")


def start(*, match_id: UUID, host: User) -> None:
    """The host, or the player who leads a games night's rematch, need not wait for every seat to fill."""
    with lock(match_id) as locked:
        if not _leads_the_rematch(locked, host):
            _require_host(locked.match, host)
        _require_open(locked.match)
        if not _has_a_person(locked):
            raise NotNow("A match needs at least one person. Wait for someone to join.", code="only_bots")
        if absent := [seat.name for seat in _absent(locked) if seat.user != host]:
            raise NotNow(
                "A live match needs everyone here. Waiting for %(names)s to be ready.",
                code="players_not_ready",
                names=", ".join(absent),
            )
        starter.start_seated(locked)


def may_invite(host: User, guest: User) -> bool:
    """Whether the site may send or keep an invitation to this guest on the host's behalf."""
    return guest != host and guest.is_active and not (guest.has_blocked(host) or host.has_blocked(guest))


@contextmanager
def _as_host(match_id: UUID, user: User) -> Iterator[Locked]:
    with lock(match_id) as locked:
        _require_host(locked.match, user)
        _require_open(locked.match)
        yield locked


def _require_host(match: Match, user: User) -> None:
    if match.host_id != user.pk:
        raise NotAllowed("Only the host can do that.", code="not_host")


def _hosts_the_night(match: Match, user: User) -> bool:
    return match.is_games_night and match.host_id == user.pk


def _leads_the_rematch(locked: Locked, user: User) -> bool:
    """The first person seated in a games night's rematch may start it, as the host may not be at hand."""
    first_person = next((seat.user for seat in locked.seats if seat.user), None)
    return locked.match.is_games_night and locked.match.source == Source.REMATCH and user == first_person


def _has_a_person(locked: Locked) -> bool:
    return any(seat.user_id for seat in locked.seats)


def _require_open(match: Match) -> None:
    if match.status == Status.RUNNING:
        raise NotNow("This match has already started.", code="match_started")
    if match.status == Status.CANCELLED:
        raise NotNow("This room was closed.", code="room_closed")
    if match.status != Status.OPEN:
        raise NotNow("This match is over.", code="match_over")


def _require_space(locked: Locked) -> None:
    seats = locked.match.seat_count
    if len(locked.seats) >= seats:
        raise NotNow(
            plural_sentence(
                "This room is full: its %(count)s seat is taken.",
                "This room is full: all %(count)s seats are taken.",
                count=seats,
            ),
            code="room_full",
        )
    if _seats_taken_or_held(locked) >= seats:
        raise NotNow(
            plural_sentence(
                "This room is full: its %(count)s seat is taken or held for an invited player.",
                "This room is full: all %(count)s seats are taken or held for invited players.",
                count=seats,
            ),
            code="room_full",
        )


def _seats_taken_or_held(locked: Locked) -> int:
    return len(locked.seats) + locked.match.invitations.count()


def _ask_the_others_again(locked: Locked, host: User) -> None:
    """Each other player's seat becomes an invitation, unless a block stands between them and the host."""
    for seat in list(locked.seats):
        if seat.user and seat.user != host:
            locked.remove_seat(seat)
            if may_invite(host, seat.user):
                hold_seat(locked, seat.user)
            else:
                locked.announce("removed", seat.user_id)


def _absent(locked: Locked) -> list[Seat]:
    return [seat for seat in locked.seats if locked.match.is_live and not seat.is_ready(locked.now)]


def _start_if_full(locked: Locked) -> None:
    """Nobody presses Start here, so a live match waits for its host to be present too."""
    is_full = len(locked.seats) == locked.match.seat_count and _has_a_person(locked)
    if locked.match.auto_start and is_full and not _absent(locked):
        starter.start_seated(locked)


def hold_seat(locked: Locked, user: User) -> None:
    """Send an invitation. The caller checks that there is space, and that no block forbids it."""
    Invitation.objects.create(match=locked.match, user=user)
    locked.announce("invitation", user.pk)
    locked.changed()


def _withdraw(locked: Locked, user_id: int) -> bool:
    deleted, _ = locked.match.invitations.filter(user_id=user_id).delete()
    if deleted:
        live.hint(user_id)
        locked.changed()
    return bool(deleted)
