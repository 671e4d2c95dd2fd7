"""Setting up and playing matches through the services."""

from datetime import time
from random import Random

from django.test import Client

from accounts import tokens
from games.bots import BOTS
from games.bots.base import Sight
from games.models import Match
from games.reading import seen
from games.services import lobby, play
from games.terms import Terms
from leaderboards import ledger

HOUR = 3600


def open_room(host, *guests, **terms):
    match = lobby.create(host=host, terms=Terms(**{"game": "outpost", "turn_seconds": HOUR, **terms}))
    for guest in guests:
        lobby.join(match_id=match.id, user=guest)
    return fresh(match)


def start(host, *guests, bots=0, seed=None, **terms):
    match = open_room(host, *guests, seats=1 + len(guests) + bots, **terms)
    if seed:
        Match.objects.filter(pk=match.pk).update(seed=seed)
    for _ in range(bots):
        lobby.add_bot(match_id=match.id, host=host, level="recruit")
    lobby.start(match_id=match.id, host=host)
    return fresh(match)


def duel(ann, bob, **terms):
    """An Outpost 18 match, its first player and its second."""
    match = start(ann, bob, game="outpost18", **terms)
    return match, *(seat.user for seat in match.seats.all())


def fresh(match):
    return Match.objects.get(pk=match.pk)


def seat(match, user):
    return match.seats.get(user=user)


def look(match, user=None):
    return seen.read(match.id, user)


def kinds(match):
    return [move.entry["kind"] for move in match.moves.all()]


def allocation(match, *soldiers):
    regions = len(look(match).view.regions)
    return [{"type": "allocate", "soldiers": [*soldiers, *[0] * (regions - len(soldiers))]}]


def move(match, user, *actions):
    return play.lock_in(
        match_id=match.id, player=user, decision=seat(match, user).decision, actions=list(actions)
    )


def draft(match, user, *actions):
    play.save_draft(match_id=match.id, user=user, decision=seat(match, user).decision, actions=list(actions))


def allocate(match, user, *soldiers):
    return move(match, user, *allocation(match, *soldiers))


def play_on(match, moves=10_000):
    """Everyone plays as the recruit would, to the end or for so many moves."""
    random = Random(1)
    for _ in range(moves):
        if not (waiting := match.seats.exclude(decision="").first()):
            break
        rules, reader = match.rules, waiting.user
        view = rules.view(rules.states.load(fresh(match).state), seen.Viewer(waiting.number))
        actions = BOTS[match.game]["recruit"](Sight(rules, waiting.number, view), random)
        play.lock_in(
            match_id=match.id,
            player=reader or waiting,
            decision=waiting.decision,
            actions=rules.actions.dump(tuple(actions)),
        )
    return fresh(match)


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def page(match, user, rest=""):
    """The match's page as this user gets it, or the page at `rest` below its address."""
    return browser_of(user).get(match.get_absolute_url() + rest).text


class Api:
    def __init__(self, user=None):
        self.headers = {"Authorization": f"Bearer {tokens.issue(user=user, label='test')}"} if user else {}

    def __getattr__(self, method):
        def call(path, body=None):
            send = getattr(Client(), method)
            if method == "get":
                return send(f"/api/v1{path}", headers=self.headers)
            return send(
                f"/api/v1{path}", {} if body is None else body, "application/json", headers=self.headers
            )

        return call


def sleeps(user, zone, start=time(23), end=time(7)):
    user.time_zone, user.sleep_start, user.sleep_end = zone, start, end
    user.save()


def finish(*by_place, **terms):
    """A rated match that ends in this order, by resignations."""
    match = start(*by_place, **{"rated": True, **terms})
    for user in reversed(by_place[1:]):
        play.resign(match_id=match.id, user=user)
    ledger.count_new_results()
    return fresh(match)
