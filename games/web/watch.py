"""The Watch page, and the count of watchers on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import template
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html

from accounts.http import reader
from core import live, regions
from core.regions import Region, Stamp, Watch
from games.reading import watching
from games.reading.values import SeenMatch

register = template.Library()


def show(request: HttpRequest) -> HttpResponse:
    return render(request, "games/watch.html")


def _list_stamps(watches: Sequence[Watch]) -> list[Stamp]:
    """A picture is drawn again for each round, and not for each move."""
    rounds = dict(watching.best_first())
    return [(regions.digest([*rounds.items(), *watching.watchers(rounds).values()]),)] * len(watches)


def _read_list(request: HttpRequest, key: str, stamp: Stamp) -> dict[str, Any]:
    matches = watching.listed_for(reader(request))
    watchers = watching.watchers([match.id for match in matches])
    return {"listed": [(match, watchers[match.id]) for match in matches]}


def _count_stamps(watches: Sequence[Watch]) -> Iterator[Stamp]:
    watchers = watching.watchers({UUID(watch.key) for watch in watches})
    return ((watchers[UUID(watch.key)],) for watch in watches)


LIST = regions.register(
    Region("watch", "games/_watch.html", lambda watch: [live.ROOMS], _list_stamps, _read_list, patience=2)
)
# No hint is sent for a watcher. The tabs' heartbeat finds a new count within seconds.
COUNT_FOR_PLAYERS = regions.register(
    Region(
        "watchers",
        "games/_watchers.html",
        lambda watch: [],
        _count_stamps,
        lambda request, key, stamp: {"watchers": stamp[0]},
    )
)
# Having this one in sight is what makes someone a watcher.
COUNT_FOR_WATCHERS = regions.register(replace(COUNT_FOR_PLAYERS, name="audience", is_a_place=True))


@register.simple_tag
def watcher_count(match: SeenMatch) -> str:
    """A board draws only a stub that stands for no watchers, which costs no query. Its tab gets the rest."""
    region = COUNT_FOR_PLAYERS if match.you else COUNT_FOR_WATCHERS
    return format_html('<span {} class="watchers" data-same></span>', region.attributes(str(match.id), (0,)))
