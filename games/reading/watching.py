"""The public matches being played, and how many people are watching them."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Avg, Case, Count, Q, QuerySet, When
from django.db.models.functions import Coalesce

from accounts import presence
from accounts.models import Presence, User
from core.compiled import compiled
from games.models import Match, Status
from games.models.match import LONG_CLOCK, PRACTICE, Company
from games.reading.records import FIRST_RATING
from games.reading.seen import read_many
from games.reading.values import SeenMatch

SHOWN = 24
# Only this many of the newest matches are ranked, so the list costs the same on a site of any size.
CONSIDERED = 500


def watchable() -> QuerySet[Match]:
    public = Match.objects.filter(status=Status.RUNNING, private=False, is_damaged=False)
    return public.exclude(source__in=PRACTICE)


@compiled
def best_first() -> QuerySet[Match, Any]:
    """Ids and rounds. Players against players come first, then live before long, then by mean rating.

    Bot accounts play all day and have their own ratings, so their matches follow those of people.
    """
    newest = watchable().order_by("-created_at").values("pk")[:CONSIDERED]
    matches = Match.objects.filter(pk__in=newest).values("id", "round").annotate(players=Count("seats__user"))
    ranked = matches.annotate(
        is_contest=Case(When(players__gt=1, then=1), default=0),
        is_of_bots=Case(When(company=Company.BOTS, then=1), default=0),
        has_live_clock=Case(When(turn_seconds__lt=int(LONG_CLOCK.total_seconds()), then=1), default=0),
        strength=Avg(Coalesce("seats__rating", FIRST_RATING), filter=Q(seats__bot="")),
    )
    in_order = ranked.order_by(
        "-is_contest", "is_of_bots", "-has_live_clock", "-strength", "-created_at", "id"
    )
    return in_order.values_list("id", "round")[:SHOWN]


def listed_for(reader: User | None) -> list[SeenMatch]:
    """Without the matches of players whom the reader has blocked."""
    blocked = set(reader.blocked.values_list("pk", flat=True)) if reader else set()
    matches = read_many([match_id for match_id, _ in best_first()], reader)
    return [match for match in matches if not any(seat.user_id in blocked for seat in match.seats)]


def watchers(match_ids: Collection[UUID]) -> dict[UUID, int]:
    """How many people have each match's board in sight, apart from its players."""
    counts = dict(_visitors([str(match_id) for match_id in match_ids], presence.present_since()))
    return {match_id: counts.get(str(match_id), 0) for match_id in match_ids}


@compiled
def _visitors(places: list[str], since: Any) -> QuerySet[Presence, Any]:
    return (
        Presence.objects.filter(place__in=places, seen_at__gt=since)
        .values_list("place")
        .annotate(Count("pk"))
    )
