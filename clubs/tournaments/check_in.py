"""The check-in before a live stage, so that nobody is seated while absent.

Joining or checking in a moment before it opens counts, and so does having just played a match to its end.
So does having the tournament's page in sight, or for a bot account any open socket.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q

from accounts import presence
from accounts.models import User
from clubs import competition
from clubs.models import Entrant, Tournament
from clubs.tournaments import notices, timing
from clubs.tournaments.holding import Held
from games.services import heartbeats
from notifications import dispatch


def is_checked_in(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.check_in_opened_at is not None and entrant.here_at >= tournament.check_in_opened_at


def opens_at(held: Held) -> datetime:
    assert held.tournament.next_stage_at
    return held.tournament.next_stage_at - timing.CHECK_IN_AHEAD


def keep_open(held: Held) -> None:
    """Open the check-in if it is not open yet, and check in those who are seen to be there."""
    tournament, is_opening = held.tournament, held.tournament.check_in_opened_at is None
    assert tournament.next_stage_at
    if tournament.check_in_opened_at is None:
        tournament.check_in_opened_at = held.now
        if tournament.next_stage_at <= held.now:  # The job is late, which must cost nobody their check-in.
            tournament.next_stage_at = held.now + timing.CHECK_IN
        held.changed()
        _note_here(held, (one for one in held.taking_part if one.here_at >= held.now - timing.CHECK_IN_AHEAD))
    for outage in heartbeats.outages_since(tournament.check_in_opened_at):
        tournament.next_stage_at = max(tournament.next_stage_at, outage.end + timing.CHECK_IN)
    is_a_bot_online = Q(place=presence.SITE, user__kind=User.Kind.BOT)
    seen = presence.current().filter(Q(place=tournament.live_group) | is_a_bot_online)
    seen_ids = set(seen.exclude(user=None).values_list("user", flat=True))
    _note_here(held, (one for one in held.taking_part if one.user_id in seen_ids))
    if is_opening:
        readers = [one.user for one in awaited(held) if one.user]
        dispatch.notify_each(notices.CHECK_IN, [(user, tournament) for user in readers])


def absent(held: Held) -> frozenset[int]:
    if not held.tournament.terms.is_live:
        return frozenset()
    return frozenset(one.number for one in held.taking_part if not is_checked_in(held.tournament, one))


def awaited(held: Held) -> list[Entrant]:
    """Those whom the next stage needs and who have not checked in."""
    tournament, field = held.tournament, held.competition
    if tournament.stage < tournament.league_stages:
        needed = field.active
    elif tournament.stage == tournament.league_stages:
        needed = competition.finalists(field)
    else:
        ties = [tie for stage in competition.bracket(field) for tie in stage if tie.stage == tournament.stage]
        needed = [tie.winner for tie in ties if tie.winner is not None]
    return [held.entrants[number] for number in sorted(absent(held).intersection(needed))]


def _note_here(held: Held, entrants: Iterable[Entrant]) -> None:
    if new := [one for one in entrants if not is_checked_in(held.tournament, one)]:
        for entrant in new:
            entrant.here_at = held.now
        Entrant.objects.filter(pk__in=[one.pk for one in new]).update(here_at=held.now)
        held.changed()
