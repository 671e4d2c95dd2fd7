"""Private, unrated matches against bots, from a given position."""

from typing import Any

from django.db import transaction

from accounts.models import User
from core.refusals import Illegal, NotNow
from games.models import Match
from games.rules.base import AnyRules
from games.services import lobby, progress
from games.services.lock import lock
from games.terms import DAY, Terms


@transaction.atomic
def start(
    *, user: User, rules: AnyRules, options: Any, origin: Any, seat: int, level: str, is_lesson: bool = False
) -> Match:
    """`origin` is a state as JSON. The match has a seed of its own, so nothing still to come is known."""
    state = rules.states.load(origin)
    if rules.result(state):
        raise NotNow("The game is over at this step. Go back to an earlier one.")
    if seat not in rules.still_in(state):
        raise Illegal("Choose a player who is still in at this step.")
    if not is_lesson:
        lobby.require_level(rules.game, level)
    seats = len(rules.scores(state))
    terms = Terms(game=rules.game, seats=seats, turn_seconds=3 * DAY, private=True, options=options)
    with lock(lobby.new_room(host=user, terms=terms).id) as locked:
        match = locked.match
        match.rules_version, match.origin, match.is_lesson = rules.version, origin, is_lesson
        for _ in range(seats - 1):
            locked.add_seat(bot=level)
        locked.seats.insert(seat, locked.seats.pop(0))
        progress.begin(locked)
    return match
