"""The changes to a held tournament that both the job and people make. Each tells whom it concerns."""

from datetime import timedelta
from functools import partial

from django.db import transaction

from accounts.models import User
from clubs import competition
from clubs.models import Entrant, LogEntry, Table, Tournament
from clubs.tournaments import notices, outcomes, posts, timing
from clubs.tournaments.holding import Held
from clubs.tournaments.outcomes import Outcome
from games.services import pauses
from notifications import dispatch

Leaving = Entrant.Leaving
# A player is told of these withdrawals. They chose the others, or can no longer see the tournament.
TOLD = (Leaving.ORGANISER, Leaving.NEVER_MOVED, Leaving.ABSENT)
# If the last possible moment moves by less than this, the job was only a little late.
WORTH_TELLING = timedelta(minutes=1)


def tell_everyone(held: Held, entry: LogEntry) -> None:
    dispatch.notify(notices.NEWS, entry)
    posts.post(held.tournament, posts.NEWS, entry)


def withdraw(
    held: Held, entrant: Entrant, because: Entrant.Leaving, *, actor: User | None = None, reason: str = ""
) -> None:
    """A match that the player has begun still counts. They are left out from the next stage on."""
    held.wake()
    if not held.tournament.stage and because != Leaving.ORGANISER:
        del held.entrants[entrant.number]
        entrant.delete()
        return
    if entrant.is_in and held.tournament.format == Tournament.Format.ROUND_ROBIN:
        entrant.games_at_leaving = _games_finished(held, entrant)
    entrant.left_because = because
    entrant.save(update_fields=["left_because", "games_at_leaving"])
    values = {"because": because, "stage": held.tournament.stage}
    entry = held.log(LogEntry.Act.WITHDREW, actor=actor, player=entrant.user, text=reason, **values)
    if because in TOLD and entrant.user:
        dispatch.notify(notices.WITHDRAWAL, entry)


def _games_finished(held: Held, entrant: Entrant) -> int:
    """It includes any that the job has yet to collect, but none that the player forfeited."""
    own = [table for table in held.tables if table.match_id and entrant.number in table.players]
    just_ended = outcomes.latest_games([table for table in own if not table.rule], only_ended=True)
    finished = 0
    for table in own:
        game = just_ended.get(table.match_id)
        result = outcomes.when_over(*game) if game else table
        if result and result.places:
            has_lost = result.places[table.players.index(entrant.number)] > 1
            finished += not (has_lost and result.rule == Table.Rule.FORFEIT)
    return finished


def decide(held: Held, table: Table, outcome: Outcome) -> None:
    table.rule, table.places, table.figures = outcome.rule, outcome.places, outcome.figures
    table.decided_at = table.decided_at or held.now
    table.save(update_fields=["rule", "places", "figures", "decided_at"])
    held.changed()


def update_ends_by(held: Held) -> None:
    """For the job, where only an outage can make the end later than it was said to be."""
    tournament, promised = held.tournament, held.tournament.ends_by
    tournament.ends_by = timing.ends_by(tournament, held.stage)
    if tournament.ends_by != promised:
        held.changed()
    if (later := tournament.ends_by - promised) >= WORTH_TELLING:
        held.log(LogEntry.Act.OUTAGE, seconds=int(later.total_seconds()))


def finish(held: Held) -> None:
    store_places(held)
    _end(held, Tournament.Status.FINISHED, held.log(LogEntry.Act.FINISHED))


def cancel(held: Held, act: LogEntry.Act, *, actor: User | None = None, reason: str = "") -> None:
    """Running matches play on outside the tournament, and nobody gets a place."""
    if held.stage and held.stage.paused_until:
        # Nobody could end the pause afterwards. Matches are locked before a tournament, so this waits.
        for table in held.tables:
            if table.match_id and table.stage == held.stage.number:
                transaction.on_commit(partial(pauses.resume, match_id=table.match_id))
    _end(held, Tournament.Status.CANCELLED, held.log(act, actor=actor, text=reason))


def store_places(held: Held) -> None:
    """Nobody is placed, so nobody wins a trophy, unless some match had a result and not all are struck."""
    was_played = any(table.places and table.match_id for table in held.tables)
    rows = competition.standings(held.competition) if was_played else []
    places = {} if all(row.struck for row in rows) else {row.player: row.place for row in rows}
    moved = [one for one in held.entrants.values() if one.place != places.get(one.number)]
    for entrant in moved:
        entrant.place = places.get(entrant.number)
    Entrant.objects.bulk_update(moved, ["place"])


def _end(held: Held, status: Tournament.Status, entry: LogEntry) -> None:
    tournament = held.tournament
    tournament.status, tournament.ended_at = status, held.now
    tournament.next_stage_at = tournament.check_in_opened_at = tournament.due_at = None
    tournament.stages.filter(ended_at=None).update(ended_at=held.now, paused_until=None)
    tournament.invitations.all().delete()
    dispatch.notify(notices.RESULT, entry)
    posts.post(tournament, posts.NEWS, entry)
