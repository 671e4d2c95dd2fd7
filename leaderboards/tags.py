from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from core.compiled import compiled
from games.reading.values import SeenMatch
from leaderboards import ledger
from leaderboards.models import Change

register = template.Library()
register.simple_tag(ledger.is_rebuilding)


@register.simple_tag
def standings_with_changes(match: SeenMatch) -> list[tuple[Any, Change | None]]:
    changes = {change.seat: change for change in _counted_changes(match.id)}
    return [(seat, changes.get(seat.number)) for seat in match.standings]


@compiled
def _counted_changes(match_id: UUID) -> QuerySet[Change]:
    return Change.objects.filter(match=match_id, number__isnull=False)


@register.simple_tag
def movement(points: int) -> str:
    if not points:
        return SafeString('<span class="muted">–</span>')
    return SafeString(f'<span class="{"good" if points > 0 else "bad"}">{signed(points)}</span>')


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"
