"""What an organiser does to a tournament. Each act goes into its log. `delays` has those that move time.

A tournament needs none of this, so it runs on if its organiser is banned or deleted.
"""

from collections.abc import Sequence
from uuid import UUID

from accounts.models import User
from clubs.models import Entrant, LogEntry, Table, Tournament
from clubs.refusals import no_such_entrant, no_such_table
from clubs.tournaments import changes, outcomes, progress, results, timing
from clubs.tournaments.holding import as_organiser
from clubs.tournaments.outcomes import Outcome
from core import limits
from core.refusals import Illegal, NotNow
from core.text import MESSAGE, clean_text

LONGEST_ANNOUNCEMENT = 1000
LONGEST_REASON = 200


def start(*, tournament_id: UUID, user: User) -> None:
    """Start ahead of the set time. A live tournament first waits a little for anyone not checked in."""
    with as_organiser(tournament_id, user) as held:
        held.require_unended()
        tournament = held.tournament
        if tournament.stage:
            raise NotNow("This tournament has already started.", code="tournament_started")
        results.withdraw_the_gone(held)
        if len(held.taking_part) < 2:
            raise NotNow("A tournament needs at least two players.", code="too_few_entrants")
        if held.now < tournament.starts_at:
            tournament.next_stage_at = min(tournament.starts_at, held.now + timing.gap(tournament))
            tournament.starts_at, tournament.ends_by = held.now, timing.ends_by(tournament, None)
            held.log(LogEntry.Act.STARTED_EARLY, actor=user)
        held.wake()
    progress.move_on(tournament_id)


def withdraw(*, tournament_id: UUID, user: User, number: int, reason: str = "") -> None:
    """Withdraw the entrant with this number. They can come back only if an organiser admits them."""
    with as_organiser(tournament_id, user) as held:
        held.require_unended()
        if (entrant := held.entrants.get(number)) is None:
            raise no_such_entrant()
        held.tournament.invitations.filter(user=entrant.user_id).delete()
        if entrant.left_because != Entrant.Leaving.ORGANISER:
            changes.withdraw(held, entrant, Entrant.Leaving.ORGANISER, actor=user, reason=_reason(reason))


def correct(
    *, tournament_id: UUID, user: User, table_id: int, places: Sequence[int] | None, reason: str = ""
) -> None:
    """Set a table's places, in the order of its players. With None it scores nothing.

    It changes the standings, even after the end. It changes no match and no rating, and redraws no stage
    that has begun. A match that is still running plays on outside the tournament.
    """
    with as_organiser(tournament_id, user) as held:
        if held.tournament.status != Tournament.Status.FINISHED:
            held.require_unended()
        table = next((one for one in held.tables if one.pk == table_id), None)
        if table is None:
            raise no_such_table()
        outcome, before = Outcome(Table.Rule.CORRECTED, _checked_places(table, places)), table.places
        if table.rule == outcome.rule and before == outcome.places:
            return
        limits.TOURNAMENT_NEWS.spend(user.pk)
        changes.decide(held, table, outcome)
        entry = held.log(
            LogEntry.Act.CORRECTED,
            actor=user,
            text=_reason(reason),
            stage=table.stage,
            table=table.number,
            before=before,
            after=table.places,
        )
        changes.tell_everyone(held, entry)
        if held.tournament.has_ended:
            changes.store_places(held)
        else:
            held.wake()


def announce(*, tournament_id: UUID, user: User, text: str) -> None:
    with as_organiser(tournament_id, user) as held:
        if not (text := clean_text(text, kind=MESSAGE, limit=LONGEST_ANNOUNCEMENT)):
            raise Illegal("Write something to announce.", code="empty_announcement")
        latest = held.tournament.log.last()
        if latest and (latest.act, latest.actor_id, latest.text) == (LogEntry.Act.ANNOUNCED, user.pk, text):
            return  # The form was sent twice.
        limits.TOURNAMENT_NEWS.spend(user.pk)
        changes.tell_everyone(held, held.log(LogEntry.Act.ANNOUNCED, actor=user, text=text))


def cancel(*, tournament_id: UUID, user: User, reason: str = "") -> None:
    with as_organiser(tournament_id, user) as held:
        held.require_unended()
        changes.cancel(held, LogEntry.Act.CANCELLED, actor=user, reason=_reason(reason))


def _reason(text: str) -> str:
    return clean_text(text, kind=MESSAGE, limit=LONGEST_REASON)


def _checked_places(table: Table, places: Sequence[int] | None) -> list[int] | None:
    seats = len(table.players)
    if seats == 1:
        raise Illegal("A bye has no result to correct.", code="wrong_places")
    if places is None:
        return None
    if len(places) != seats or not all(1 <= place <= seats for place in places):
        raise Illegal("Give each player a place from 1 to %(most)s.", code="wrong_places", most=seats)
    return outcomes.places_by([-place for place in places])
