"""A challenge in one press: a room for two with a seat held for the rival, on terms that need no form."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.finding import own_name
from accounts.models import User
from core.refusals import NotAllowed
from core.times import DAY
from games.models import Match, Status
from games.rules import GAMES, rules_for
from games.services import lobby
from games.terms import Terms
from people import circles
from people.pairs import holding_both

LIVE_CLOCK = 300
# A program can accept between two presses of one button. For this long its match still counts as the answer.
SECOND_PRESS = timedelta(seconds=10)


def challenge(*, user: User, rival: User, game: str = "", like: Terms | None = None, salt: str = "") -> Match:
    """Gives the room. If either player is already waiting for the other, it is that room and no new one.

    `like` are the terms of a match to play again as a duel. Without them or a game, it is the user's latest.
    """
    if user == rival:
        raise own_name()
    if rival.is_sample:
        raise NotAllowed(
            "%(name)s is a sample player, and never answers.", code="sample_player", name=rival.username
        )
    game = rules_for(game).game if game else ""
    with holding_both(user, rival):
        if room := _room_between(user, rival, like.game if like else game):
            return room
        terms = _as_a_duel(like or _usual_terms(user, rival, game), user, rival)
        return lobby.create(host=user, terms=terms, salt=salt, rivals=[rival.username])


def _room_between(user: User, rival: User, game: str) -> Match | None:
    duels = Match.objects.filter(seat_count=2, night_seats=None, **({"game": game} if game else {}))
    is_waiting = Q(host=user, invitations__user=rival) | Q(host=rival, invitations__user=user)
    just_opened = duels.filter(host=user, created_at__gt=timezone.now() - SECOND_PRESS, ended_at=None)
    return (
        duels.filter(is_waiting, status=Status.OPEN).first() or just_opened.filter(seats__user=rival).first()
    )


def _usual_terms(user: User, rival: User, game: str) -> Terms:
    """It is live only for a friend who is seen to be online, so the clock gives nobody's presence away."""
    latest_game = user.seats.order_by("-pk").values_list("match__game", flat=True)
    return Terms(
        game=game or latest_game.first() or next(iter(GAMES)),
        turn_seconds=LIVE_CLOCK if circles.is_seen_online(rival, by=user) else DAY,
        rated=True,
    )


def _as_a_duel(terms: Terms, user: User, rival: User) -> Terms:
    can_be_rated = user.kind == rival.kind and not rival.is_guest
    return (
        terms.for_a_rematch(seats=2)
        .without_limits()
        .model_copy(update={"rated": terms.rated and can_be_rated})
    )
