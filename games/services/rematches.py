"""Playing again: the first to ask opens a room with a seat held for each of the others, who then join it.

At a games night that room belongs to the night's host, whoever asks.
"""

from uuid import UUID

from accounts.models import User
from core import limits
from core.refusals import NotNow
from games.bots import BOTS
from games.models import Match, Source, Status
from games.models.match import InClub
from games.reading import lists, members, series
from games.services import invitations, lobby
from games.services.lock import Locked, lock
from games.terms import Terms


def ask(*, match_id: UUID, user: User, salt: str = "") -> Match:
    """Accept the offer that stands for this player, or else make one. A series is played again whole."""
    match_id = series.game_of(match_id).id
    with lock(match_id) as old:
        is_only_hosting = _is_only_hosting(old, user)
        if not is_only_hosting:
            old.seat_of(user)
        if old.match.status not in (Status.FINISHED, Status.ABANDONED):
            raise NotNow("A rematch comes after the match is over.", code="match_not_over")
        if old.match.next_game_at or old.match.next_game_id:
            raise NotNow("A rematch comes after the series is over.", code="match_not_over")
        room = old.match.rematch
        if is_only_hosting:
            is_standing = room is not None and not room.has_ended and room.host_id == user.pk
            return room if room and is_standing else _go_on_with_the_night(old, user, asker=user)
        if room is None and (host := _host_who_plays_on(old, user)):
            room = _go_on_with_the_night(old, host, asker=user)
            return lobby.join(match_id=room.id, user=user, salt=salt, is_playing_again=True)
        if room is None or not _has_a_place(room, user):
            return _offer(old, user, salt)
    # The old match's lock is released first, because deleting an account locks the two in the other order.
    with lock(room.id) as offer:
        if not offer.find_seat(user) and Terms.of(offer.match).ask_more_than(Terms.of(old.match)):
            raise NotNow(
                "The rematch has other settings now. See them in room %(room)s, and join there.",
                code="rematch_changed",
                room=room.code,
            )
        return lobby.join(match_id=room.id, user=user, salt=salt, is_playing_again=True)


def _has_a_place(room: Match, user: User) -> bool:
    is_seated = not room.has_ended and room.seats.filter(user=user).exists()
    return is_seated or lists.has_seat_for(room.id, user)


def _is_only_hosting(old: Locked, user: User) -> bool:
    return old.match.is_games_night and old.match.host_id == user.pk and not old.find_seat(user)


def _host_who_plays_on(old: Locked, asker: User) -> User | None:
    """The host in whose name this player may open the next room, if the games night is still going."""
    match = old.match
    assert match.ended_at
    is_recent = old.now - match.ended_at < match.room_life
    if not (match.is_games_night and match.host and match.host.is_active and is_recent):
        return None
    if not (members.lets_in(match.club, match.host) and members.lets_in(match.club, asker)):
        return None
    return match.host if asker == match.host or invitations.may_invite(match.host, asker) else None


def _go_on_with_the_night(old: Locked, host: User, *, asker: User) -> Match:
    """Open the night's next room, with as many seats as its first, so that latecomers can join.

    The invitations count against no limit, which a full table would reach within an evening.
    """
    limits.NEW_ROOMS.spend(asker.pk)
    if asker == host:
        limits.OPEN_ROOMS.allow(Match.objects.filter(host=host, status=Status.OPEN).count())
    terms = Terms.of(old.match).for_a_rematch(old.match.night_seats)
    club = _club_for(old, host)
    room = lobby.new_night_room(host=host, terms=terms, source=Source.REMATCH, club=club)
    room.removed.set(old.match.removed.all())
    with lock(room.id) as new:
        for level in _bots_of(old):
            new.add_seat(bot=level)
        for seat in old.seats:
            is_another_player = seat.user != asker
            if seat.user and is_another_player and (seat.user == host or _may_invite(host, seat.user, club)):
                invitations.hold_seat(new, seat.user)
    old.match.rematch = new.match
    old.changed()
    return new.match


def _club_for(old: Locked, host: User) -> InClub | None:
    """A rematch stays in the club if its host is a member."""
    club = old.match.club
    return club if club and members.is_member(club, host) else None


def _may_invite(host: User, rival: User, club: InClub | None) -> bool:
    return invitations.may_invite(host, rival) and members.lets_in(club, rival)


def _bots_of(old: Locked) -> list[str]:
    return [seat.bot if seat.bot in BOTS[old.match.game] else "recruit" for seat in old.seats if seat.bot]


def _offer(old: Locked, host: User, salt: str) -> Match:
    terms = Terms.of(old.match).for_a_rematch()
    club = _club_for(old, host)
    rivals = [seat.name for seat in old.seats if seat.user and _may_invite(host, seat.user, club)]
    bots = _bots_of(old)
    room = lobby.create(
        host=host, terms=terms, salt=salt, rivals=rivals, bots=bots, source=Source.REMATCH, club=club
    )
    # While an earlier offer has invitations open, the old match keeps pointing to it for those players.
    if not (old.match.rematch and old.match.rematch.invitations.exists()):
        old.match.rematch = room
        old.changed()
    return room
