"""A tournament's log, newest first."""

from django.db.models import QuerySet

from clubs.models import LogEntry, Tournament
from clubs.reading.seen import SeenTournament


def may_read(tournament: SeenTournament) -> bool:
    return tournament.you is not None or tournament.is_organised_by_you


def entries(tournament: SeenTournament) -> QuerySet[LogEntry]:
    """For entrants and organisers only, since it names those who were invited and gives reasons."""
    return _newest_first(tournament) if may_read(tournament) else LogEntry.objects.none()


def announcements(tournament: SeenTournament) -> QuerySet[LogEntry]:
    """Everyone who sees the tournament sees these, except from someone whom they have blocked."""
    announced = _newest_first(tournament).filter(act=LogEntry.Act.ANNOUNCED)
    reader = tournament.reader
    return announced.exclude(actor__in=reader.blocked.all()) if reader else announced


def cancellation(tournament: SeenTournament) -> LogEntry | None:
    """Why it was cancelled, if it was. Everyone who sees the tournament may know."""
    if tournament.row.status != Tournament.Status.CANCELLED:
        return None
    endings = (LogEntry.Act.CANCELLED, LogEntry.Act.TOO_FEW, LogEntry.Act.CLUB_CLOSED)
    return _newest_first(tournament).filter(act__in=endings).first()


def _newest_first(tournament: SeenTournament) -> QuerySet[LogEntry]:
    return tournament.row.log.select_related("actor", "player").order_by("-pk")
