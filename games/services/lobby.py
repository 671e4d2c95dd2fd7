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
from games.bots import BOTS
from games.models import Invitation, Match, Seat, Status
from games.models.match import new_code
from games.services import progress
from games.services.lock import Locked, lock
from games.terms import DAY, Terms

MAX_SALT = 64


@transaction.atomic
def create(
    *,
    host: User,
    terms: Terms,
    salt: str = "",
    rivals: Sequence[str] = (),
    bots: Sequence[str] = (),
    match_id: UUID | None = None,
) -> Match:
    """`bots` are levels. A room that they fill and start is never open, so the limit on those spares it.

    A caller that chooses the `match_id` can be sure that asking twice does not open two rooms.
    """
    match = new_room(host=host, terms=terms, salt=salt, match_id=match_id)
    for name in rivals:
        invite(match_id=match.id, host=host, name=name)
    for level in bots:
        match = add_bot(match_id=match.id, host=host, level=level)
    if match.status == Status.OPEN:
        limits.OPEN_ROOMS.allow(Match.objects.filter(host=host, status=Status.OPEN).count() - 1)
    return match


def new_room(*, host: User, terms: Terms, salt: str = "", match_id: UUID | None = None) -> Match:
    """A room with its host seated, for a caller that starts it or checks the limit on open rooms."""
    limits.NEW_ROOMS.spend(host.pk)
    match = Match(id=match_id or uuid4(), host=host)
    terms.apply_to(match)
    while Match.objects.filter(code=match.code).exists():
        match.code = new_code()
    match.save(force_insert=True)
    return join(match_id=match.id, user=host, salt=salt)


def play_a_bot(*, user: User, game: str, level: str = "recruit", salt: str = "") -> Match:
    """The clock is long, so that nobody is hurried while they learn."""
    terms = Terms(game=game, turn_seconds=3 * DAY, private=True, auto_start=True)
    return create(host=user, terms=terms, salt=salt, bots=[level])


def join(*, match_id: UUID, user: User, salt: str = "") -> Match:
    """Joining again is harmless, and counts as being ready."""
    if len(salt) > MAX_SALT or not (salt.isascii() and salt.isprintable()):
        raise Illegal(f"A salt is at most {MAX_SALT} printable ASCII characters.")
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
                raise NotAllowed("The host removed you from this room.")
            was_invited, _ = match.invitations.filter(user=user).delete()
            if not was_invited and match.host and match.host.has_blocked(user):
                raise NotAllowed("The host is not playing with you.")
            _require_space(locked)
            locked.add_seat(user=user, salt=salt)
        _start_if_full(locked)
    return match


def leave(*, match_id: UUID, user: User) -> None:
    with lock(match_id) as locked:
        _require_open(locked.match)
        step_out(locked, user)


def step_out(locked: Locked, user: User) -> None:
    """Give up a seat or an invitation. A host hands the room to the next person, if there is one."""
    if _withdraw(locked, user.pk):
        locked.announce("declined", locked.match.host_id, subject=str(user.pk))
        return
    seat = locked.seat_of(user)
    heir = next((other.user for other in locked.seats if other.user and other != seat), None)
    if heir is None:
        close(locked, by=user)
        return
    locked.remove_seat(seat)
    if locked.match.host_id == user.pk:
        locked.match.host = heir
        for invitation in locked.match.invitations.select_related("user"):
            if not may_invite(heir, invitation.user):
                _withdraw(locked, invitation.user_id)


def withdraw_between(*, user: User, others: Collection[int]) -> None:
    """Take back the invitations to each other's rooms."""
    between = Q(user=user, match__host__in=others) | Q(user__in=others, match__host=user)
    for invitation in Invitation.objects.filter(between).order_by("match_id"):
        with lock(invitation.match_id) as locked:
            _withdraw(locked, invitation.user_id)


def invite(*, match_id: UUID, host: User, name: str) -> None:
    """Challenge a player by name: they get a notice, and a seat is held for them."""
    limits.INVITATIONS.spend(host.pk)
    with _as_host(match_id, host) as locked:
        guest = User.objects.named(name)
        if guest is None or not guest.is_active:
            raise NotFound(f"No player is called {quote(name.strip())}.")
        if locked.find_seat(guest) or locked.match.invitations.filter(user=guest).exists():
            raise NotNow(f"{guest} already has a seat here.")
        if guest.has_blocked(host):
            raise NotAllowed(f"{guest} is not taking invitations from you.")
        _require_space(locked)
        locked.match.removed.remove(guest)
        _invite(locked, guest)


