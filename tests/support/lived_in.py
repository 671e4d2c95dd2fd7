"""A player who has used every feature, so that each link to an account has a row."""

from datetime import timedelta

from django.contrib.admin.models import CHANGE
from django.contrib.admin.models import LogEntry as AdminLogEntry
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts import mail, tokens
from accounts.models import FirstPress, User
from accounts.providers import links
from clubs import membership
from clubs.tournaments import delays, entries, invitations, organising
from coach import reviews
from games.reading.export import export
from games.rules import record
from games.services import away, lobby, talk, uploads
from games.terms import Terms
from leaderboards import ledger
from moderation.models import Report
from notifications.models import Preferences
from people import friendships
from tests.support.accounts import verified_player
from tests.support.clubs import new_club
from tests.support.matches import look, open_room, play_on, seat, start
from tests.support.people import befriend, come_online
from tests.support.puzzles import solve, todays
from tests.support.queue import ask
from tests.support.tournaments import begin, set_up


def player_with_everything(name):
    player = verified_player(name)
    friend, admirer, pest = (User.objects.create_user(other) for other in ("Friend", "Admirer", "Pest"))
    _play(player, friend)
    _join_in(player, friend)
    befriend(player, friend)
    friendships.ask(user=admirer, other=player)
    player.blocked.add(pest)
    pest.blocked.add(player)
    Report.objects.create(reporter=player, player=pest, player_name=pest.username, text="Rude")
    Report.objects.create(reporter=pest, player=player, player_name=name, text="Ruder")
    _set_up_the_account(player)
    return User.objects.get(pk=player.pk)


def _play(player, rival):
    finished = play_on(start(player, rival, rated=True, options={"round_limit": 3}))
    ledger.count_new_results()
    reviews.ask(match=look(finished, player), user=player)
    uploads.keep(user=player, data=record.write(export(finished.id)).encode())
    series = start(player, rival, game="outpost18", first_to=2)
    talk.say(match_id=series.id, user=player, text="Good luck")
    talk.save_note(match_id=series.id, user=player, text="Bluffs")
    lobby.create(host=rival, terms=Terms(game="outpost"), rivals=[player.username])
    room = open_room(rival, player)
    lobby.remove(match_id=room.id, host=rival, seat_id=seat(room, player).pk)
    solve(player, todays())
    ask(player, pace="daily")
    player.misses.create(at=timezone.now())
    away.go(user=player, length=timedelta(days=1))


def _join_in(player, other):
    membership.remove(club=new_club(other, player), organiser=other, name=player.username)
    own = begin(player, player, other, club=new_club(player, other), stages=2)
    organising.announce(tournament_id=own.pk, user=player, text="Welcome")
    delays.pause(tournament_id=own.pk, user=player, length=timedelta(days=1, microseconds=1))
    entries.withdraw(tournament_id=own.pk, user=player)
    invitations.invite(tournament_id=set_up(other).pk, user=other, names=player.username)
    invitations.invite(tournament_id=set_up(player).pk, user=player, names=other.username)


def _set_up_the_account(player):
    tokens.issue(user=player, label="laptop")
    links.store(player, links.Identity("github", "42", player.username, "", "", False))
    mail.queue(player, "password_changed", to=player.email)
    Preferences.of(player)
    player.devices.create(endpoint="https://push.example.org/1", keys={})
    come_online(player)
    FirstPress.objects.create(key="pressed", user=player)
    player.groups.add(Group.objects.create(name="Moderators"))
    player.user_permissions.add(Permission.objects.first())
    AdminLogEntry.objects.create(user=player, object_repr="A match", action_flag=CHANGE)
