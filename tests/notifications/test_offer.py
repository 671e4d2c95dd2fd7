"""The one offer of reminders in a long match."""

import json
from base64 import urlsafe_b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services import lobby
from games.terms import DAY
from notifications.models import Preferences
from tests.games.web.test_live_regions import Tab
from tests.support.accounts import verified_player
from tests.support.matches import browser_of, open_room, page, start

OFFER = "nothing will remind you"


def test_it_is_made_once_and_only_to_a_player_who_keeps_someone_waiting_for_days(ann, bob, cat):
    long = start(ann, bob, turn_seconds=DAY)
    for match, user in ((start(ann, bob), ann), (start(ann, bots=1, turn_seconds=DAY), ann), (long, cat)):
        assert OFFER not in page(match, user)
    assert OFFER in page(long, ann)
    assert OFFER not in page(long, ann) + page(start(ann, cat, turn_seconds=DAY), ann)


def test_a_live_update_does_not_use_it_up(ann, bob):
    room = open_room(ann, turn_seconds=DAY, auto_start=True)
    tab = Tab(ann, room.get_absolute_url())
    lobby.join(match_id=room.id, user=bob)
    assert OFFER not in tab.news()["match"]
    assert OFFER in page(room, ann)


def test_a_player_who_can_be_reminded_is_checked_once_a_match_and_told_when_that_ends(clock, settings, bob):
    settings.HAS_MAIL_SERVER, scout = True, verified_player()
    match = start(scout, bob, turn_seconds=DAY)
    assert OFFER not in page(match, scout)
    with CaptureQueriesContext(connection) as queries:
        page(match, scout)
    assert not [query for query in queries if "notifications_device" in query["sql"]]

    Preferences.objects.update(unsubscribed=["email"])
    clock.advance(days=1)
    match = start(scout, bob, turn_seconds=DAY)
    assert "Remind me by e-mail" in page(match, scout)
    answer = browser_of(scout).post("/settings/notices/remind-me/", {"next": match.get_absolute_url()})
    wanted = [Preferences.of(scout).wants("email", kind) for kind in ("reminder", "your_move", "mention")]
    assert (answer.url, wanted) == (match.get_absolute_url(), [True, True, False])


@pytest.mark.parametrize(
    ("has_mail_server", "address", "other_way"),
    [
        (False, "verified", "webcal://testserver/calendar/"),
        (True, "unverified", "action_send"),
        (True, "", "action_add"),
    ],
)
def test_the_way_besides_push_is_one_that_this_site_has(
    settings, ann, bob, has_mail_server, address, other_way
):
    settings.HAS_MAIL_SERVER = has_mail_server
    if address:
        bob.emailaddress_set.create(email="bob@example.org", verified=address == "verified")
    assert other_way in page(start(ann, bob, turn_seconds=DAY), bob)


def test_a_subscription_turns_push_on_and_a_bad_one_says_why(ann):
    key = (
        ec.generate_private_key(ec.SECP256R1())
        .public_key()
        .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    keys = {"p256dh": urlsafe_b64encode(key).decode(), "auth": urlsafe_b64encode(b"0" * 16).decode()}
    good = json.dumps({"endpoint": "https://fcm.googleapis.com/fcm/send/1", "keys": keys})
    for subscription, says in (("{}", "cannot be used"), (good, "Push is on")):
        form = {"subscription": subscription, "next": "/learn/"}
        assert says in browser_of(ann).post("/settings/notices/remind-me/", form, follow=True).text
    assert ann.devices.count() == 1
