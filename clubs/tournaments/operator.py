"""What whoever runs the site can do to any tournament, usually after a report."""

from uuid import UUID

from accounts.models import User
from clubs.models import LogEntry
from clubs.tournaments import changes
from clubs.tournaments.holding import hold


def rename(*, tournament_id: UUID, name: str) -> None:
    with hold(tournament_id) as held:
        held.tournament.name = name
        held.changed()


def cancel(*, tournament_id: UUID, operator: User) -> None:
    with hold(tournament_id) as held:
        held.require_unended()
        changes.cancel(held, LogEntry.Act.CANCELLED, actor=operator)


def erase_text(*, entry: LogEntry) -> None:
    """Take an organiser's words out of the log. What they did stays on record."""
    with hold(entry.tournament_id) as held:
        rows = held.tournament.log.filter(pk=entry.pk)
        if entry.act == LogEntry.Act.ANNOUNCED:
            rows.delete()
        else:
            rows.update(text="")
        held.changed()
