from argparse import ArgumentParser
from collections.abc import Mapping
from itertools import pairwise
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from tqdm import trange

from accounts.models import SAMPLE_PREFIX, User
from games.bots import BOTS
from games.models import Match, Seat, Status
from games.rules import GAMES, rules_for
from games.rules.series import most_games
from games.services import bots, lobby
from games.terms import Terms
from leaderboards import ledger
from operations import demo_club, demo_puzzles, startup
from people import friendships

NAMES = (
    "ash",
    "birch",
    "cedar",
    "dogwood",
    "elm",
    "fir",
    "ginkgo",
    "hazel",
    "ivy",
    "juniper",
    "larch",
    "maple",
)
# One match in this many opens a series.
SERIES_EVERY = 15
SERIES_WINS = 2
# One match in this many is between the sample bot accounts.
BOTS_EVERY = 5
BOT_NAMES = ("cog", "sprocket")


class Command(BaseCommand):
    help = "Fill an empty site with labelled sample players and matches that they really play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--size", type=int, default=60, help="how many matches (default: 60)")

    def handle(self, *args: str, size: int, **options: Any) -> str:
        if not 1 <= size <= 100_000:
            raise CommandError("The size must be from 1 to 100,000.")
        startup.migrate()
        if Match.objects.exists() or User.objects.filter(is_superuser=False).exists():
            raise CommandError("The demo is only for an empty site. Try it with another OUTPOST_DATA_DIR.")
        random = Random(size)
        players = [User.objects.create_user(_name(number)) for number in range(max(8, size // 6))]
        for one, other in pairwise(players):
            friendships.ask(user=one, other=other)
            friendships.accept(user=other, other=one)
        programs = [
            User.objects.create_user(f"{SAMPLE_PREFIX}{name}", kind=User.Kind.BOT) for name in BOT_NAMES
        ]
        # Differing strengths make a leaderboard worth looking at. The slowest level is left out.
        levels = {player.pk: random.choice(list(BOTS["outpost"])[:2]) for player in (*players, *programs)}
        for number in trange(size, unit="match", desc="Playing"):
            # A series is begun only while enough of the matches are still to come for it to end.
            is_series = number % SERIES_EVERY == 0 and size - number >= most_games(2, SERIES_WINS)
            company = programs if number % BOTS_EVERY == BOTS_EVERY - 1 else players
            with transaction.atomic():
                # When a game of a series is committed, the next one starts by itself.
                if not Match.objects.filter(status=Status.RUNNING).exists():
                    _start_a_match(list(GAMES)[number % len(GAMES)], company, random, is_series=is_series)
                _play_to_the_end(levels, random)
            ledger.count_new_results()
        demo_club.add_club(players, levels, random)
        demo_puzzles.add_puzzles(players)
        return (
            f"Added {len(players)} sample players, {len(programs)} bot accounts, {size} matches, a week of "
            "puzzles, and a club with two tournaments. `outpost serve` shows them."
        )


def _name(number: int) -> str:
    lap, at = divmod(number, len(NAMES))
    return f"{SAMPLE_PREFIX}{NAMES[at]}{lap + 1 if lap else ''}"


def _start_a_match(game: str, players: list[User], random: Random, *, is_series: bool) -> None:
    seats = (
        2 if is_series else min(random.choice([2, 2, 3, 4, 6]), rules_for(game).seat_counts[-1], len(players))
    )
    terms = Terms(
        game=game, seats=seats, rated=True, auto_start=True, first_to=SERIES_WINS if is_series else 1
    )
    host, *guests = random.sample(players, seats)
    match = lobby.create(host=host, terms=terms)
    for guest in guests:
        lobby.join(match_id=match.id, user=guest)


def _play_to_the_end(levels: Mapping[Any, str], random: Random) -> None:
    waiting = Seat.objects.filter(match__status=Status.RUNNING).exclude(decision="")
    while seat := waiting.select_related("match").first():
        bots.play_for(seat, levels[seat.user_id], random)
