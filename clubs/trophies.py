"""Who has won what: the tags for a player's trophies and a club's past winners."""

from typing import Any

from django import template
from django.db.models import Count, Prefetch, Q, QuerySet

from accounts.models import User
from clubs.models import Club, Entrant, Tournament
from clubs.reading import access

register = template.Library()

SHOWN_AT_FIRST = 3  # The rest are folded away.
MOST_LISTED = 100


@register.inclusion_tag("clubs/_trophies.html")
def trophies(player: User, reader: Any) -> dict[str, Any]:
    """The tournaments that the player has won alone or jointly, as far as the reader may see them."""
    won = player.tournament_entries.filter(place=1).values("tournament")
    tournaments = (
        _finished(reader)
        .filter(pk__in=won)
        .select_related("club")
        .annotate(
            field_size=Count("entrants", filter=Q(entrants__seed__isnull=False)),
            winner_count=Count("entrants", filter=Q(entrants__place=1)),
        )
    )
    return _folded(tournaments)


@register.inclusion_tag("clubs/_past_winners.html")
def past_winners(club: Club, reader: Any) -> dict[str, Any]:
    winners = Entrant.objects.filter(place=1).select_related("user")
    tournaments = _finished(reader).filter(club=club)
    return _folded(tournaments.prefetch_related(Prefetch("entrants", winners, to_attr="winners")))


def _finished(reader: Any) -> QuerySet[Tournament]:
    """Latest first. `reader` is a template's `user`, who may be a visitor."""
    visible = access.visible_to(reader if reader.is_authenticated else None)
    return visible.filter(status=Tournament.Status.FINISHED).order_by("-ended_at", "id")


def _folded(tournaments: QuerySet[Any]) -> dict[str, Any]:
    listed = list(tournaments[:MOST_LISTED])
    return {"latest": listed[:SHOWN_AT_FIRST], "earlier": listed[SHOWN_AT_FIRST:]}