def change_terms(*, match_id: UUID, host: User, terms: Terms) -> None:
    """Guests who might not want the new terms get an invitation in place of their seat."""
    with _as_host(match_id, host) as locked:
        agreed = Terms.of(locked.match)
        terms.apply_to(locked.match)
        if terms.seats < (taken := _taken(locked)):
            raise Illegal(f"{taken} seats are taken. Remove someone before going down to {terms.seats}.")
        for seat in list(locked.seats) if Terms.of(locked.match).ask_more_than(agreed) else ():
            if seat.user and seat.user != host:
                locked.remove_seat(seat)
                if may_invite(host, seat.user):
                    _invite(locked, seat.user)
                else:
                    locked.announce("removed", seat.user_id)
        for invitation in locked.match.invitations.all():
            live.hint(invitation.user_id)
        locked.changed()
        _start_if_full(locked)


def add_bot(*, match_id: UUID, host: User, level: str) -> Match:
    with _as_host(match_id, host) as locked:
        require_level(locked.match.game, level)
        _require_space(locked)
        locked.add_seat(bot=level)
        _start_if_full(locked)
    return locked.match


def require_level(game: str, level: str) -> None:
    if level not in BOTS[game]:
        raise Illegal(f"The level must be one of: {', '.join(BOTS[game])}.")


def remove(*, match_id: UUID, host: User, seat_id: int) -> None:
    with _as_host(match_id, host) as locked:
        seat = next((seat for seat in locked.seats if seat.pk == seat_id), None)
        if seat is None:
            raise NotFound("That player has already left.")
        if seat.user == host:
            raise Illegal("You cannot remove yourself. Leave or cancel the room instead.")
        if seat.user:
            locked.match.removed.add(seat.user)
            locked.announce("removed", seat.user_id)
        locked.remove_seat(seat)


def withdraw_invitation(*, match_id: UUID, host: User, user_id: int) -> None:
    with _as_host(match_id, host) as locked:
        if not _withdraw(locked, user_id):
            return
        locked.announce("removed", user_id)
        # Otherwise the old match's page would go on offering them the seat, as to someone who declined.
        if Match.objects.filter(rematch=match_id).exists():
            locked.match.removed.add(user_id)


def cancel(*, match_id: UUID, host: User) -> None:
    with _as_host(match_id, host) as locked:
        close(locked, by=host)


def close(locked: Locked, why: str = "", *, by: User | None = None) -> None:
    """Everyone in the room is told, but for the player who closed it. A void tells its players itself."""
    match = locked.match
    match.status, match.ended_at, match.ending = Status.CANCELLED, locked.now, why
    for invitation in match.invitations.all():
        _withdraw(locked, invitation.user_id)
        locked.announce("room_closed", invitation.user_id)
    for seat in locked.seats if why != "voided" else ():
        if seat.user != by:
            locked.announce("room_closed", seat.user_id)
    locked.changed()


def start(*, match_id: UUID, host: User) -> None:
    """The host need not wait for every seat to fill."""
    with _as_host(match_id, host) as locked:
        if len(locked.seats) < (fewest := locked.match.rules.seat_counts[0]):
            raise NotNow(f"A match needs at least {fewest} players. Invite someone or add a bot.")
        if absent := [seat.name for seat in _absent(locked) if seat.user != host]:
            raise NotNow(f"A live match needs everyone here. Waiting for {', '.join(absent)} to be ready.")
        progress.begin(locked)


def may_invite(host: User, guest: User) -> bool:
    """For invitations that the site sends or keeps on a host's behalf."""
    return guest != host and guest.is_active and not (guest.has_blocked(host) or host.has_blocked(guest))


@contextmanager
def _as_host(match_id: UUID, user: User) -> Iterator[Locked]:
    with lock(match_id) as locked:
        if locked.match.host_id != user.pk:
            raise NotAllowed("Only the host can do that.")
        _require_open(locked.match)
        yield locked


def _require_open(match: Match) -> None:
    if match.status != Status.OPEN:
        reasons = {
            Status.RUNNING: "This match has already started.",
            Status.CANCELLED: "This room was closed.",
        }
        raise NotNow(reasons.get(Status(match.status), "This match is over."))


def _require_space(locked: Locked) -> None:
    if _taken(locked) >= (seats := locked.match.seat_count):
        held = " or held for invited players" if len(locked.seats) < seats else ""
        raise NotNow(f"This room is full: all {seats} seats are taken{held}.")


def _taken(locked: Locked) -> int:
    return len(locked.seats) + locked.match.invitations.count()


def _absent(locked: Locked) -> list[Seat]:
    return [seat for seat in locked.seats if locked.match.is_live and not seat.is_ready(locked.now)]


def _start_if_full(locked: Locked) -> None:
    """Nobody presses Start here, so a live match waits for its host to be present too."""
    if locked.match.auto_start and len(locked.seats) == locked.match.seat_count and not _absent(locked):
        progress.begin(locked)


def _invite(locked: Locked, user: User) -> None:
    Invitation.objects.create(match=locked.match, user=user)
    locked.announce("invitation", user.pk)
    locked.changed()


def _withdraw(locked: Locked, user_id: int) -> bool:
    deleted, _ = locked.match.invitations.filter(user_id=user_id).delete()
    if deleted:
        live.hint(user_id)
        locked.changed()
    return bool(deleted)
