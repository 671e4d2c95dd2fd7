"""Signs of life, kept in the database so that every process sees the same."""

from datetime import timedelta

from django.utils import timezone

from games.models import Heartbeat

SILENCE = timedelta(seconds=10)


def beat(part: str) -> None:
    Heartbeat.objects.update_or_create(part=part, defaults={"at": timezone.now()})


def is_alive(part: str) -> bool:
    return Heartbeat.objects.filter(part=part, at__gte=timezone.now() - SILENCE).exists()
