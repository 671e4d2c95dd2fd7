"""A match and its seats, as one reader may see them. `seen.py` builds these from rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext

from accounts.models import User
from core.sentences import Sentence
from core.translation import translate
from core.urls import url_of
from games.models import Status
from games.models.match import RATED_COMPANIES, Company, InClub
from games.reading.series import SeenSeries
from games.rules import GAMES
from games.rules.base import SPECTATOR, AnyRules, Preview, Result, Viewer
from games.terms import Terms


@dataclass(frozen=True, slots=True)
class SeenSeat:
    """What everyone may know of a seat. Before the start, `number` is the order of joining."""

    number: int
    # The name, not yet worded in any language. Pages use `name`.
    called: str | Sentence
    is_you: bool
    id: int | None = None
    user_id: int | None = None
    bot: str = ""
    # A `User.Kind`. A built-in bot's is "bot" too, and a deleted player's is "person".
    kind: str = User.Kind.PERSON
    salt: str = ""
    is_host: bool = False
    is_ready: bool = True
    is_waited_for: bool = False
    is_out: bool = False
    misses: int = 0
    deadline_at: datetime | None = None
    reserve_seconds: int = 0
    is_on_reserve: bool = False
    away_until: datetime | None = None
    place: int | None = None
    rating: int | None = None
    reliability: int | None = None

    @property
    def label(self) -> str:
        return gettext("You") if self.is_you else self.marked_name

    @property
    def marked_name(self) -> str:
        """For plain text, where a bot account's name cannot have a label beside it."""
        if self.kind == User.Kind.BOT and not self.bot:
            return gettext("%(name)s (bot)") % {"name": self.name}
        return self.name

    @property
    def name(self) -> str:
        return translate(self.called)

    @property
    def english_name(self) -> str:
        """For the API and for files, which are the same in every language."""
        return str(self.called)


