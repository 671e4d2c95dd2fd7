"""What a player can ask the queue for: a game, a pace and a size of table."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.times import DAY
from games.models.match import is_live
from games.rules import rules_for
from games.rules.base import AnyRules
from games.terms import Terms

# The wins that take a live duel, in a game where one match is short and says little.
LIVE_DUEL_WINS = {"outpost": 2}


class Pace(NamedTuple):
    name: StrOrPromise
    icon: str
    seconds: int


PACES = {
    "quick": Pace(_("Quick"), "ion", 60),
    "steady": Pace(_("Steady"), "clock", 300),
    "daily": Pace(_("Daily"), "moon", DAY),
}
LIVE_PACES = [key for key, pace in PACES.items() if is_live(pace.seconds)]


class Pool(NamedTuple):
    """Tickets are paired only with others of the same pool."""

    game: str
    pace: str
    seats: int

    @property
    def is_live(self) -> bool:
        return self.pace in LIVE_PACES

    @property
    def clock(self) -> Pace:
        return PACES[self.pace]

    @property
    def rules(self) -> AnyRules:
        return rules_for(self.game)

    @property
    def first_to(self) -> int:
        return LIVE_DUEL_WINS.get(self.game, 1) if self.is_live and self.seats == 2 else 1

    def terms(self, *, rated: bool) -> Terms:
        return Terms(
            game=self.game,
            seats=self.seats,
            turn_seconds=self.clock.seconds,
            first_to=self.first_to,
            rated=rated,
            auto_start=True,
        )
