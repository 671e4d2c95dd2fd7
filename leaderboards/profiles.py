"""What a profile says of a player. Only they see their private matches in it."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.utils.translation import gettext, ngettext

from accounts.models import User
from core.charts import Chart, Series, line_chart
from games.models import Seat, Status
from games.rules import GAMES
from games.statistics import STATISTICS
from games.statistics.base import Shares
from leaderboards.models import Change, Habits
from leaderboards.rankings import Leaderboard, Standing

CHARTED = 200
LONGEST_STREAK = 500


@dataclass(frozen=True, slots=True)
class Career:
    game: str
    name: str
    standing: Standing | None
    chart: Chart | None
    record: Counter[str]
    streak: tuple[str, int] | None
    habits: list[Shares]


def careers(player: User, reader: User | None) -> list[Career]:
    counts: dict[str, Counter[str]] = {game: Counter() for game in GAMES}
    for row in Habits.objects.filter(user=player):
        if reader == player or not row.private:
            counts[row.game].update(row.counts)
    return [_career(player, reader, game, counts[game]) for game in GAMES]


def head_to_head(player: User, reader: User) -> dict[str, int]:
    """From the reader's side. They were at each of these tables, so private ones count."""
    theirs = Seat.objects.filter(match=OuterRef("match"), user=player).values("place")
    shared = reader.seats.filter(place__isnull=False, match__seats__user=player).annotate(
        theirs=Subquery(theirs)
    )
    return shared.aggregate(
        ahead=Count("pk", filter=Q(place__lt=F("theirs"))),
        level=Count("pk", filter=Q(place=F("theirs"))),
        behind=Count("pk", filter=Q(place__gt=F("theirs"))),
    )


def _career(player: User, reader: User | None, game: str, counts: Counter[str]) -> Career:
    board = Leaderboard(game, reader=reader)
    ratings = board.rating_of(player)
    return Career(
        game=game,
        name=GAMES[game],
        standing=next(iter(board.standings(ratings)), None),
        chart=_chart(ratings[0].competitor_id, with_private=reader == player) if ratings else None,
        record=Counter({outcome: counts[outcome] for outcome in ("won", "drawn", "lost")}),
        streak=_streak(player, reader, game),
        habits=[shares for shares in STATISTICS[game].habits(counts) if any(row.of for row in shares.rows)],
    )


def _chart(competitor_id: int, *, with_private: bool) -> Chart | None:
    changes = Change.objects.filter(competitor=competitor_id, number__isnull=False).order_by("-number")
    if not with_private:
        changes = changes.filter(is_private=False)
    recent = list(changes.values_list("points", "gain")[:CHARTED])[::-1]
    if not recent:
        return None
    points = [(recent[0][0] or 0) - recent[0][1], *(after or 0 for after, _ in recent)]
    count = len(recent)
    if with_private:
        first = ngettext("%(count)d rated match ago", "%(count)d rated matches ago", count)
        description, last = gettext("Rating after each match"), gettext("Now")
    else:
        first = ngettext("%(count)d public match ago", "%(count)d public matches ago", count)
        description, last = gettext("Rating after each public match"), gettext("Latest")
    return line_chart(
        [Series("", 0, points)], description=description, first=first % {"count": count}, last=last
    )


def _streak(player: User, reader: User | None, game: str) -> tuple[str, int] | None:
    seats = player.seats.filter(match__game=game, match__status=Status.FINISHED, match__origin__isnull=True)
    if reader != player:
        seats = seats.filter(match__private=False)
    beat_someone = Exists(Seat.objects.filter(match=OuterRef("match"), place__gt=1))
    latest = seats.annotate(beat=beat_someone).order_by("-match__ended_at").values_list("place", "beat")
    outcomes = [
        "lost" if place != 1 else "won" if beat else "drawn" for place, beat in latest[:LONGEST_STREAK]
    ]
    return (outcomes[0], len(list(takewhile(outcomes[0].__eq__, outcomes)))) if outcomes else None
