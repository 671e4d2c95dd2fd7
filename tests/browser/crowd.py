"""A site with something on every kind of page, and boards as crowded as they get."""

import json

SET_UP = """
import json
from dataclasses import replace
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from accounts.models import SignupLink, User
from clubs.tournaments import organising as running
from coach import reviews
from games.rules.outpost18.cards import CARDS
from games.rules.outpost18.position import Player, Ship
from games.services import lobby, operator, practice, talk
from leaderboards import ledger
from matchmaking import tickets
from matchmaking.pools import Pool
from moderation.models import Report
from notifications.models import Preferences
from people import friendships
from puzzles import attempts, serving
from tests.support.clubs import club_room, new_club
from tests.support import tournaments
from tests.support.matches import *
from tests.support.schedules import ON_SCHEDULE

me = User.objects.named("{name}")
others = [User.objects.create_user(f"Commander_W{{me.pk}}_{{n}}_".ljust(30, "W")) for n in range(7)]
for _ in range(5):
    finish(me, *others[:3])
ended, duelled = play_on(start(me, *others, rated=True), moves=11), play_on(start(me, others[0], game="outpost18"), moves=10)
for match in (ended, duelled):
    for leaving in match.seats.all()[1:]:
        play.resign(match_id=match.id, user=leaving.user)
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

User.objects.filter(pk=me.pk).update(is_staff=True, is_superuser=True)
report = Report.objects.create(reporter=me, player=others[0], text="W" * 200)
SignupLink.objects.create(note="The club")
address = EmailAddress.objects.create(user=me, email=f"{{others[1]}}@example.org")
for asker, asked in ((me, others[0]), (others[0], me), (others[1], me), (me, others[2])):
    friendships.ask(user=asker, other=asked)
voided = start(me, others[2])
operator.void(match_id=voided.id)

series = start(me, *others, first_to=5, turn_seconds=86400)
for leaving in others:
    play.resign(match_id=series.id, user=leaving, series=leaving == others[0])

club, listed_club = new_club(me, *others[:3], private=True), new_club(others[0])
club_room(club, others[1])

league = tournaments.play_stage(tournaments.begin(me, me, *others, name="W" * 60, terms={{"seats": 4}}, final=4))
running.announce(tournament_id=league.pk, user=me, text="W" * 200)
cup = tournaments.play_out(tournaments.begin(me, me, *others[:2], format="round_robin", final=2))
tournament_pages = {{
    "tournament-open": tournaments.set_up(others[0], *others).get_absolute_url(),
    **{{f"league-{{path}}": league.get_absolute_url() + path for path in ("", "screen/", "organise/", "players/1/", "log/")}},
    **{{f"cup-{{path}}": cup.get_absolute_url() + path for path in ("", "cross-table/", "bracket/")}},
}}

solved, missed, hinted = (serving.find(game, which, me) for game, which in (("outpost18", "today"), ("outpost", "today"), ("outpost", "hard")))
attempts.answer(user=me, puzzle=solved, actions=solved.data["solution"])
attempts.answer(user=me, puzzle=missed, actions=[{{"type": "allocate", "soldiers": [0, 0, 0, 0]}}])
attempts.take_hint(user=me, puzzle=hinted)

boards = {{
    "series-result": series,
    "series": fresh(series).next_game,
    "room": open_room(me, *others[:4], seats=8),
    "invitation": lobby.create(host=others[0], terms=Terms(game="outpost18", **ON_SCHEDULE), rivals=[me.username]),
    "night": lobby.create(host=me, terms=Terms(game="outpost", seats=8), rivals=[others[5].username], games_night=True),
    "voided": voided,
    "watching": play_on(start(*others[:3]), moves=4),
    "two": start(me, others[0]),
    "ten-regions": start(me, *others),
    "billion": eight,
    "station": station,
    "result": ended,
    "duel-result": duelled,
}}
pages = {{name: match.get_absolute_url() for name, match in boards.items()}}
print(json.dumps(pages | tournament_pages | {{
    "puzzle-solved": solved.get_absolute_url(),
    "puzzle-missed": missed.get_absolute_url() + "?show=try",
    "puzzle-hinted": hinted.get_absolute_url(),
    "room-settings": pages["room"] + "settings/",
    "screen-room": pages["room"] + "screen/",
    "screen": pages["billion"] + "screen/",
    "screen-duel-result": pages["duel-result"] + "screen/",
    "club": club.get_absolute_url(),
    "club-members": club.get_absolute_url() + "members/",
    "club-settings": club.get_absolute_url() + "settings/",
    "club-invitation": f"/c/{{listed_club.code}}/",
    "ticket": tickets.join(user=me, pool=Pool("outpost", "daily", 3)).get_absolute_url(),
    "round": pages["result"] + "rounds/1/",
    "replay": pages["result"] + "replay/?step=11",
    "duel-replay": pages["duel-result"] + "replay/?step=5",
    "review": pages["result"] + "review/?seat=all",
    "duel-review": pages["duel-result"] + "review/?seat=all",
    "profile": f"/players/{{others[0].username}}/",
    "own-profile": f"/players/{{me.username}}/",
    "verify": f"/accounts/confirm-email/{{EmailConfirmationHMAC(address).key}}/",
    "reset": f"/accounts/password/reset/key/{{user_pk_to_url_str(me)}}-{{default_token_generator.make_token(me)}}/",
    "admin-report": f"/admin/moderation/report/{{report.pk}}/change/",
    "admin-match": f"/admin/games/match/{{eight.pk}}/change/",
    "unsubscribe": f"/unsubscribe/{{Preferences.of(me).unsubscribe_key}}/",
}}))
"""

