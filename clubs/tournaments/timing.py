"""When stages end, and the last possible moment of a tournament. Nothing here reads a clock or a row."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from clubs import competition
from clubs.models import Stage, Tournament
from games import schedules
from games.rules import rules_for
from games.services import timekeeping
from games.services.timekeeping import Pause
from games.terms import Terms

MINUTE, DAY, WEEK = timedelta(minutes=1), timedelta(days=1), timedelta(weeks=1)
SHORTEST_STAGE = timedelta(seconds=5)
LONGEST_STAGE = timedelta(days=180)
LONGEST_USUAL_STAGE = timedelta(weeks=8)
# A live stage waits this long for its players. Where its time is set, the check-in opens further ahead.
CHECK_IN = timedelta(minutes=3)
CHECK_IN_AHEAD = timedelta(minutes=10)
# A stage may end this much early to fall on its schedule. Otherwise a change of the clocks would add a day.
SCHEDULE_SLACK = timedelta(hours=2)


def usual_stage_length(terms: Terms) -> timedelta:
    """Enough for a match, or the longest series without draws, in which every clock is used up."""
    rules = rules_for(terms.game)
    rounds = rules.rounds_to_allow(rules.options.load(terms.options)) * (2 * terms.first_to - 1)
    if terms.schedule:
        return min(LONGEST_USUAL_STAGE, math.ceil((rounds + 1) / len(terms.schedule.days)) * WEEK)
    length = timedelta(seconds=(rounds + 1) * terms.turn_seconds + terms.reserve)
    unit = MINUTE if terms.is_live else DAY
    return min(LONGEST_USUAL_STAGE, math.ceil(length / unit) * unit)


def usual_start(terms: Terms, now: datetime) -> datetime:
    """It leaves people time to join, and falls on the schedule or else on a full hour."""
    if terms.schedule:
        return schedules.first_moment(terms.schedule, now + WEEK)
    hour = timedelta(hours=1)
    return (now + hour + (hour if terms.is_live else WEEK)).replace(minute=0, second=0, microsecond=0)


def planned_end(tournament: Tournament, start: datetime) -> datetime:
    """With a schedule, a stage of a day or more ends at one of its moments."""
    end, schedule = start + tournament.stage_length, tournament.terms.schedule
    if schedule and tournament.stage_length >= DAY:
        return schedules.first_moment(schedule, end - SCHEDULE_SLACK)
    return end


def end_of(tournament: Tournament, stage: Stage, outages: Iterable[Pause]) -> datetime:
    """It is worked out afresh each time, as a deadline is, so that no outage is given back twice."""
    end, schedule = stage.planned_end + stage.extension, tournament.terms.schedule
    if schedule and stage.extension:
        end = schedules.first_moment(schedule, end)
    return timekeeping.deadline(stage.started_at, end - stage.started_at, outages, None, timedelta())[0]


def gap(tournament: Tournament) -> timedelta:
    """The longest time between the end of one stage and the beginning of the next."""
    return CHECK_IN if tournament.terms.is_live else timedelta()


def ends_by(tournament: Tournament, stage: Stage | None) -> datetime:
    """The end if every stage from the latest on takes all its time, and every tie needs its replay."""
    if tournament.next_stage_at:
        end = tournament.next_stage_at - gap(tournament)
    else:
        assert stage
        may_need_replays = has_replays(tournament, stage.number) and not stage.is_replaying
        end = planned_end(tournament, stage.ends_at) if may_need_replays else stage.ends_at
    for number in range(tournament.stage + 1, tournament.stage_count + 1):
        end = planned_end(tournament, end + gap(tournament))
        if has_replays(tournament, number):
            end = planned_end(tournament, end)
    return end


def has_replays(tournament: Tournament, stage: int) -> bool:
    """Whether the stage is one of a knockout, where a drawn tie is replayed."""
    knockout_stages = competition.knockout_stages(tournament.plan, tournament.most_players)
    return stage > tournament.league_stages and knockout_stages > 0
