"""Clubs, and matches in them."""

from clubs import membership, organising
from games.services import lobby
from games.terms import DAY, Terms
from tests.support.matches import fresh


def new_club(organiser, *members, private=False, name="Harbour Guard"):
    club = organising.create(user=organiser, name=name, is_private=private)
    for member in members:
        membership.join(club=club, user=member)
    return club


def club_room(club, host, *others, games_night=False, **terms):
    terms = Terms(**{"game": "outpost", "turn_seconds": DAY, **terms})
    room = lobby.create(host=host, terms=terms, club=club.for_matches, games_night=games_night)
    for other in others:
        lobby.join(match_id=room.id, user=other)
    return fresh(room)


def club_match(club, *players, **terms):
    return club_room(club, *players, seats=len(players), auto_start=True, **terms)


def roles(club):
    """Whether each member is an organiser, by name."""
    return dict(club.memberships.values_list("user__username", "is_organiser"))
