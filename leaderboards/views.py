from collections import Counter
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.finding import player_in_address
from accounts.http import reader
from accounts.models import User
from core.compiled import compiled
from core.paging import paginate
from games.reading import lists, seen
from games.reading.reliability import reliability
from games.rules import GAMES
from games.statistics import STATISTICS
from leaderboards import profiles, seasons
from leaderboards.models import Entry, Habits
from leaderboards.rankings import Leaderboard

ROWS = 50
PROVISIONAL_ROWS = 20


def first_leaderboard(request: HttpRequest) -> HttpResponse:
    return redirect("leaderboard", next(iter(GAMES)))


def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    search = request.GET.get("search", "")
    bots = request.GET.get("bots", "").strip().lower() in ("true", "1", "on", "yes")
    board = Leaderboard(game, request.GET.get("season", ""), search, reader(request), bots=bots)
    ranked = paginate(request, board, size=ROWS)
    provisional = paginate(request, board.provisional(), size=PROVISIONAL_ROWS, name="newcomers")
    own = board.rating_of(reader(request))
    rows = iter(board.rows([*ranked.items, *provisional.items, *([own] if own else [])]))
    context = {
        "board": board,
        "game_name": GAMES[game],
        "seasons": seasons.since(min(_first_result_time(), default=timezone.now())),
        "search": search,
        "may_challenge": isinstance(request.user, User) and not request.user.is_guest,
        "ranked_page": ranked,
        "ranked": [next(rows) for _ in ranked.items],
        "provisional_page": provisional,
        "provisional": [next(rows) for _ in provisional.items],
        "own": next(rows, None),
        "own_page": board.ahead_of(own) // ROWS + 1 if own and own.is_ranked else None,
    }
    return render(request, "leaderboards/leaderboard.html", context)


@compiled
def _first_result_time() -> QuerySet[Entry, Any]:
    counted = Entry.objects.filter(number__isnull=False).order_by("number")
    return counted.values_list("match__ended_at", flat=True)[:1]


def profile(request: HttpRequest, name: str) -> HttpResponse:
    user, player = reader(request), player_in_address(name)
    page = paginate(request, lists.finished_ids(user, player=player), size=10)
    other = user if user != player else None
    context = {
        "player": player,
        "careers": profiles.careers(player, user),
        "reliability": reliability(player),
        "is_away": player.is_away(timezone.now()),
        "head_to_head": other and profiles.head_to_head(player, other),
        "page": page,
        "matches": seen.read_many(page.items, user),
    }
    return render(request, "leaderboards/profile.html", context)


def statistics(request: HttpRequest) -> HttpResponse:
    counts = {row.game: Counter(row.counts) for row in Habits.objects.filter(user=None)}
    games = [
        (GAMES[game], found["matches"], tables.site_wide(found))
        for game, tables in STATISTICS.items()
        for found in [counts.get(game, Counter())]
    ]
    return render(request, "leaderboards/statistics.html", {"games": games})
