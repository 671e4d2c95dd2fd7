from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from games.models import Match, Seat, Status
from games.models.match import RATED_COMPANIES
from games.models.sql import MatchWithSeats
from games.reading import records
from games.services.announcements import ended, seats_removed, started_together, voided
from leaderboards import current, ledger
from leaderboards.models import Change, Competitor, Entry

records.take_ratings_from(current.ratings_of)


@receiver(started_together)
def enter_competitors(tables: Sequence[MatchWithSeats], **kwargs: Any) -> None:
    """Records who is playing when a match starts, because an account may be deleted before it ends."""
    rated = [seats for match, seats in tables if match.rated and match.company in RATED_COMPANIES]
    seats = [seat for table in rated if all(seat.user_id for seat in table) for seat in table]
    if not seats:
        return
    # They are always added in one order, or two starts could deadlock.
    players = sorted({_competitor_in(seat) for seat in seats})
    wanted = [Competitor(user_id=user_id, game=game, ladder=ladder) for user_id, game, ladder in players]
    Competitor.objects.bulk_create(wanted, ignore_conflicts=True)
    found = Competitor.objects.filter(user__in=[user_id for user_id, _, _ in players])
    ids: dict[tuple[int | None, str, str], int] = {
        (user_id, game, ladder): pk
        for user_id, game, ladder, pk in found.values_list("user", "game", "ladder", "pk")
    }
    Change.objects.bulk_create(
        Change(match_id=seat.match_id, seat=seat.index, competitor_id=ids[_competitor_in(seat)])
        for seat in seats
    )


def _competitor_in(seat: Seat) -> tuple[int | None, str, str]:
    """The user, the game and the ladder. A rated match's company names its ladder."""
    return seat.user_id, seat.match.game, seat.match.company


@receiver(ended)
def enter_result(match: Match, **kwargs: Any) -> None:
    if match.has_no_show:  # With no competitors it is counted as any unrated match is.
        Change.objects.filter(match=match).delete()
    if match.status == Status.FINISHED and match.origin is None:
        Entry.objects.create(match=match)


@receiver(voided)
def strike_out(match: Match, **kwargs: Any) -> None:
    ledger.strike_out(match)


@receiver(seats_removed)
def note_removals(match: Match, seats: Sequence[int], **kwargs: Any) -> None:
    Change.objects.filter(match=match, seat__in=seats).update(was_removed=True)


@receiver(post_save, sender=User)
def follow_bans_and_new_bots(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    changed = update_fields or ()
    if "is_active" in changed or ("kind" in changed and instance.is_bot_account):
        ledger.follow_account(instance)


@receiver(pre_delete, sender=User)
def follow_deletions(instance: User, **kwargs: Any) -> None:
    ledger.take_off_the_boards(instance)
