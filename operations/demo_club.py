"""The demo's club, with one finished tournament and one that is being played."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django.db import transaction

from accounts.models import User
from clubs import membership, organising
from clubs.models import Club, Tournament
from clubs.tournaments import creating, entries, progress
from clubs.tournaments import organising as running
from clubs.tournaments.plans import Settings
from games.models import Seat, Status
from games.services import bots
from games.terms import LONGEST_CLOCK, Terms

# Short matches keep the demo quick.
SHORT = {"round_limit": 5}
CUP = Settings(
    name="Sample Autumn Cup", format="round_robin", terms=Terms(game="outpost", options=SHORT), final=2
)
CUP_PLAYERS = 4
# Sample players make no move once the demo is over, so the longest clock keeps their league running.
LEAGUE = Settings(
    name="Sample Winter League",
    format="swiss",
    terms=Terms(game="outpost", seats=4, turn_seconds=LONGEST_CLOCK, options=SHORT),
    stages=4,
    final=4,
)
LEAGUE_PLAYERS = 8
# The league's second stage is left in this round.
LEFT_IN_ROUND = 3


def add_club(players: Sequence[User], levels: Mapping[Any, str], random: Random) -> None:
    """`levels` has the bot that plays for each player, by their id."""
    organiser = players[0]
    club = organising.create(user=organiser, name="Sample Lighthouse Club")
    for player in players[1:LEAGUE_PLAYERS]:
        membership.join(club=club, user=player)

    cup = _start(club, players[:CUP_PLAYERS], CUP)
    while not cup.has_ended:
        _play_stage(cup, levels, random)
    league = _start(club, players[:LEAGUE_PLAYERS], LEAGUE)
    _play_stage(league, levels, random)
    _play_stage(league, levels, random, until_round=LEFT_IN_ROUND)
    running.announce(
        tournament_id=league.pk, user=organiser, text="The best four play the final at one table."
    )


def _start(club: Club, players: Sequence[User], settings: Settings) -> Tournament:
    tournament = creating.create(organiser=players[0], settings=settings, club=club)
    for player in players:
        entries.join(tournament_id=tournament.pk, user=player)
    running.start(tournament_id=tournament.pk, user=players[0])
    return tournament


def _play_stage(
    tournament: Tournament, levels: Mapping[Any, str], random: Random, *, until_round: int | None = None
) -> None:
    seats = Seat.objects.filter(match__tournament_id=tournament.pk, match__status=Status.RUNNING)
    waiting = seats.exclude(decision="").select_related("match")
    if until_round:
        waiting = waiting.filter(match__round__lt=until_round)
    with transaction.atomic():
        while seat := waiting.first():
            bots.play_for(seat, levels[seat.user_id], random)
    progress.move_on(tournament.pk)
    tournament.refresh_from_db()
