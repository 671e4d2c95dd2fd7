"""/healthz and /metrics."""

import hmac
from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db import Error
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.models import Heartbeat, Match, Status
from games.services import heartbeats
from notifications.models import Delivery, Notice


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        problem = heartbeats.why_nothing_is_settled()
    except Error:
        problem = "The database does not answer."
    return JsonResponse({"detail": problem or "ok"}, status=503 if problem else 200)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "")
    if not hmac.compare_digest(given.encode(), f"Bearer {settings.METRICS_TOKEN}".encode()):
        return JsonResponse({"detail": "Send OUTPOST_METRICS_TOKEN as a bearer token."}, status=401)
    return HttpResponse(generate_latest() + generate_latest(Backlog()), content_type=CONTENT_TYPE_LATEST)


class Backlog(Collector):
    """These figures come from the database, so every process gives the same ones."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()

        def age(*times: datetime | None) -> float:
            return max([0, *((now - at).total_seconds() for at in times if at)])

        due = Match.objects.aggregate(at=Min("due_at"))["at"]
        beat = Heartbeat.objects.filter(part="sweep").aggregate(at=Min("at"))["at"]
        unrouted = Notice.objects.filter(check_at__isnull=False, is_routed=False).aggregate(
            at=Min("created_at")
        )
        pending = Delivery.objects.filter(due_at__isnull=False).exclude(
            status=Delivery.Status.HELD, due_at__gt=now
        )
        unsent = pending.aggregate(at=Min("notice__created_at"))
        yield GaugeMetricFamily(
            "outpost_sweep_lag_seconds", "How long the oldest deadline is overdue", age(due)
        )
        yield GaugeMetricFamily("outpost_sweep_silence_seconds", "Since the sweep last ran", age(beat))
        yield GaugeMetricFamily(
            "outpost_oldest_undelivered_notice_seconds",
            "The age of the oldest notice that is neither sent nor held back",
            age(unrouted["at"], unsent["at"]),
        )
        running = Match.objects.filter(status=Status.RUNNING).count()
        yield GaugeMetricFamily("outpost_running_matches", "Matches being played", running)
