"""The live lists of friends. No hint says who came online: the tabs' heartbeat finds that within seconds."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpRequest

from accounts.http import player
from core import regions
from core.regions import Region, Stamp, Watch
from games.reading.stamps import viewers
from people import circles

# With the link to the Friends page, this many fill a phone's width.
IN_THE_ROW = 4


def _stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    found = circles.circles_of(viewers(watches))
    return ((regions.digest(repr(found[watch.user_id])),) for watch in watches)


def _read(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    user = player(request)
    circle = circles.circle_of(user)
    return {"circle": circle, "rivals": circles.recent_rivals(user, circle)}


def _read_row(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    context = _read(request, key, stamp)
    return context | {"faces": [*context["circle"].friends, *context["rivals"]][:IN_THE_ROW]}


PAGE = regions.register(Region("friends", "people/_friends.html", regions.own_groups, _stamps, _read))
ROW = regions.register(Region("faces", "people/_row.html", regions.own_groups, _stamps, _read_row))
