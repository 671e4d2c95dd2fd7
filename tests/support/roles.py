"""One user in each role, and a club with a room and a tournament for them to try."""

from accounts.models import User
from games.reading.export import export
from games.rules import record
from games.services import uploads
from leaderboards import ledger
from notifications.models import Preferences
from tests.support.clubs import club_match, club_room, new_club
from tests.support.matches import play_on, seat
from tests.support.puzzles import todays
from tests.support.queue import ask
from tests.support.tournaments import begin, set_up

# The member and the organiser are in the club, its room and its tournament, which the organiser runs.
# The organiser has blocked the blocked player. The banned one is a member. The rest are strangers.
ROLES = ("visitor", "guest", "player", "bot", "banned", "blocked", "member", "organiser", "staff")
INSIDERS = {"member", "organiser"}


def cast():
    traits = {
        "guest": {"kind": "guest"},
        "bot": {"kind": "bot"},
        "staff": {"is_staff": True, "is_superuser": True},
    }
    users = {role: User.objects.create_user(f"the-{role}", **traits.get(role, {})) for role in ROLES[1:]}
    users["organiser"].blocked.add(users["blocked"])
    User.objects.create_user("Invitee")
    return {"visitor": None, **users}


def scene(users, *, private):
    """The club's room, and the values that fill in the addresses of the rest."""
    organiser, member = users["organiser"], users["member"]
    club = new_club(organiser, member, users["banned"], User.objects.named("Invitee"), private=private)
    room = club_room(club, organiser, member, seats=4)
    tournament = begin(organiser, organiser, member, club=club, stages=3)
    finished = play_on(club_match(club, organiser, member, rated=True, options={"round_limit": 3}))
    ledger.count_new_results()
    todays("outpost18")  # Or each request would set it afresh.
    preferences = Preferences.of(organiser)
    return room, {
        "finished_code": finished.code,
        "members_seat": seat(room, member).pk,
        "open_to_all": set_up(organiser).pk,
        "upload_id": uploads.keep(user=organiser, data=record.write(export(finished.id)).encode()).pk,
        "calendar_key": preferences.calendar_key,
        "unsubscribe_key": preferences.unsubscribe_key,
        "tournament_id": tournament.pk,
        "table_id": tournament.tables.get().pk,
        "ticket_id": ask(organiser, pace="daily").pk,
        "club_code": club.code,
    }
