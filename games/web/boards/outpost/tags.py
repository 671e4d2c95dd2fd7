"""Template tags that draw Outpost, available in every template."""

from django import template

from games.reading.values import SeenMatch
from games.rules.outpost.rewards import RewardId
from games.web.boards.outpost.island import EXAMPLE_ROUND, Island, island_of, piece_thresholds, squad

register = template.Library()
register.simple_tag(squad)
register.filter(piece_thresholds)

# Shown before the first round has its own regions.
COVER: tuple[RewardId, ...] = ("plus50", "plus20", "times1_5", "refund")


@register.simple_tag
def island_for(match: SeenMatch | None = None) -> Island:
    """The island of the match's present round. With no match, or in a room, it is the game's cover."""
    if match is None or match.view is None:
        return island_of(None, EXAMPLE_ROUND, COVER)
    return island_of(match.id, match.view.round, match.view.regions)
