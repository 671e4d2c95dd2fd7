"""Games nights, whose host has no seat."""

from games.services import lobby, play
from games.terms import Terms
from tests.support.matches import HOUR, fresh


def open_night(host, *guests, **terms):
    terms = Terms(**{"game": "outpost", "seats": 4, "turn_seconds": HOUR, **terms})
    room = lobby.create(host=host, terms=terms, games_night=True)
    for guest in guests:
        lobby.join(match_id=room.id, user=guest)
    return fresh(room)


def start_night(host, *guests, **terms):
    match = open_night(host, *guests, **terms)
    lobby.start(match_id=match.id, host=host)
    return fresh(match)


def end_night(host, winner, *losers, **terms):
    match = start_night(host, winner, *losers, **terms)
    for loser in losers:
        play.resign(match_id=match.id, user=loser)
    return fresh(match)
