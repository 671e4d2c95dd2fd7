"""Moving a tournament on as far as it can go now.

Everything is worked out from rows, under the tournament's lock. A stage, its tables and their matches are
stored in one transaction, so a crash pairs no stage twice. Until then the tournament stays due, so a
crash loses none either.
"""

from uuid import UUID

from clubs.models import LogEntry, Nudge, Tournament
from clubs.tournaments import beginning, changes, playing, results
from clubs.tournaments.beginning import Draw, Field
from clubs.tournaments.holding import Held, hold

# A draw is thrown away if the field changed while it was made. After this many, the job's next tick goes on.
MOST_DRAWS = 3


def move_on(tournament_id: UUID) -> None:
    """A stage is drawn between two transactions, because on SQLite every move would wait for it."""
    draw = None
    for _ in range(MOST_DRAWS):
        with hold(tournament_id) as held:
            field = _step(held, draw)
        if field is None:
            return
        draw = Draw.of(field)


def _step(held: Held, draw: Draw | None) -> Field | None:
    """Returns the field of a stage that is ready to be drawn."""
    tournament = held.tournament
    tournament.due_at = None
    # Nudges are taken before the matches are read, so one that comes meanwhile stays for the next look.
    nudges = list(tournament.nudges.select_related("voided"))
    Nudge.objects.filter(pk__in=[nudge.pk for nudge in nudges]).delete()
    for nudge in nudges:
        if nudge.voided:
            results.follow_void(held, nudge.voided)
    if tournament.has_ended:
        if held.is_changed and tournament.status == Tournament.Status.FINISHED:
            changes.store_places(held)
        return None
    if tournament.club and tournament.club.closed_at:
        changes.cancel(held, LogEntry.Act.CLUB_CLOSED)
        return None
    results.withdraw_the_gone(held)
    playing.reopen_for_replays(held)
    if held.stage and not held.stage.ended_at:
        playing.go_on(held, held.stage)
        if not held.stage.ended_at:
            return None
    return beginning.go_on(held, draw)