SIGNED_IN = [
    "/",
    "/play/",
    "/play/new/",
    "/tournaments/",
    "/tournaments/new/",
    "/puzzles/",
    "/inbox/",
    "/friends/",
    "/clubs/",
    "/clubs/new/",
    "/watch/",
    "/leaderboards/outpost/",
    "/statistics/",
    "/replays/",
    "/replays/upload/",
    "/reports/",
    "/settings/",
    "/settings/notices/",
    "/settings/time/",
    "/settings/sign-out-everywhere/",
    "/settings/blocked/",
    "/settings/linked/",
    "/settings/tokens/",
    "/settings/bot/",
    "/leaderboards/outpost/?bots=true",
    "/settings/data/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/accounts/logout/",
    "/accounts/password/reset/key/done/",
    "/admin/",
    "/admin/games/match/",
    "/admin/people/friendship/",
    "/admin/matchmaking/ticket/",
    "/admin/accounts/signuplink/",
    "/admin/accounts/signuplink/add/",
]
SIGNED_OUT = [
    "/",
    "/learn/",
    "/puzzles/outpost18/today/",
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


MAILS = """
import json
from allauth.account.models import EmailAddress
from django.core import mail
from django.db import transaction
from django.test import Client, override_settings
from accounts.models import User
from notifications import account_mail, telling
from notifications.models import Preferences
from notifications.transports import TRANSPORTS
from notifications.transports.base import Message

me = User.objects.named("{name}")
# In a transaction, the site's own job cannot send these first.
with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"), transaction.atomic():
    visitor = Client(headers={{"host": "localhost"}})
    visitor.post("/accounts/signup/", {{"username": f"Reader{{me.pk}}", "password1": "plum-orchard-9", "email": f"reader{{me.pk}}@example.org"}})
    account_mail.send_due()
    EmailAddress.objects.filter(email=f"reader{{me.pk}}@example.org").update(verified=True)
    visitor.post("/accounts/password/reset/", {{"email": f"reader{{me.pk}}@example.org"}})
    account_mail.send_due()
    news = Message.of(telling.tell(list(me.notices.current()), me))
    TRANSPORTS["email"].send(Preferences.of(User.objects.named(f"Reader{{me.pk}}")), "", news)
print(json.dumps({{one.subject: one.alternatives[0].content for one in mail.outbox}}))
"""


def mails(site, player):
    """One of each kind as HTML, by subject."""
    return json.loads(site.shell(MAILS.format(name=player.name)))


def crowd(site, player, checkout):
    """The paths of the pages that exist only now, by name."""
    return json.loads(
        site.shell(f"import sys; sys.path.append({str(checkout)!r})\n" + SET_UP.format(name=player.name))
    )
