"""Finding players who may be climbing the board by beating accounts that were made to lose."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Match, Seat, Status
from leaderboards.models import Change

# An account is fresh in a match that started this soon after it was made.
FRESH_FOR = timedelta(days=7)
# A player who moved in no more rounds than this has hardly played.
FEW_ROUNDS = 2
# Newcomers often just stop coming, so a loss that is no resignation counts only if it came this quickly.
QUICK = timedelta(minutes=15)
# A player is listed once their easy wins reach either number.
ACCOUNTS_TO_LIST = 3
WINS_TO_LIST = 5
# Only the newest easy wins are read. Voiding some brings older ones into view.
WINS_READ = 2000


@dataclass(frozen=True, slots=True)
class Loser:
    name: str
    # It tells accounts apart even after they are deleted.
    competitor_id: int
    # How old the account was at the start, or None if it has been deleted.
    age: timedelta | None
    rounds_played: int


@dataclass(frozen=True, slots=True)
class EasyWin:
    match: Match
    length: timedelta
    gain: int
    losers: list[Loser]


@dataclass(frozen=True, slots=True)
class Case:
    player: User
    wins: list[EasyWin]

    @property
    def gain(self) -> int:
        return sum(win.gain for win in self.wins)

    @property
    def accounts(self) -> int:
        return len({loser.competitor_id for win in self.wins for loser in win.losers})

    @property
    def is_likely(self) -> bool:
        return self.accounts >= ACCOUNTS_TO_LIST or len(self.wins) >= WINS_TO_LIST


def likely_cases() -> list[Case]:
    """The largest gain first. It takes three queries, however many players and cases there are."""
    newest = _easy_wins().defer("state", "origin").order_by("-ended_at")
    matches = {match.pk: match for match in newest[:WINS_READ]}
    changes = {(change.match_id, change.seat): change for change in Change.objects.filter(match__in=matches)}
    tables = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("user"):
        if change := changes.get((seat.match_id, seat.index)):
            tables[seat.match_id].append((seat, change))

    wins: dict[User, list[EasyWin]] = defaultdict(list)
    for match in matches.values():
        assert match.started_at
        assert match.ended_at
        table = tables[match.pk]
        losers = [_loser(match, seat, change) for seat, change in table if seat.place != 1]
        for seat, change in table:
            if seat.place == 1 and seat.user and losers:
                wins[seat.user].append(EasyWin(match, match.ended_at - match.started_at, change.gain, losers))
    cases = [Case(player, found) for player, found in wins.items()]
    return sorted((case for case in cases if case.is_likely), key=lambda case: -case.gain)


def _easy_wins() -> QuerySet[Match]:
    """Rated matches that were given up at once, in which every loser looks like a throwaway account."""
    has_played_properly = Exists(
        Seat.objects.filter(user=OuterRef("user"), match__rated=True, rounds_on_time__gt=FEW_ROUNDS)
    )
    is_long_standing = Q(user__date_joined__lt=OuterRef("started_at") - FRESH_FOR)
    real_losers = Seat.objects.filter(
        Q(rounds_on_time__gt=FEW_ROUNDS) | is_long_standing | has_played_properly,
        match=OuterRef("pk"),
        place__gt=1,
    )
    return Match.objects.filter(
        Q(ending="resignation") | Q(ended_at__lte=F("started_at") + QUICK),
        Exists(Change.objects.filter(match=OuterRef("pk"))),
        ~Exists(real_losers),
        status=Status.FINISHED,
        rated=True,
    )


def _loser(match: Match, seat: Seat, change: Change) -> Loser:
    assert match.started_at
    age = match.started_at - seat.user.date_joined if seat.user else None
    return Loser(seat.name, change.competitor_id, age, seat.rounds_on_time)
