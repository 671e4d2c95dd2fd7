"""Setting a tournament up, or up again. Its creator is its organiser, and is not entered in it."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db import transaction

from accounts.models import User
from clubs import finding
from clubs.models import Club, LogEntry, Tournament
from clubs.tournaments import invitations, plans, posts
from clubs.tournaments.holding import as_organiser, hold
from clubs.tournaments.plans import Settings
from core import limits
from core.refusals import NotAllowed, NotNow


@transaction.atomic
def create(
    *, organiser: User, settings: Settings, club: Club | None = None, tournament_id: UUID | None = None
) -> Tournament:
    """Any member may run one in a club. A form that chooses the `tournament_id` can be sent twice."""
    if organiser.is_guest:
        raise NotAllowed("A guest cannot run a tournament. Sign up first.", code="guest_cannot_organise")
    if club and not club.has_member(organiser):
        if club.is_private:
            raise finding.no_such_club()
        raise NotAllowed("Only a club’s members can run a tournament in it.", code="members_only")
    # One request of an organiser goes at a time, so that a double tap and the limit both count rightly.
    User.objects.locking().filter(pk=organiser.pk).first()
    if tournament_id and (made := Tournament.objects.filter(pk=tournament_id).first()):
        if made.organiser_id != organiser.pk:
            raise NotNow("That form has been used already. Open it afresh.", code="form_used")
        return made
    return _store(organiser, settings, club, tournament_id)


def run_again(
    *, tournament_id: UUID, user: User, name: str = "", starts_at: datetime | None = None
) -> Tournament:
    """A new tournament with the same settings, to which those who stayed to the end are invited.

    Asking again gives the same one.
    """
    with as_organiser(tournament_id, user) as old:
        if old.tournament.successor:
            return old.tournament.successor
        if not old.tournament.has_ended:
            raise NotNow("A tournament can be run again once it is over.", code="tournament_not_over")
        settings = replace(Settings.of(old.tournament), name=name or old.tournament.name, starts_at=starts_at)
        old.tournament.successor = _store(user, settings, old.tournament.club, None)
        old.log(LogEntry.Act.RUN_AGAIN, actor=user)
        with hold(old.tournament.successor.pk) as new:
            invitations.invite_users(new, user, [one.user for one in old.taking_part if one.user])
    return new.tournament


def _store(organiser: User, settings: Settings, club: Club | None, tournament_id: UUID | None) -> Tournament:
    tournament = plans.draft(settings)
    limits.TOURNAMENTS.allow(organiser.organised_tournaments.filter(ended_at=None).count())
    limits.NEW_TOURNAMENTS.spend(organiser.pk)
    tournament.id = tournament_id or tournament.id
    tournament.organiser, tournament.club, tournament.due_at = organiser, club, tournament.created_at
    tournament.save(force_insert=True)
    posts.post(tournament, posts.NEWS, tournament.log.create(act=LogEntry.Act.CREATED, actor=organiser))
    return tournament
