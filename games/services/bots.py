"""Playing the built-in bots' turns, away from requests and from the sweep."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import count
from random import Random
from typing import Any

from django.db.models import Min
from django.utils import timezone

from core.refusals import NotNow
from games.bots import BOTS, BRAINS
from games.bots.base import Sight
from games.models import Seat
from games.rules.base import Viewer
from games.services import play

logger = logging.getLogger(__name__)

# A turn that was claimed and not played, because the bot or its process crashed, is due again after this.
LEASE = timedelta(seconds=15)
# A bot is shown the events of this many of the latest moves.
REMEMBERED = 120
# The rival in a lesson, who only ever passes.
TUTOR = "tutor"


def play_due_turns() -> None:
    """The hosts of the matches take turns, so a player with many matches holds up nobody but themselves."""
    last_served: dict[int | None, int] = {}
    for turn in count():
        if not (hosts := _waiting_hosts()):
            return
        host = min(hosts, key=lambda host: last_served.get(host, -1))
        last_served[host] = turn
        if seat := _claim_turn(host):
            _play_claimed(seat)


def _waiting_hosts() -> list[int | None]:
    """Whoever has waited longest comes first. Matches whose host is gone share the place of None."""
    due = Seat.objects.filter(bot_due_at__lte=timezone.now())
    hosts = due.values("match__host").annotate(since=Min("bot_due_at")).order_by("since")
    return [row["match__host"] for row in hosts]


def _claim_turn(host: int | None) -> Seat | None:
    """Take one due turn in this host's matches for the length of a lease. None if another worker took it."""
    now = timezone.now()
    due = Seat.objects.filter(bot_due_at__lte=now, match__host=host).select_related("match")
    for seat in due.order_by("bot_due_at")[:10]:
        if Seat.objects.filter(pk=seat.pk, bot_due_at=seat.bot_due_at).update(bot_due_at=now + LEASE):
            return seat
    return None


def _play_claimed(seat: Seat) -> None:
    try:
        play_for(seat, seat.bot, Random())
    except Exception:
        logger.exception("The %s failed in match %s; it will try again", seat.bot, seat.match_id)


def play_for(seat: Seat, level: str, random: Random) -> None:
    """`seat` must have been read together with its match."""
    match, rules = seat.match, seat.match.rules
    state, viewer = rules.states.load(match.state), Viewer(seat.index)
    if level == TUTOR:
        decided: Sequence[Any] = rules.complete(state, seat.index, ())
    else:
        recent = match.moves.filter(number__range=(match.steps - REMEMBERED + 1, match.steps))
        events = [
            event for stored in recent.values_list("events", flat=True) for event in rules.events.load(stored)
        ]
        sight = Sight(rules, seat.index, rules.view(state, viewer), rules.view_events(events, viewer))
        gentle = BRAINS[match.game].lesson_levels if match.is_lesson else {}
        decided = gentle.get(level, BOTS[match.game][level])(sight, random)
    actions = rules.actions.dump(tuple(decided))
    with suppress(NotNow):  # The match may have ended while the bot thought.
        play.lock_in(match_id=match.id, player=seat, decision=seat.decision, actions=actions)
