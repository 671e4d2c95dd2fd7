"""What follows for clubs from a change to an account, and what `games` is told of their members."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from clubs import membership
from clubs.models import Membership
from games.reading import members

members.provide(Membership.objects.all())


@receiver(post_save, sender=User)
def replace_a_banned_organiser(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        membership.replace_as_organiser(user=instance)


@receiver(pre_delete, sender=User)
def forget_a_deleted_member(instance: User, **kwargs: Any) -> None:
    membership.forget(user=instance)
