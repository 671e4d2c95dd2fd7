"""Notices and mail in the pseudo-language, by every way that they travel."""

from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts import mail
from accounts.models import User
from clubs import membership
from clubs.tournaments import creating, invitations, organising
from games.rules import GAMES
from games.services import lobby, operator, play, talk
from games.terms import DAY, Terms
from matchmaking import tickets
from matchmaking.notices import TICKET_EXPIRED
from matchmaking.pools import Pool
from moderation import notices
from moderation.models import Report
from notifications import dispatch
from notifications.kinds import KINDS
from notifications.models import Notice, Preferences
from notifications.transports.push import BODY_LIMIT
from people import friendships
from tests.notifications.test_webhook_and_push import hook, phone, save
from tests.support import tournaments
from tests.support.accounts import new_mail
from tests.support.clubs import new_club
from tests.support.mail import text
from tests.support.matches import browser_of, finish, open_room, seat, start
from tests.translations.pseudo import english_in, is_english

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.usefixtures("pseudo_language", "clock")]


def english_in_mail(message):
    lines = [message["Subject"], *text(message).splitlines()]
    return [*filter(is_english, lines), *english_in(text(message, "html"))]


def test_every_kind_of_mail_about_an_account(smtp, ann):
    ann.emailaddress_set.create(email="new@example.org")
    for kind in mail.KINDS:
        mail.queue(ann, kind, to="new@example.org" if kind == "verify" else ann.email, detail="бот")
    sent = new_mail(smtp)
    assert len(sent) == len(mail.KINDS)
    assert [line for message in sent for line in english_in_mail(message)] == []


def cause_notices_about_tournaments(ann, bob):
    played = tournaments.begin(bob, ann, bob, name="Лига", stages=1)
    organising.announce(tournament_id=played.pk, user=bob, text="Привет")
    tournaments.play_stage(played)
    coming = tournaments.set_up(bob, ann, name="Кубок")
    organising.withdraw(tournament_id=coming.pk, user=bob, number=1, reason="Шум")
    invitations.invite(tournament_id=coming.pk, user=bob, names="Ann")
    soon = timezone.now() + timedelta(minutes=5)
    settings = tournaments.settings_for(name="Блиц", terms={"turn_seconds": 60}, starts_at=soon)
    live = creating.create(organiser=bob, settings=settings)
    # Ann joined too long ago to count as checked in.
    live.entrants.create(user=ann, number=1, here_at=timezone.now() - timedelta(hours=1))
    tournaments.run(live)


def cause_every_kind_of_notice(game, ann, bob, cat):
    """Pauses whenever there is something to send, with the hours that should then pass."""
    for rated in (True, False):
        lobby.create(host=bob, terms=Terms(game=game, rated=rated), rivals=["Ann"])
    lobby.leave(match_id=lobby.create(host=ann, terms=Terms(game=game), rivals=["Bob"]).id, user=bob)
    room = open_room(bob, ann, game=game, turn_seconds=60)
    lobby.remove(match_id=room.id, host=bob, seat_id=seat(room, ann).pk)
    lobby.cancel(match_id=open_room(bob, ann, game=game, turn_seconds=60).id, host=bob)
    finish(ann, bob, game=game)
    finish(bob, ann, game=game)
    play.resign(match_id=start(ann, bob, cat).id, user=ann)
    operator.void(match_id=start(ann, bob, game=game).id)
    club = new_club(bob, ann, name="Стража")
    membership.add_organiser(club=club, organiser=bob, name="Ann")
    membership.remove(club=club, organiser=bob, name="Ann")
    report = Report.objects.create(reporter=ann, player=bob, text="жалоба")
    dispatch.notify(notices.REPORT, report)
    dispatch.notify(notices.ANSWER, report)
    friendships.ask(user=ann, other=cat)
    friendships.accept(user=cat, other=ann)
    friendships.ask(user=bob, other=ann)
    dispatch.notify(TICKET_EXPIRED, tickets.join(user=ann, pool=Pool(game, "daily", 2)))
    for transport in ("email", "push", "webhook", "calendar"):
        save(ann, do="test", transport=transport)
    for reserve in (0, DAY):
        match = start(ann, bob, game=game, turn_seconds=DAY, reserve_seconds=reserve)
    talk.say(match_id=match.id, user=bob, text="@Ann привет")
    cause_notices_about_tournaments(ann, bob)
    yield from [0.1, 19, 0.1, 5, 0.1, 19, 0.1, 5, 0.1, 24, 24, 24, 0.1]


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_notice_by_every_transport(wait, smtp, receiver, ann, bob, cat, game):
    User.objects.filter(pk=ann.pk).update(is_staff=True)
    hook(ann, receiver)
    device, browser, english, lines = phone(ann, receiver), browser_of(ann), [], []
    for hours in cause_every_kind_of_notice(game, ann, bob, cat):
        wait(hours=hours)
        for page in ("/inbox/", "/settings/notices/"):
            english += english_in(browser.get(page).text)
        feed = Calendar.from_ical(browser.get(f"/calendar/{Preferences.of(ann).calendar_key}.ics").content)
        lines += [part[name] for part in feed.walk() for name in ("summary", "description") if name in part]
    pushes = [device.read(request) for request in receiver.requests if "push" in request.path]
    posts = [request.json["content"] for request in receiver.requests if "webhooks" in request.path]
    assert all([smtp.messages, pushes, posts, lines])
    assert set(Notice.objects.filter(user=ann).values_list("kind", flat=True)) == set(KINDS)
    for push in pushes:
        is_cut_short = len(push["body"]) == BODY_LIMIT  # Its last word may then be part of a name.
        lines += [push["title"], push["body"].rsplit(maxsplit=1)[0] if is_cut_short else push["body"]]
    lines += [line for post in posts for line in post.splitlines()]
    english += [line for message in smtp.messages for line in english_in_mail(message)]
    assert sorted({*english, *filter(is_english, lines)}) == []
