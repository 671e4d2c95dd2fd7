"""What tells a tournament of changes outside it. A match that is in no tournament costs no query here."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.db.models.signals import m2m_changed, post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from clubs.announcements import member_leaving
from clubs.models import Club, Entrant, LogEntry, Nudge, Tournament, TournamentInvitation
from clubs.tournaments import notices
from games.models import Match
from games.services.announcements import ended, series_ended, voided
from games.services.clock_steps import clock_put_back


@receiver([ended, series_ended])
def follow_result(match: Match, **kwargs: Any) -> None:
    if match.tournament_id and not match.next_game_at:
        _nudge([match.tournament_id])


@receiver(voided)
def follow_void(match: Match, **kwargs: Any) -> None:
    if match.tournament_id:
        Nudge.objects.create(tournament_id=match.tournament_id, voided=match)


@receiver(post_save, sender=User)
def follow_ban(instance: User, created: bool, **kwargs: Any) -> None:
    if not created and not instance.is_active:
        _nudge(
            instance.tournament_entries.filter(tournament__ended_at=None).values_list("tournament", flat=True)
        )


@receiver(pre_delete, sender=User)
def follow_deletion(instance: User, **kwargs: Any) -> None:
    """The deletion goes on to change these tournaments' rows, so it takes their locks first, in order."""
    entered = instance.tournament_entries.values("tournament")
    invited = instance.tournament_invitations.values("tournament")
    theirs = Tournament.objects.filter(Q(organiser=instance) | Q(pk__in=entered) | Q(pk__in=invited))
    if ids := list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)):
        Tournament.objects.filter(pk__in=ids).update(version=F("version") + 1)
        _nudge(ids)
    # What the player wrote goes with them, as their chat does, and so do the reasons given about them.
    LogEntry.objects.filter(actor=instance, act=LogEntry.Act.ANNOUNCED).delete()
    LogEntry.objects.filter(Q(actor=instance) | Q(player=instance)).exclude(text="").update(text="")


@receiver(member_leaving)
def follow_leaving(club: Club, user: User, **kwargs: Any) -> None:
    TournamentInvitation.objects.filter(tournament__club=club, user=user).delete()
    if club.is_private:
        # A notice is worded afresh whenever it is shown, so an old one would go on telling of later changes.
        notices.about(user, club.tournaments.all()).delete()
    _nudge(club.tournaments.filter(ended_at=None).values_list("pk", flat=True))


@receiver(post_save, sender=Club)
def follow_closing(instance: Club, **kwargs: Any) -> None:
    if instance.closed_at:
        _nudge(instance.tournaments.filter(ended_at=None).values_list("pk", flat=True))


@receiver(m2m_changed, sender=User.blocked.through)
def follow_block(instance: User, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        from_them = Q(user=instance) & (Q(sender__in=pk_set) | Q(tournament__organiser__in=pk_set))
        to_them = Q(user__in=pk_set) & (Q(sender=instance) | Q(tournament__organiser=instance))
        TournamentInvitation.objects.filter(from_them | to_them).delete()


@receiver(clock_put_back)
def follow_the_clock(now: datetime, step: timedelta, **kwargs: Any) -> None:
    """Set times stay as they are. Only the records of what has already happened move back."""
    Nudge.objects.filter(due_at__gt=now).update(due_at=now)
    Entrant.objects.filter(here_at__gt=now).update(here_at=now)
    Tournament.objects.filter(check_in_opened_at__gt=now).update(check_in_opened_at=now)
    _nudge(Tournament.objects.filter(ended_at=None).values_list("pk", flat=True))


def _nudge(tournament_ids: Iterable[UUID]) -> None:
    Nudge.objects.bulk_create(Nudge(tournament_id=one) for one in tournament_ids)
