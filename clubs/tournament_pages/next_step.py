"""The one thing that a reader should do or know next. The services decide what is really allowed."""

from typing import Any

from django.conf import settings

from clubs import competition
from clubs.models import Entrant, Tournament, TournamentInvitation
from clubs.reading import play
from clubs.reading.seen import SeenTournament
from clubs.tournaments.check_in import is_checked_in


def context(tournament: SeenTournament) -> dict[str, Any]:
    """What tournaments/_up_next.html needs."""
    row, reader, entry = tournament.row, tournament.reader, tournament.own_entry
    if row.has_ended:
        return {"step": row.status}
    own = play.own_matches(tournament) if entry else []
    invitation = row.invitations.filter(user=reader).first() if reader else None
    may_come_back = bool(entry and not entry.is_in and _may_come_back(row, entry, invitation))
    if own:
        step = "play"
    elif entry and entry.is_in:
        step = _while_taking_part(tournament, entry)
    elif entry and not may_come_back:
        step = "left"
    elif entry and entry.seed:
        step = "come_back"
    else:
        step = _before_entering(tournament, invitation)
    latest = tournament.results[entry.number][-1:] if entry else []
    return {
        "step": step,
        "own_match": own[0] if own else None,
        "other_matches": len(own[1:]),
        "may_come_back": may_come_back,
        "is_invited": invitation is not None,
        "has_bye": any(result.stage == row.stage and result.table_size == 1 for result in latest),
        "must_sign_up": _must_sign_up(tournament, invitation),
        "is_expected": row.terms.is_live and step in ("entered", "check_in", "checked_in"),
    }


def _must_sign_up(tournament: SeenTournament, invitation: TournamentInvitation | None) -> bool:
    terms, reader = tournament.row.terms, tournament.reader
    needs_an_account = terms.rated or (terms.has_limits and invitation is None)
    if reader is None:
        return needs_an_account or not settings.GUESTS
    return needs_an_account and reader.is_guest


def _while_taking_part(tournament: SeenTournament, entry: Entrant) -> str:
    row = tournament.row
    if _is_knocked_out(tournament, entry):
        return "knocked_out"
    if row.check_in_opened_at:
        return "checked_in" if is_checked_in(row, entry) else "check_in"
    return "entered"


def _is_knocked_out(tournament: SeenTournament, entry: Entrant) -> bool:
    row = tournament.row
    if row.stage <= row.league_stages:
        return False
    ties = [tie for stage in competition.bracket(tournament.competition) for tie in stage]
    current = [tie for tie in ties if tie.stage == row.stage and entry.number in tie.players]
    return not any(tie.winner in (None, entry.number) for tie in current)


def _may_come_back(row: Tournament, entry: Entrant, invitation: TournamentInvitation | None) -> bool:
    if entry.left_because == Entrant.Leaving.ORGANISER and invitation is None:
        return False
    return row.stage < row.stage_count


def _before_entering(tournament: SeenTournament, invitation: TournamentInvitation | None) -> str:
    row, field = tournament.row, len(tournament.competition.entrants)
    is_admitted = bool(invitation and invitation.admits_late and row.stage < row.league_stages)
    if row.stage and not (is_admitted or competition.late_entry_open(row.plan, field, row.stage)):
        return "watch"
    if field >= row.most_players:
        return "full"
    return "join_club" if row.club and not row.club.has_member(tournament.reader) else "join"
