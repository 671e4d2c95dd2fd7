from typing import Any

from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from accounts.models import User
from people import friendships


@receiver(m2m_changed, sender=User.blocked.through)
def blocked_someone(instance: User, action: str, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        for other in User.objects.filter(pk__in=pk_set).order_by("pk"):
            friendships.end_for_a_block(user=instance, other=other)