@dataclass(frozen=True, slots=True)
class Decision:
    """What the reader has to decide, and how far they have got."""

    token: str
    draft: tuple[Any, ...]
    preview: Preview[Any, Any]
    deadline_reasons: tuple[str, ...]
    # Whether running out of time now would be a miss, or would first start the reserve.
    is_untouched: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class SeenMatch:
    id: UUID
    code: str
    rules: AnyRules
    terms: Terms
    status: Status
    seats: tuple[SeenSeat, ...]
    version: int = 0
    round: int = 0
    steps: int = 0
    viewer: Viewer = SPECTATOR
    view: Any | None = None
    decision: Decision | None = None
    result: Result | None = None
    ending: str = ""
    is_lesson: bool = False
    seed_hash: str
    seed: str | None
    rematch_id: UUID | None = None
    is_rematch: bool = False
    night_seats: int | None = None
    # The host of a games night, described as a seat although they may have none.
    night_host: SeenSeat | None = None
    created_at: datetime
    expires_at: datetime | None = None
    ended_at: datetime | None
    # Set while all its clocks are stopped.
    paused_until: datetime | None = None
    series: SeenSeries | None = None
    # Whether a player never moved in this later game of a series, or in this match from the queue.
    has_no_show: bool = False
    # In a room, this goes by those who are seated so far.
    company: Company = Company.PEOPLE
    club: InClub | None = None
    tournament_id: UUID | None = None

    @property
    def is_live(self) -> bool:
        return self.terms.is_live

    @property
    def url(self) -> str:
        return url_of("match", self.code)

    @property
    def you(self) -> SeenSeat | None:
        return next((seat for seat in self.seats if seat.is_you), None)

    @property
    def rivals(self) -> list[SeenSeat]:
        return [seat for seat in self.seats if not seat.is_you]

    @property
    def host(self) -> SeenSeat | None:
        return next((seat for seat in self.seats if seat.is_host), self.night_host)

    @property
    def is_hosted_by_you(self) -> bool:
        return bool(self.host and self.host.is_you)

    @property
    def leader(self) -> SeenSeat | None:
        """The player who may start a games night's rematch without its host."""
        people = [seat for seat in self.seats if seat.user_id]
        return people[0] if people and self.is_games_night and self.is_rematch else None

    @property
    def has_enough_to_start(self) -> bool:
        return len(self.seats) >= self.rules.seat_counts[0] and any(seat.user_id for seat in self.seats)

    @property
    def is_games_night(self) -> bool:
        return self.night_seats is not None

    @property
    def waited_for(self) -> list[SeenSeat]:
        return [seat for seat in self.seats if seat.is_waited_for]

    @property
    def standings(self) -> list[SeenSeat]:
        return sorted(self.seats, key=lambda seat: seat.place or 0)

    @property
    def winners(self) -> list[SeenSeat]:
        return [seat for seat in self.seats if seat.place == 1]

    @property
    def reserve_to_come(self) -> int:
        """The seconds of reserve that would start if the reader's deadline passed now."""
        you, decision = self.you, self.decision
        if you is None or decision is None or you.is_on_reserve:
            return 0
        return you.reserve_seconds if decision.is_untouched else 0

    @property
    def how_it_ended(self) -> str:
        return translate(self.rules.ending_sentences[self.result.reason]) if self.result else ""

    @property
    def was_cut_short(self) -> bool:
        """Whether a resignation or a forfeit ended the match in the middle of a round."""
        return self.result is not None and self.rules.was_cut_short(self.view, self.result)

    @property
    def rounds_played_out(self) -> int:
        """How many rounds a finished match had."""
        return self.round - 1 if self.was_cut_short else self.round

    @property
    def is_draw(self) -> bool:
        return len(self.winners) == len(self.seats)

    @property
    def is_rated(self) -> bool:
        return self.terms.rated and self.unrated_reason is None

    @property
    def unrated_reason(self) -> str | None:
        """Why a match whose terms say that it is rated does not count."""
        if not self.terms.rated:
            return None
        if self.company not in RATED_COMPANIES:
            return "people_and_bots" if self.company == Company.MIXED else "guest"
        if self.has_no_show:
            return "no_show"
        return "built_in_bot" if any(seat.bot for seat in self.seats) else None

    def would_mix_with(self, users: Iterable[User]) -> bool:
        """Whether this room would have both people and bot accounts once these users had joined it."""
        kinds = [*(seat.kind for seat in self.seats if seat.user_id), *(user.kind for user in users)]
        return len({kind == User.Kind.BOT for kind in kinds}) > 1

    @property
    def talk_id(self) -> UUID:
        return self.series.id if self.series else self.id

    @property
    def series_winners(self) -> list[SeenSeat]:
        return [self.seats[number] for number in self.series.winners] if self.series else []

    @property
    def has_left_series(self) -> bool:
        return bool(self.series and self.you and self.you.number in self.series.leavers)

    @property
    def can_give_up_series(self) -> bool:
        """Whether this is the latest game of a series that goes on with the reader in it."""
        is_latest = self.series and not self.series.is_over and self.series.next_id is None
        return bool(is_latest and self.you and not self.has_left_series)

    @property
    def follows_its_series(self) -> bool:
        """Whether the reader's tab moves on to the next game by itself."""
        return self.is_live and not self.has_left_series

    def round_label(self, number: int) -> str:
        has_turns = self.rules.round_name == "turn"
        label = gettext("Turn %(number)s") if has_turns else gettext("Round %(number)s")
        return label % {"number": number}


@dataclass(frozen=True, slots=True)
class DamagedMatch:
    """The little that can be said of a match that will not load. `cause` is for the operator."""

    id: UUID
    code: str
    game: str
    called: tuple[str | Sentence, ...]
    is_void: bool
    cause: str

    @property
    def url(self) -> str:
        return url_of("match", self.code)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(translate, self.called))

    @property
    def game_name(self) -> str:
        return GAMES.get(self.game, self.game)


class SeenMatches(list[SeenMatch]):
    """The matches that could be read. Those that could not are in `damaged`."""

    def __init__(self) -> None:
        super().__init__()
        self.damaged: list[DamagedMatch] = []
