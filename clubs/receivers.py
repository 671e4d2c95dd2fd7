"""What follows for clubs from a change to an account, and what `games` is told of their members."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from clubs import membership
from clubs.models import Entrant, Membership, Tournament
from games.reading import members

members.provide(Membership.objects.all())


@receiver(post_save, sender=User)
def replace_a_banned_organiser(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        membership.replace_as_organiser(user=instance)


@receiver(post_save, sender=User)
def show_a_new_name(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    """Open pages follow a tournament's version. It rises after the commit, when no other lock is held."""
    if created or (update_fields is not None and "username" not in update_fields):
        return
    player_id = instance.pk

    def raise_versions() -> None:
        for tournament_id in list(
            Entrant.objects.filter(user=player_id).values_list("tournament", flat=True)
        ):
            Tournament.objects.filter(pk=tournament_id).update(version=F("version") + 1)

    transaction.on_commit(raise_versions)


@receiver(pre_delete, sender=User)
def forget_a_deleted_member(instance: User, **kwargs: Any) -> None:
    membership.forget(user=instance)
