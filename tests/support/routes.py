"""Every address of the site, filled in for one match and one player."""

import re

from django.urls import URLResolver, get_resolver
from django.utils import timezone


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def paths(match, player):
    return (fill(route, match, player) for route in routes(get_resolver().url_patterns))


def fill(route, match, player, /, **more):
    known = {
        "club_id": match.club_id or match.id,
        "code": match.code,
        "match_id": match.id,
        "tournament_id": match.tournament_id or match.id,
        "upload_id": match.id,
        "ticket_id": match.id,
        "game": "outpost18",
        "which": timezone.now().date(),
        "name": player.username,
        **more,
    }
    route = re.sub(r"\(\?P<\w+>.*?\)|[\^$]|\\Z", lambda found: "1" * found[0].startswith("("), route)
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(known.get(found[1], 1)), route)
