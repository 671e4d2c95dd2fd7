"""A site with something on every kind of page, and boards as crowded as they get."""

import json

SET_UP = """
import json
from dataclasses import replace
from accounts.models import User
from coach import reviews
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player, Ship
from games.services import lobby, practice, talk
from leaderboards import ledger
from notifications.models import Preferences
from tests.support.matches import *

me = User.objects.named("{name}")
others = [User.objects.create_user(f"Commander_W{{me.pk}}_{{n}}_".ljust(30, "W")) for n in range(7)]
for _ in range(5):
    finish(me, *others[:3])
ended, duelled = play_on(start(me, *others, rated=True, options={{"round_limit": 3}})), play_on(start(me, others[0], game="outpost18"))
for match in (ended, duelled):
    reviews.ask(match=look(match), user=me)

eight = start(me, *others, turn_seconds=86400)
state = replace(eight.rules.states.load(eight.state), armies=(10**9,) * 8)
Match.objects.filter(pk=eight.pk).update(state=eight.rules.states.dump(state))
play_on(eight, moves=8)
talk.say(match_id=eight.id, user=others[0], text=f"@{{me.username}} " + "W" * 200)

cards, rules = list(CARDS), duelled.rules
mine = Player(tuple(cards[13:]), tuple(cards[:8]), (Ship(cards[8], True), Ship(cards[9], True)))
theirs = Player((), tuple(cards[10:12]), (Ship(cards[12], True),))
full = replace(rules.states.load(duel(me, others[1])[0].state), players=(mine, theirs), deck=())
station = practice.start(user=me, rules=rules, options={{}}, origin=rules.states.dump(full), seat=0, level="recruit")

boards = {{
    "room": open_room(me, *others[:4], seats=8),
    "two": start(me, others[0]),
    "ten-regions": start(me, *others),
    "billion": eight,
    "station": station,
    "result": ended,
    "duel-result": duelled,
}}
pages = {{name: match.get_absolute_url() for name, match in boards.items()}}
print(json.dumps(pages | {{
    "room-settings": pages["room"] + "settings/",
    "round": pages["result"] + "rounds/1/",
    "replay": pages["result"] + "replay/?step=11",
    "duel-replay": pages["duel-result"] + "replay/?step=5",
    "review": pages["result"] + "review/?seat=all",
    "duel-review": pages["duel-result"] + "review/?seat=all",
    "profile": f"/players/{{others[0].username}}/",
    "own-profile": f"/players/{{me.username}}/",
    "unsubscribe": f"/unsubscribe/{{Preferences.of(me).unsubscribe_key}}/",
}}))
"""

SIGNED_IN = [
    "/",
    "/play/",
    "/play/new/",
    "/inbox/",
    "/leaderboards/outpost/",
    "/statistics/",
    "/replays/",
    "/replays/upload/",
    "/reports/",
    "/settings/",
    "/settings/notices/",
    "/settings/time/",
    "/settings/blocked/",
    "/settings/tokens/",
    "/settings/data/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
]
SIGNED_OUT = [
    "/",
    "/learn/",
    "/learn/outpost/",
    "/learn/outpost18/",
    "/leaderboards/outpost18/",
    "/api/v1/docs",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-x/",
    "/accounts/confirm-email/x/",
    "/accounts/inactive/",
    "/m/ZZZZZZ/",
    "/players/nobody/",
    "/nowhere/",
]


def crowd(site, player, checkout):
    """The paths of the pages that exist only now, by name."""
    return json.loads(
        site.shell(f"import sys; sys.path.append({str(checkout)!r})\n" + SET_UP.format(name=player.name))
    )
