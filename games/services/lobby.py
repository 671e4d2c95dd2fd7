"""Opening a room, filling it and starting its match."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction

from accounts.models import User
from core import limits, live
from core.refusals import Illegal, NotAllowed, NotNow
from core.sentences import plural_sentence
from games.models import Match, Seat, Source, Status
from games.models.match import InClub, club_columns, new_seeds, unused_code
from games.reading import members, records
from games.refusals import player_banned
from games.services import guest_rules, invitations, leaving, practice, room_checks, starter
from games.services.lock import Locked, lock
from games.terms import Terms

# These were released under this module's name.
MAX_SALT = starter.MAX_SALT
require_level = starter.require_level
play_a_bot = practice.play_a_bot
invite = invitations.invite
may_invite = invitations.may_invite
withdraw_between = invitations.withdraw_between
withdraw_invitation = invitations.withdraw_invitation
cancel = leaving.cancel
close = leaving.close
leave = leaving.leave
remove = leaving.remove
step_out = leaving.step_out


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
    club: InClub | None = None,
) -> Match:
    """`bots` are levels. A room that they fill and start at once does not count as an open room.

    A caller that chooses the `match_id` can be sure that asking twice does not open two rooms.
    The host of a games night takes no seat. The caller has checked that the host is in the `club`.
    """
    guest_rules.require_may_enter(host, rated=terms.rated)
    terms = _within(club, terms)
    if rivals and source != Source.REMATCH:
        guest_rules.require_may_challenge(host)
    if games_night:
        limits.NEW_ROOMS.spend(host.pk)
        match = new_night_room(host=host, terms=terms, match_id=match_id, source=source, club=club)
    else:
        match = new_room(host=host, terms=terms, salt=salt, match_id=match_id, source=source, club=club)
    for name in rivals:
        invitations.invite_by_name(match_id=match.id, host=host, name=name)
    for level in bots:
        match = add_bot(match_id=match.id, host=host, level=level)
    if match.status == Status.OPEN:
        limits.OPEN_ROOMS.allow(Match.objects.filter(host=host, status=Status.OPEN).count() - 1)
    return match


def new_room(
    *,
    host: User,
    terms: Terms,
    salt: str = "",
    match_id: UUID | None = None,
    source: Source = Source.ROOM,
    club: InClub | None = None,
) -> Match:
    """A room with its host seated. The caller checks the limit on open rooms."""
    limits.NEW_ROOMS.spend(host.pk)
    match = Match.objects.create(
        id=match_id or uuid4(),
        code=unused_code(),
        host=host,
        source=source,
        **terms.to_store() | club_columns(club),
        **new_seeds(),
    )
    return join(match_id=match.id, user=host, salt=salt)


def new_night_room(
    *,
    host: User,
    terms: Terms,
    match_id: UUID | None = None,
    source: Source = Source.ROOM,
    club: InClub | None = None,
) -> Match:
    """An empty room for a games night. The caller checks the limits."""
    columns = (
        terms.to_store() | club_columns(club) | {"host": host, "source": source, "night_seats": terms.seats}
    )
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
        room_checks.require_open(match)
        if seat:
            seat.ready_at = locked.now
            locked.changed()
        else:
            _hold_active(user)
            if match.removed.contains(user):
                raise NotAllowed("The host removed you from this room.", code="removed_from_room")
            if not members.lets_in(match.club, user):
                raise NotAllowed("This room is only for the members of its club.", code="members_only")
            guest_rules.require_may_enter(user, rated=match.rated)
            was_invited, _ = match.invitations.filter(user=user).delete()
            if not was_invited and match.host and match.host.has_blocked(user):
                raise NotAllowed("The host is not playing with you.", code="blocked")
            room_checks.require_space(locked)
            if not (was_invited or is_playing_again or match.host_id == user.pk):
                records.require_within_limits(Terms.of(match), user)
            record = records.record_of(match.game, user)
            locked.add_seat(user=user, salt=salt, rating=record.rating, reliability=record.reliability)
        _start_if_full(locked)
    return match


def change_terms(*, match_id: UUID, host: User, terms: Terms) -> None:
    """Players who might not want the new terms get an invitation in place of their seat."""
    with room_checks.as_host(match_id, host) as locked:
        agreed = Terms.of(locked.match)
        _within(locked.match.club, terms).apply_to(locked.match)
        guest_rules.require_none_if_rated(locked, host)
        if locked.match.is_games_night:
            locked.match.night_seats = terms.seats
        if terms.seats < (taken := room_checks.seats_taken_or_held(locked)):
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
            invitations.ask_the_others_again(locked, host)
        if terms.game != agreed.game:
            starter.note_records(locked)
        for invitation in locked.match.invitations.all():
            live.hint(invitation.user_id)
        locked.changed()
        _start_if_full(locked)


def add_bot(*, match_id: UUID, host: User, level: str) -> Match:
    with room_checks.as_host(match_id, host) as locked:
        starter.require_level(locked.match.game, level)
        room_checks.require_space(locked)
        locked.add_seat(bot=level)
        _start_if_full(locked)
    return locked.match


def start(*, match_id: UUID, host: User) -> None:
    """The host, or the player who leads a games night's rematch, need not wait for every seat to fill."""
    with lock(match_id) as locked:
        if not _leads_the_rematch(locked, host):
            room_checks.require_host(locked.match, host)
        room_checks.require_open(locked.match)
        if not _has_a_person(locked):
            raise NotNow("A match needs at least one person. Wait for someone to join.", code="only_bots")
        if absent := [seat.name for seat in _absent(locked) if seat.user != host]:
            raise NotNow(
                "A live match needs everyone here. Waiting for %(names)s to be ready.",
                code="players_not_ready",
                names=", ".join(absent),
            )
        starter.start_seated(locked)


def _hold_active(user: User) -> None:
    """With the player's lock, a ban or a deletion either finds the new seat or comes first and refuses it."""
    if not User.objects.locking().filter(pk=user.pk, is_active=True).values_list("pk"):
        raise player_banned(user.username)


def _within(club: InClub | None, terms: Terms) -> Terms:
    """A private club's room is private, whatever its host asks for."""
    return terms.model_copy(update={"private": True}) if club and club.members_only else terms


def _leads_the_rematch(locked: Locked, user: User) -> bool:
    """The first person seated in a games night's rematch may start it, as the host may not be at hand."""
    first_person = next((seat.user for seat in locked.seats if seat.user), None)
    return locked.match.is_games_night and locked.match.source == Source.REMATCH and user == first_person


def _has_a_person(locked: Locked) -> bool:
    return any(seat.user_id for seat in locked.seats)


def _absent(locked: Locked) -> list[Seat]:
    return [seat for seat in locked.seats if locked.match.is_live and not seat.is_ready(locked.now)]


def _start_if_full(locked: Locked) -> None:
    """Nobody presses Start here, so a live match waits for its host to be present too."""
    is_full = len(locked.seats) == locked.match.seat_count and _has_a_person(locked)
    if locked.match.auto_start and is_full and not _absent(locked):
        starter.start_seated(locked)
