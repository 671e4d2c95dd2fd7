"""A match as one reader may see it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from core.sentences import Sentence, sentence
from core.translation import translate
from core.urls import url_of
from games.models import Match, Seat, Source, Status, sql
from games.models.match import RATED_COMPANIES, Company, InClub
from games.models.seat import level_name
from games.reading import soundness
from games.reading.series import SeenSeries, see_series
from games.refusals import Damaged, no_such_match
from games.rules import GAMES, rules_for
from games.rules.base import SPECTATOR, AnyRules, Preview, Result, Viewer
from games.rules.dice import hash_seed
from games.terms import Terms

logger = logging.getLogger(__name__)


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


def read(match_id: UUID, reader: User | None) -> SeenMatch:
    for match, seats in sql.read_with_seats([match_id]):
        try:
            return see(match, seats, reader)
        except Damaged as damage:
            logger.error("Match %s cannot be loaded: %s", match_id, damage.cause)
            raise
    raise no_such_match()


def read_many(match_ids: Iterable[UUID], reader: User | None) -> SeenMatches:
    """In the order given. One that is damaged is set apart, so that it does not take a whole list with it."""
    matches = SeenMatches()
    for match, seats in sql.read_with_seats(match_ids):
        try:
            matches.append(see(match, seats, reader))
        except Damaged as damage:
            matches.damaged.append(_see_damaged(match, seats, damage))
    return matches


def read_damaged(match_id: UUID, damage: Damaged) -> DamagedMatch:
    [(match, seats)] = sql.read_with_seats([match_id])
    return _see_damaged(match, seats, damage)


def _see_damaged(match: Match, seats: Sequence[Seat], damage: Damaged) -> DamagedMatch:
    is_void = match.status == Status.CANCELLED and match.ending == "voided"
    called = tuple(seat.called for seat in seats)
    return DamagedMatch(match.id, match.code, match.game, called, is_void, damage.cause)


def see(match: Match, seats: Sequence[Seat], reader: User | None) -> SeenMatch:
    """Raises `Damaged`."""
    return see_in_state(match, seats, soundness.sound_state(match, seats), reader)


def see_in_state(match: Match, seats: Sequence[Seat], state: Any | None, reader: User | None) -> SeenMatch:
    """As `see`, for a caller that has checked the match for damage and holds its state."""
    with soundness.loading("terms, state or saved plans"):
        return _see(match, seats, state, reader)


def _see(match: Match, seats: Sequence[Seat], state: Any | None, reader: User | None) -> SeenMatch:
    is_void, now = match.status == Status.CANCELLED, timezone.now()
    rules = rules_for(match.game) if is_void else match.rules
    own = next((seat for seat in seats if reader and seat.user_id == reader.pk), None)
    viewer = Viewer(own.number if own else None)
    decision = None
    if own and own.decision and state:
        draft = rules.actions.load(own.draft)
        decision = Decision(
            own.decision,
            draft,
            rules.preview(state, own.index, draft),
            tuple(own.deadline_reasons),
            is_untouched=rules.is_empty(draft) and own.last_moved != match.round,
        )
    return SeenMatch(
        id=match.id,
        code=match.code,
        rules=rules,
        terms=Terms.of(match),
        status=Status(match.status),
        version=match.version,
        round=match.round,
        steps=match.steps,
        seats=tuple(
            SeenSeat(
                id=seat.pk,
                number=number,
                called=_called(seat, seats),
                user_id=seat.user_id,
                bot=seat.bot,
                kind=_kind(seat),
                salt=seat.salt,
                is_you=seat is own,
                is_host=seat.user_id is not None and seat.user_id == match.host_id,
                is_ready=not match.is_live or seat.is_ready(now),
                is_waited_for=bool(seat.decision),
                is_out=seat.is_out,
                misses=seat.misses,
                deadline_at=None if seat.bot else seat.deadline_at,
                reserve_seconds=seat.reserve_seconds,
                is_on_reserve=seat.is_on_reserve,
                away_until=_away_until(match, seat, now),
                place=seat.place,
                rating=seat.rating,
                reliability=seat.reliability,
            )
            for number, seat in enumerate(seats)
        ),
        viewer=viewer,
        view=rules.view(state, viewer) if state else None,
        decision=decision,
        result=rules.result(state) if match.status == Status.FINISHED else None,
        is_lesson=match.is_lesson,
        ending=match.ending,
        seed_hash=hash_seed(match.seed),
        seed=match.seed if match.has_ended else None,
        rematch_id=match.rematch_id,
        is_rematch=match.source == Source.REMATCH,
        night_seats=match.night_seats,
        night_host=_night_host(match, reader),
        created_at=match.created_at,
        expires_at=match.due_at if match.status == Status.OPEN else None,
        ended_at=match.ended_at,
        paused_until=_paused_until(match, now),
        series=see_series(match, seats),
        has_no_show=match.has_no_show,
        club=match.club,
        tournament_id=match.tournament_id,
        company=Company(match.company) if match.started_at else Company.of(seat.user for seat in seats),
    )


def _kind(seat: Seat) -> str:
    if seat.user:
        return seat.user.kind
    return User.Kind.BOT if seat.bot else User.Kind.PERSON


def _night_host(match: Match, reader: User | None) -> SeenSeat | None:
    if not (match.is_games_night and match.host):
        return None
    host = match.host
    return SeenSeat(0, host.username, host == reader, user_id=host.pk, kind=host.kind, is_host=True)


def _paused_until(match: Match, now: datetime) -> datetime | None:
    end = None if match.has_ended else match.last_pause_end
    return end if end and end > now else None


def _away_until(match: Match, seat: Seat, now: datetime) -> datetime | None:
    if match.has_ended or not match.stops_when_away:
        return None
    return seat.user.away_until if seat.user and seat.user.is_away(now) else None


def _called(seat: Seat, seats: Sequence[Seat]) -> str | Sentence:
    """Bots of one level are numbered, so that "the recruit won" names somebody."""
    alike = sorted(other.joined for other in seats if other.bot == seat.bot) if seat.bot else []
    if len(alike) < 2:
        return seat.called
    return sentence(
        "%(level)s %(number)s (bot)", level=level_name(seat.bot), number=alike.index(seat.joined) + 1
    )
