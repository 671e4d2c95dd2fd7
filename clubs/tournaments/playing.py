"""A stage while it is played: its results come in, drawn ties are replayed, and it ends."""

from datetime import timedelta

from clubs import competition
from clubs.models import Stage
from clubs.tournaments import changes, outcomes, posts, results, seating, timing
from clubs.tournaments.holding import Held
from games.services import heartbeats, pauses

LOOK_AGAIN = timedelta(seconds=1)
# How long the end of a stage waits for the sweep to apply the deadlines that fell before it.
PATIENCE = timedelta(minutes=1)


def go_on(held: Held, stage: Stage) -> None:
    """The stage has `ended_at` afterwards if all its tables have their results and it is not paused."""
    tournament = held.tournament
    if stage.paused_until and stage.paused_until <= held.now:
        stage.paused_until = None
        held.changed()
    results.collect(held)
    is_time_up = held.now >= stage.ends_at and _is_time_really_up(held, stage)
    if is_time_up:
        unfinished = [table for table in held.undecided if stage.is_replaying or not table.is_replay]
        results.collect(held, scoring_unfinished=unfinished)
    if not _start_replays(held, stage):
        tournament.due_at = held.now
    elif not held.undecided and not stage.paused_until:
        _end(held, stage)
    else:
        if is_time_up and held.undecided:
            _allow_time_for_replays(held, stage)
        tournament.due_at = max(stage.paused_until or stage.ends_at, held.now + LOOK_AGAIN)
    stage.save()
    changes.update_ends_by(held)


def reopen_for_replays(held: Held) -> None:
    """A void or a correction can leave a tie without a winner after its stage has ended."""
    if held.stage and held.stage.ended_at and competition.replays(held.competition):
        held.stage.ended_at = held.tournament.next_stage_at = held.tournament.check_in_opened_at = None
        held.tournament.ends_by = timing.ends_by(held.tournament, held.stage)
        held.changed()


def _is_time_really_up(held: Held, stage: Stage) -> bool:
    """An outage is given back to the stage first, and a deadline at its very end is applied first."""
    if heartbeats.is_time_owed():
        return False
    stage.ends_at = timing.end_of(held.tournament, stage, heartbeats.outages_since(stage.started_at))
    if held.now < stage.ends_at:
        held.changed()
        return False
    overdue = outcomes.games_of(held.undecided).filter(due_at__lte=stage.ends_at)
    return held.now >= stage.ends_at + PATIENCE or not overdue.exists()


def _start_replays(held: Held, stage: Stage) -> bool:
    """False means that one is owed and cannot start just now."""
    if not (owed := competition.replays(held.competition)):
        return True
    if not seating.hold_players(held, owed):
        return False
    for table in seating.seat(held, owed):
        if stage.paused_until and table.match_id:
            pauses.pause(match_id=table.match_id, until=stage.paused_until)
    return True


def _allow_time_for_replays(held: Held, stage: Stage) -> None:
    """The stage gets its length once more, as the last possible day has allowed for from the start."""
    if stage.is_replaying:
        return
    stage.is_replaying = True
    # A final that was planned for one table, and has shrunk to a duel, has no such allowance.
    if not timing.has_replays(held.tournament, stage.number):
        return
    stage.planned_end += timing.planned_end(held.tournament, stage.ends_at) - stage.ends_at
    stage.ends_at = timing.end_of(held.tournament, stage, heartbeats.outages_since(stage.started_at))
    held.changed()


def _end(held: Held, stage: Stage) -> None:
    tournament = held.tournament
    stage.ended_at = held.now
    over_at = stage.ends_at if tournament.set_times else min(held.now, stage.ends_at)
    tournament.next_stage_at = over_at + timing.gap(tournament)
    held.changed()
    posts.post(tournament, posts.RESULTS, stage)
    if stage.number <= tournament.league_stages:
        posts.post(tournament, posts.STANDINGS, stage)
