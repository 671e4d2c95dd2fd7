"""What the API takes and gives."""

from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from pydantic import BaseModel, Field, create_model

from core.api import Body, Page
from core.json_text import parse_json
from core.refusals import Illegal
from games.models import Status
from games.models.match import RATED_COMPANIES
from games.reading.history import SeenMove
from games.reading.series import SeenSeries
from games.reading.values import DamagedMatch, SeenMatch, SeenMatches
from games.rules.base import Result
from games.terms import COLUMNS, Terms


class NewMatch(Terms):
    salt: str = ""
    games_night: bool = Field(default=False, description="Host the room without taking a seat.")
    club: UUID | None = Field(default=None, strict=False, description="A club that you are a member of.")


class Join(Body):
    code: str
    salt: str = ""


class NewBot(Body):
    level: str = Field("recruit", examples=["recruit", "captain", "general"])


class Invite(Body):
    name: str


class Resign(BaseModel):
    series: bool = False

    @classmethod
    def of(cls, body: bytes) -> "Resign":
        """Any body will do, but one that names `series` must leave no doubt about it."""
        try:
            sent = parse_json(body)
        except Illegal:
            return cls()
        series = sent.get("series") if isinstance(sent, dict) else None
        if not isinstance(series, bool | None):
            raise Illegal("series must be true or false.", code="malformed")
        return cls(series=bool(series))


class Say(Body):
    text: str


class Actions(Body):
    decision: str
    actions: list[Any] = Field(examples=[[{"type": "allocate", "soldiers": [36, 11, 0, 21]}]])


class MoveInMatch(Actions):
    match: UUID = Field(strict=False)


class Me(BaseModel):
    name: str
    kind: str = Field(examples=["person", "bot"])


class SeatOut(BaseModel):
    name: str
    bot: str | None
    kind: str
    rating: int | None
    reliability: int | None
    host: bool
    ready: bool
    waiting: bool
    out: bool
    deadline_at: datetime | None
    reserve_seconds: int
    on_reserve: bool
    away_until: datetime | None
    salt: str


class SeriesOut(BaseModel):
    """The series as it stands in this game. `wins` and `winners` go by this game's seats."""

    id: UUID
    first_to: int
    number: int
    wins: list[int]
    next: UUID | None
    over: bool
    winners: list[int]

    @classmethod
    def of(cls, series: SeenSeries) -> "SeriesOut":
        return cls(
            id=series.id,
            first_to=series.first_to,
            number=series.number,
            wins=list(series.wins),
            next=series.next_id,
            over=series.is_over,
            winners=list(series.winners),
        )


def _terms_out() -> type[BaseModel]:
    """Every term, under its column's name. An answer always gives the reserve, where a request need not."""
    types: dict[str, Any] = {COLUMNS[term]: field.annotation for term, field in Terms.model_fields.items()}
    types["reserve_seconds"] = int
    return create_model("TermsOut", **types)


if TYPE_CHECKING:  # mypy cannot follow a class that is made at run time.
    TermsOut = BaseModel
else:
    TermsOut = _terms_out()


class MatchOut(TermsOut):
    id: UUID
    code: str
    rules_version: int
    status: Status
    round: int
    version: int
    seat: int | None
    decision: str | None
    deadline_at: datetime | None
    paused_until: datetime | None
    draft: list[Any] | None
    seed_hash: str
    seed: str | None
    host: str | None
    games_night: bool
    club: UUID | None
    seats: list[SeatOut]
    view: dict[str, Any] | None
    result: Result | None
    series: SeriesOut | None
    tournament: UUID | None
    unrated_reason: str | None = Field(examples=["people_and_bots", "guest", "no_show", "built_in_bot"])

    @classmethod
    def of(cls, match: SeenMatch, *, after_draft: bool = False) -> "MatchOut":
        rules, you, decision = match.rules, match.you, match.decision
        view = decision.preview.view if decision and after_draft else match.view
        return cls(
            **match.terms.by_column() | {"rated": _is_still_rated(match)},
            id=match.id,
            code=match.code,
            rules_version=rules.version,
            status=match.status,
            round=match.round,
            version=match.version,
            seat=you.number if you else None,
            decision=decision.token if decision else None,
            deadline_at=you.deadline_at if you else None,
            paused_until=match.paused_until,
            draft=rules.actions.dump(decision.draft) if decision else None,
            seed_hash=match.seed_hash,
            seed=match.seed,
            host=match.host.english_name if match.host else None,
            games_night=match.is_games_night,
            club=match.club.id if match.club else None,
            seats=[
                SeatOut(
                    name=seat.english_name,
                    bot=seat.bot or None,
                    kind=seat.kind,
                    rating=seat.rating,
                    reliability=seat.reliability,
                    host=seat.is_host,
                    ready=seat.is_ready,
                    waiting=seat.is_waited_for,
                    out=seat.is_out,
                    deadline_at=seat.deadline_at,
                    reserve_seconds=seat.reserve_seconds,
                    on_reserve=seat.is_on_reserve,
                    away_until=seat.away_until,
                    salt=seat.salt,
                )
                for seat in match.seats
            ],
            view=rules.views.dump(view) if view else None,
            result=match.result,
            series=SeriesOut.of(match.series) if match.series else None,
            tournament=match.tournament_id,
            unrated_reason=match.unrated_reason,
        )


def _is_still_rated(match: SeenMatch) -> bool:
    """A room gives what its host asked for. As in version 1.0, a built-in bot does not change this field."""
    has_rated_company = match.status == Status.OPEN or match.company in RATED_COMPANIES
    return match.terms.rated and has_rated_company and not match.has_no_show


class DamagedOut(BaseModel):
    """A match that cannot be loaded."""

    id: UUID
    code: str
    game: str
    players: list[str]

    @classmethod
    def of(cls, match: DamagedMatch) -> "DamagedOut":
        return cls(id=match.id, code=match.code, game=match.game, players=list(map(str, match.called)))


class MatchPage(Page[MatchOut]):
    # Those of this page that cannot be loaded. They are kept out of `items`, where every field is promised.
    damaged: list[DamagedOut]

    @classmethod
    def of(cls, matches: SeenMatches, following: str | None) -> "MatchPage":
        return cls(
            items=[MatchOut.of(match) for match in matches],
            damaged=[DamagedOut.of(match) for match in matches.damaged],
            next=following,
        )


class MoveOut(BaseModel):
    number: int
    round: int
    kind: str
    seats: list[int]
    events: list[dict[str, Any]]

    @classmethod
    def of(cls, move: SeenMove, match: SeenMatch) -> "MoveOut":
        events = match.rules.events.dump(move.events)
        return cls(
            number=move.number, round=move.round, kind=move.kind, seats=list(move.seats), events=events
        )
