"""From the end of one stage, or from the creation of a tournament, to the beginning of the next stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from clubs import competition
from clubs.models import Entrant, LogEntry, Stage, Tournament
from clubs.tournaments import changes, check_in, notices, plans, posts, seating, timing
from clubs.tournaments.holding import Held
from games.reading import records
from notifications import dispatch

LOOK_AT_CHECK_IN = timedelta(seconds=2)
# A stage that begins at most this late, and loses at most a tenth of its length, keeps its planned end.
# So set times and the last possible day do not drift.
MOST_LATENESS = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Field:
    """All that the pairing of a stage depends on."""

    competition: competition.Competition
    absent: frozenset[int]


@dataclass(frozen=True, slots=True)
class Draw:
    field: Field
    tables: Sequence[competition.Table]

    @classmethod
    def of(cls, field: Field) -> "Draw":
        """This can take seconds for a large Swiss, so the caller should hold no lock."""
        return cls(field, competition.next_stage(field.competition, field.absent))


def go_on(held: Held, draw: Draw | None) -> Field | None:
    """Begin the next stage if its time has come. Returns the field if it has yet to be drawn."""
    tournament = held.tournament
    if tournament.stage and competition.is_complete(held.competition):
        changes.finish(held)
        return None
    if wait_until := _wait_until(held):
        tournament.due_at = wait_until
        return None
    field = Field(_seeded(held), check_in.absent(held))
    if _are_too_few(held, field):
        _end_for_want_of_players(held)
        return None
    tournament.due_at = held.now  # If the stage does not begin now, the job tries again.
    if draw is None or draw.field != field:
        return field
    if not draw.tables:
        _end_for_want_of_players(held)
    elif seating.hold_players(held, draw.tables):
        _begin(held, draw)
    return None


def _wait_until(held: Held) -> datetime | None:
    """When to look again, or None if the stage is to begin now."""
    tournament = held.tournament
    if tournament.terms.is_live:
        if not tournament.check_in_opened_at and held.now < check_in.opens_at(held):
            return check_in.opens_at(held)
        check_in.keep_open(held)
    assert tournament.next_stage_at
    if held.now >= tournament.next_stage_at:
        return None
    if not tournament.terms.is_live:
        return tournament.next_stage_at
    has_set_time = tournament.set_times if tournament.stage else held.now < tournament.starts_at
    # A postponement leaves more than a check-in's time, and is waited out whoever is there.
    is_postponed = tournament.next_stage_at > held.now + timing.CHECK_IN
    if has_set_time or is_postponed or check_in.awaited(held):
        return min(tournament.next_stage_at, held.now + LOOK_AT_CHECK_IN)
    return None


def _seeded(held: Held) -> competition.Competition:
    """The first stage seeds the field by rating, and equals in their order of joining."""
    if held.tournament.stage:
        return held.competition
    users = {one.number: one.user_id for one in held.taking_part if one.user_id}
    ratings = records.ratings(held.tournament.game, list(users.values()))
    order = sorted(users, key=lambda number: (-ratings.get(users[number], records.FIRST_RATING), number))
    return replace(held.competition, entrants=tuple(order))


def _are_too_few(held: Held, field: Field) -> bool:
    """In a knockout that has been drawn, one player who is there goes through by walkover."""
    is_drawn_knockout = held.tournament.stage > held.tournament.league_stages
    return not is_drawn_knockout and len(set(field.competition.active) - field.absent) < 2


def _end_for_want_of_players(held: Held) -> None:
    if held.tournament.stage:
        changes.finish(held)
    else:
        changes.cancel(held, LogEntry.Act.TOO_FEW)


def _begin(held: Held, draw: Draw) -> None:
    tournament, is_first = held.tournament, held.tournament.stage == 0
    assert tournament.next_stage_at
    is_on_time = held.now - tournament.next_stage_at <= min(MOST_LATENESS, tournament.stage_length / 10)
    end = timing.planned_end(tournament, min(held.now, tournament.next_stage_at) if is_on_time else held.now)
    if is_first:
        _start(held, draw.field.competition.entrants)
    if tournament.stage == tournament.league_stages:
        # A final may have fewer players than was planned. Each of its stages halves the tables, down to one.
        tournament.stage_count = tournament.league_stages + len(draw.tables).bit_length()
    tournament.stage += 1
    tournament.next_stage_at = tournament.check_in_opened_at = None
    held.stage = Stage.objects.create(
        tournament=tournament, number=tournament.stage, started_at=held.now, planned_end=end, ends_at=end
    )
    seating.seat(held, draw.tables)
    changes.update_ends_by(held)
    entry = held.log(LogEntry.Act.STAGE_BEGAN, stage=tournament.stage)
    if tournament.stage <= tournament.league_stages:
        for number in sorted(draw.field.absent):
            changes.withdraw(held, held.entrants[number], Entrant.Leaving.ABSENT)
    if not competition.late_entry_open(tournament.plan, len(held.entrants), tournament.stage):
        tournament.invitations.filter(admits_late=False).delete()
    if is_first:
        dispatch.notify(notices.START, entry)
    dispatch.notify(notices.PAIRING, entry)
    posts.post(tournament, posts.PAIRINGS, held.stage)
    tournament.due_at = end if held.undecided else held.now


def _start(held: Held, seeded: Sequence[int]) -> None:
    tournament = held.tournament
    tournament.status, tournament.starts_at = Tournament.Status.RUNNING, held.now
    plans.count_stages(tournament, len(seeded))
    for seed, number in enumerate(seeded, 1):
        held.entrants[number].seed = seed
    Entrant.objects.bulk_update(held.entrants.values(), ["seed"])
    if tournament.format != Tournament.Format.SWISS:  # Nobody can enter these late.
        tournament.invitations.all().delete()
