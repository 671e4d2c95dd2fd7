"""Joining a tournament, checking in, withdrawing and coming back."""

from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from clubs import competition
from clubs.models import Entrant, LogEntry, Tournament, TournamentInvitation
from clubs.tournaments import changes, notices
from clubs.tournaments.holding import Held, as_player, hold
from core import limits, live
from core.refusals import NotAllowed, NotNow
from games.reading import records
from games.services import guest_rules

Leaving = Entrant.Leaving


def join(*, tournament_id: UUID, user: User) -> None:
    """Enter, enter late or come back. For someone who already takes part, this checks them in.

    A guest may enter an unrated tournament. A bot account may enter any, and its matches with people are
    unrated, as everywhere. A block between two entrants changes nothing, or it could be used to dodge.
    """
    with as_player(tournament_id, user) as held:
        held.require_unended()
        entrant = held.entrant_of(user)
        if entrant and entrant.is_in:
            _note_here(held, entrant)
            return
        invitation = held.tournament.invitations.filter(user=user).first()
        _require_welcome(held.tournament, user, entrant, invitation)
        if entrant and entrant.seed:
            _require_a_stage_to_come_back_to(held.tournament)
        else:
            _require_entry_open(held, is_admitted=bool(invitation and invitation.admits_late))
        limits.TOURNAMENT_ENTRIES.allow(_unended_entries(user).filter(left_because="").count())
        limits.ENTERING.spend(user.pk)
        _enter(held, user, entrant)
        if invitation:
            invitation.delete()
            live.hint(user.pk)


def check_in(*, tournament_id: UUID, user: User) -> None:
    with as_player(tournament_id, user) as held:
        held.require_unended()
        entrant = held.entrant_of(user)
        if not (entrant and entrant.is_in):
            raise _not_entered()
        _note_here(held, entrant)


def withdraw(*, tournament_id: UUID, user: User) -> None:
    """A match that has begun still counts. For someone who is only invited, this declines the invitation."""
    with as_player(tournament_id, user) as held:
        held.require_unended()
        entrant = held.entrant_of(user)
        if entrant and entrant.is_in:
            changes.withdraw(held, entrant, Leaving.OWN_WISH)
        elif held.tournament.invitations.filter(user=user).delete()[0]:
            held.changed()
            live.hint(user.pk)
        elif entrant is None:
            raise _not_entered()


def leave_all(*, user: User) -> None:
    """For an account that is about to be deleted, so that no stage seats it meanwhile. Hold no lock yet."""
    for tournament_id in list(_unended_entries(user).values_list("tournament", flat=True)):
        with hold(tournament_id) as held:
            if (entrant := held.entrant_of(user)) and entrant.is_in and not held.tournament.has_ended:
                changes.withdraw(held, entrant, Leaving.GONE)


def hand_over(*, guest: User, account: User) -> None:
    """The account takes the guest's place or invitation wherever it has none of its own. Hold no lock yet."""
    entered = guest.tournament_entries.values_list("tournament", flat=True)
    invited = guest.tournament_invitations.values_list("tournament", flat=True)
    for tournament_id in {*entered, *invited}:
        with hold(tournament_id) as held:
            if not held.entrant_of(account):
                _take_place(held, guest, account)
                _take_invitation(held.tournament, guest, account)
                held.tournament.log.filter(player=guest).update(player=account)
                held.wake()
    leave_all(user=guest)


def _take_place(held: Held, guest: User, account: User) -> None:
    """Before the start, an account that the organiser has blocked does not get in this way."""
    tournament, entrant = held.tournament, held.entrant_of(guest)
    is_blocked = tournament.organiser is not None and tournament.organiser.has_blocked(account)
    if entrant and (tournament.stage or not is_blocked):
        entrant.user = account
        entrant.save(update_fields=["user"])
        tournament.invitations.filter(user=account).delete()
        notices.about(guest, Tournament.objects.filter(pk=tournament.pk)).update(user=account)


def _take_invitation(tournament: Tournament, guest: User, account: User) -> None:
    invitation, club = tournament.invitations.filter(user=guest).first(), tournament.club
    if invitation is None or tournament.invitations.filter(user=account).exists():
        return
    hosts = [one for one in (tournament.organiser, invitation.sender) if one]
    is_blocked = any(one.has_blocked(account) or account.has_blocked(one) for one in hosts)
    if not is_blocked and (club is None or club.has_member(account)):
        invitation.user = account
        invitation.save(update_fields=["user"])


def _unended_entries(user: User) -> QuerySet[Entrant]:
    return user.tournament_entries.filter(tournament__ended_at=None)


def _not_entered() -> NotNow:
    return NotNow("You are not taking part in this tournament.", code="not_entered")


def _note_here(held: Held, entrant: Entrant) -> None:
    entrant.here_at = held.now
    entrant.save(update_fields=["here_at"])
    if held.tournament.check_in_opened_at:
        held.wake()


def _require_welcome(
    tournament: Tournament, user: User, entrant: Entrant | None, invitation: TournamentInvitation | None
) -> None:
    if tournament.club and not tournament.club.has_member(user):
        raise NotAllowed(
            "This tournament is for its club’s members. Join the club first.", code="members_only"
        )
    guest_rules.require_may_enter(user, rated=tournament.terms.rated)
    if invitation:
        return
    if entrant and entrant.left_because == Leaving.ORGANISER:
        raise NotAllowed(
            "An organiser withdrew you from this tournament, and only an organiser can let you back in.",
            code="withdrawn_by_organiser",
        )
    if entrant is None:
        if tournament.organiser and tournament.organiser.has_blocked(user):
            raise NotAllowed("You cannot enter this organiser’s tournaments.", code="blocked")
        records.require_within_limits(tournament.terms, user)


def _require_a_stage_to_come_back_to(tournament: Tournament) -> None:
    if tournament.stage >= tournament.stage_count:
        raise NotNow("The last stage has begun, so there is none to come back to.", code="entry_closed")


def require_late_entry_possible(tournament: Tournament) -> None:
    """Whether an organiser can still let a newcomer in."""
    if tournament.stage and tournament.format != Tournament.Format.SWISS:
        raise NotNow("Nobody can enter a round robin or a knockout once it has begun.", code="entry_closed")
    if tournament.stage and tournament.stage >= tournament.league_stages:
        raise NotNow("No stage is left for a newcomer to play in.", code="entry_closed")


def _require_entry_open(held: Held, *, is_admitted: bool) -> None:
    tournament, field = held.tournament, len(held.competition.entrants)
    require_late_entry_possible(tournament)
    is_early_enough = not tournament.stage or competition.late_entry_open(
        tournament.plan, field, tournament.stage
    )
    if not (is_early_enough or is_admitted):
        raise NotNow("Late entry closed half way. An organiser can still admit you.", code="entry_closed")
    if field >= tournament.most_players:
        raise NotNow("This tournament is full.", code="tournament_full")


def _enter(held: Held, user: User, entrant: Entrant | None) -> None:
    tournament = held.tournament
    if entrant is None:
        tournament.last_number = max([tournament.last_number, *held.entrants]) + 1
        entrant = Entrant(tournament=tournament, user=user, number=tournament.last_number, joined_at=held.now)
    if tournament.stage:
        held.log(LogEntry.Act.CAME_BACK if entrant.seed else LogEntry.Act.JOINED_LATE, player=user)
        entrant.seed = entrant.seed or len(held.competition.entrants) + 1
    entrant.left_because, entrant.here_at = "", held.now
    entrant.save()
    held.changed()
    if tournament.check_in_opened_at:
        held.wake()
