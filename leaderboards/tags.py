from typing import Any

from django import template

from games.reading.seen import SeenMatch
from leaderboards import ledger
from leaderboards.models import Change

register = template.Library()
register.simple_tag(ledger.is_rebuilding)


@register.simple_tag
def standings_with_changes(match: SeenMatch) -> list[tuple[Any, Change | None]]:
    changes = {change.seat: change for change in Change.objects.filter(match=match.id, number__isnull=False)}
    return [(seat, changes.get(seat.number)) for seat in match.standings]


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"
