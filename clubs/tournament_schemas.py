"""What the tournaments' routes take and give."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from clubs.competition import Separated
from clubs.models import LogEntry, Tournament
from clubs.reading.seen import SeenTournament
from clubs.reading.values import Meeting, SeenStanding, SeenTable
from clubs.spreadsheet import status_of
from clubs.tournaments import delays, wording
from clubs.tournaments.plans import Settings
from core.api import Body
from games.api.schemas import NewMatch
from games.terms import Terms


class NewTournament(Body):
    name: str
    format: str = Field(examples=Tournament.Format.values)
    match: NewMatch = Field(description="The terms of its matches. `seats` is the size of a full table.")
    club: UUID | None = Field(default=None, strict=False)
    stages: int | None = Field(default=None, description="The stages before any final.")
    final: int | None = Field(default=None, description="How many go through to a final.")
    starts_at: datetime | None = Field(default=None, strict=False)
    stage_seconds: int | None = None
    most_players: int | None = None
    all_at_once: bool = Field(default=False, description="A round robin plays all its games in one stage.")
    set_times: bool = Field(default=False, description="A stage waits for the set end of the one before.")

    @property
    def settings(self) -> Settings:
        return Settings(
            name=self.name,
            format=self.format,
            terms=Terms(**{term: getattr(self.match, term) for term in Terms.model_fields}),
            stages=self.stages,
            most_players=self.most_players,
            final=self.final or 0,
            all_at_once=self.all_at_once,
            set_times=self.set_times,
            starts_at=self.starts_at,
            stage_seconds=self.stage_seconds,
        )


class NameList(Body):
    names: str = Field(description="Separated by commas, lines, spaces or @.")


class Admission(Body):
    name: str


class WithReason(Body):
    reason: str = Field(default="", description="It is shown in the log.")


class Removal(WithReason):
    name: str


class Correction(WithReason):
    places: list[int] | None = Field(
        fail_fast=True, description="In the order of the table's players. With null it scores nothing."
    )


class Delay(Body):
    seconds: int = Field(ge=1, le=int(delays.LONGEST_DELAY.total_seconds()))

    @property
    def length(self) -> timedelta:
        return timedelta(seconds=self.seconds)


class Announcement(Body):
    text: str


class NextRun(Body):
    name: str = ""
    starts_at: datetime | None = Field(default=None, strict=False)


class MeetingOut(BaseModel):
    stage: int
    name: str
    points: float

    @classmethod
    def of(cls, meeting: Meeting) -> "MeetingOut":
        return cls(stage=meeting.stage, name=meeting.rival.english_name, points=float(meeting.value))


class StandingOut(BaseModel):
    name: str
    kind: str
    place: int
    points: float
    tiebreak: float
    played: int
    status: str = Field(examples=["in", "withdrawn", "struck"])
    separated_by: Separated
    rivals: list[MeetingOut] = Field(description="The points of each rival met, which add up to `tiebreak`.")
    between: list[MeetingOut] = Field(description="The results against those who are level on both.")

    @classmethod
    def of(cls, row: SeenStanding) -> "StandingOut":
        return cls(
            name=row.entrant.english_name,
            kind=row.entrant.kind,
            place=row.place,
            points=float(row.points),
            tiebreak=float(row.tiebreak),
            played=row.played,
            status=status_of(row),
            separated_by=row.separated,
            rivals=[MeetingOut.of(meeting) for meeting in row.rivals],
            between=[MeetingOut.of(meeting) for meeting in row.between],
        )


class TournamentSummary(BaseModel):
    id: UUID
    name: str
    format: Tournament.Format
    status: Tournament.Status
    club: UUID | None
    organiser: str | None
    match: dict[str, Any] = Field(description="The terms of its matches, as `POST /matches` takes them.")
    stage: int = Field(description="The latest that has begun, or 0.")
    stages: int = Field(description="The stages before any final.")
    total_stages: int
    final: int
    most_players: int
    all_at_once: bool
    set_times: bool
    stage_seconds: int
    starts_at: datetime
    next_stage_at: datetime | None
    check_in_open: bool
    ends_by: datetime
    ended_at: datetime | None

    @classmethod
    def of_row(cls, row: Tournament) -> "TournamentSummary":
        return cls(
            id=row.pk,
            name=row.name,
            format=Tournament.Format(row.format),
            status=Tournament.Status(row.status),
            club=row.club_id,
            organiser=row.organiser.username if row.organiser else None,
            match=row.match_terms,
            stage=row.stage,
            stages=row.league_stages or row.stage_count,
            total_stages=row.stage_count,
            final=row.final,
            most_players=row.most_players,
            all_at_once=row.all_at_once,
            set_times=row.set_times,
            stage_seconds=row.stage_seconds,
            starts_at=row.starts_at,
            next_stage_at=row.next_stage_at,
            check_in_open=row.check_in_opened_at is not None,
            ends_by=row.ends_by,
            ended_at=row.ended_at,
        )


class TournamentOut(TournamentSummary):
    stage_ends_at: datetime | None
    paused_until: datetime | None
    entered: bool = Field(description="Whether you take part.")
    standings: list[StandingOut]

    @classmethod
    def of(cls, tournament: SeenTournament) -> "TournamentOut":
        latest = tournament.stages.get(tournament.row.stage)
        running = latest if latest and not latest.ended_at else None
        return cls(
            **dict(TournamentSummary.of_row(tournament.row)),
            stage_ends_at=running.ends_at if running else None,
            paused_until=running.paused_until if running else None,
            entered=bool(tournament.own_entry and tournament.own_entry.is_in),
            standings=[StandingOut.of(row) for row in tournament.standings],
        )


class TableSeatOut(BaseModel):
    name: str
    place: int | None
    points: float | None


class TableOut(BaseModel):
    id: int
    stage: int
    number: int
    replay: bool
    match: UUID | None = Field(description="The match, or the first game of the series.")
    rule: str | None = Field(description="How the result came about.", examples=["played", "bye", "armies"])
    players: list[TableSeatOut]

    @classmethod
    def of(cls, table: SeenTable) -> "TableOut":
        return cls(
            id=table.id,
            stage=table.stage,
            number=table.number,
            replay=table.is_replay,
            match=table.match_id,
            rule=table.rule or None,
            players=[
                TableSeatOut(
                    name=result.entrant.english_name,
                    place=result.place,
                    points=None if result.points is None else float(result.points),
                )
                for result in table.results
            ],
        )


class LogEntryOut(BaseModel):
    at: datetime
    act: str
    text: str

    @classmethod
    def of(cls, entry: LogEntry) -> "LogEntryOut":
        return cls(at=entry.at, act=entry.act, text=wording.describe(entry))


class InvitedOut(BaseModel):
    """What became of each name in the list."""

    invited: list[str]
    unknown: list[str]
    already: list[str]
    refused: list[str]
