"""Private, unrated matches of one person against bots: from the start, in a lesson, or from a position."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from core import limits
from core.refusals import Illegal
from core.times import DAY
from games.models import Match, Source, Status
from games.rules.base import AnyRules
from games.services import starter
from games.services.starter import Player
from games.terms import Terms

# The clock is long, so that nobody is hurried while they learn.
CLOCK = 3 * DAY
DOUBLE_PRESS = timedelta(seconds=10)


@transaction.atomic
def play_a_bot(*, user: User, game: str, level: str = "recruit", salt: str = "") -> Match:
    terms = Terms(game=game, turn_seconds=CLOCK, private=True, auto_start=True)
    if user.is_guest and (match := _just_started(user, Source.BOT, game, level)):
        return match
    limits.NEW_ROOMS.spend(user.pk)
    players = [Player(user=user, salt=salt), Player(bot=level)]
    return _hosted_by(user, starter.start_match(terms=terms, players=players, source=Source.BOT))


@transaction.atomic
def start(
    *, user: User, rules: AnyRules, options: Any, origin: Any, seat: int, level: str, is_lesson: bool = False
) -> Match:
    """`origin` is a state as JSON. The match has a seed of its own, so nothing still to come is known."""
    state = rules.states.load(origin)
    starter.require_unfinished(rules, state)
    if seat not in rules.still_in(state):
        raise Illegal("Choose a player who is still in at this step.", code="seat_is_out")
    if user.is_guest and is_lesson and (match := _just_started(user, Source.LESSON, rules.game, level)):
        return match
    limits.NEW_ROOMS.spend(user.pk)
    seats = len(rules.scores(state))
    # The person is player 0 and takes the chosen seat. The bots fill the others in order.
    seating = list(range(1, seats))
    seating.insert(seat, 0)
    match = starter.start_match(
        terms=Terms(game=rules.game, seats=seats, turn_seconds=CLOCK, private=True, options=options),
        players=[Player(user=user), *[Player(bot=level)] * (seats - 1)],
        source=Source.LESSON if is_lesson else Source.PLAYING_ON,
        seating=seating,
        origin=origin,
        rules_version=rules.version,
    )
    return _hosted_by(user, match)


def _just_started(guest: User, source: Source, game: str, level: str) -> Match | None:
    """The match that the first half of a double press started, if the guest has not moved in it.

    A full player's second press does start a second match, which programs rely on.
    """
    # The second half waits here until the first has been stored.
    User.objects.locking().filter(pk=guest.pk).first()
    alike = Match.objects.filter(host=guest, source=source, game=game, status=Status.RUNNING)
    recent = alike.filter(created_at__gt=timezone.now() - DOUBLE_PRESS)
    for match in recent.filter(seats__user=guest, seats__rounds_on_time=0):
        if any(seat.bot == level for seat in match.seats.all()):
            return match
    return None


def _hosted_by(user: User, match: Match) -> Match:
    """The API shows the person as the host, and bots share out their time among hosts."""
    match.host = user
    match.save(update_fields=["host"])
    return match
