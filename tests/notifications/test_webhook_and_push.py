import base64
import json
from datetime import UTC, datetime

import pytest
from py_vapid import Vapid

from core.refusals import Illegal
from games.services import talk
from games.terms import DAY
from notifications.models import Delivery, Preferences
from notifications.transports import push, webhook
from tests.support.matches import browser_of, sleeps, start
from tests.support.receiver import Phone

pytestmark = [pytest.mark.slow, pytest.mark.once]


def save(user, **form):
    return browser_of(user).post("/settings/notices/", form, follow=True)


def hook(user, receiver, path="/api/webhooks/1/s3cret"):
    return save(user, do="webhook", webhook=f" {receiver.url}{path} ")


def phone(user, receiver, path="/push/1"):
    device = Phone(receiver.url + path)
    save(user, do="add_device", subscription=json.dumps(device.subscription))
    return device


def status(transport):
    return Delivery.objects.filter(transport=transport).last().status


def test_discord_gets_plain_text_that_pings_nobody(wait, receiver, ann, bob):
    assert "s3cret" not in hook(ann, receiver).text
    talk.say(match_id=start(ann, bob, turn_seconds=DAY).id, user=bob, text="@Ann @everyone **[a](b)**")
    wait()
    [request] = receiver.requests
    assert (request.path.endswith("?wait=true"), request.json["allowed_mentions"]) == (True, {"parse": []})
    assert r"\@everyone \*\*\[a\](b)\*\*" in request.json["content"]


def test_slack_gets_escaped_text(wait, receiver, ann, bob):
    hook(ann, receiver, "/services/T/B/s3cret")
    talk.say(match_id=start(ann, bob, turn_seconds=DAY).id, user=bob, text="@Ann <!channel> & co")
    wait()
    assert "&lt;!channel&gt; &amp; co" in receiver.requests[0].json["text"]


def test_many_matches_fit_discords_and_pushs_limits(wait, receiver, ann, bob):
    hook(ann, receiver)
    phone(ann, receiver)
    for _ in range(16):
        talk.say(match_id=start(ann, bob, turn_seconds=DAY).id, user=bob, text="@Ann " + "😀" * 500)
    wait()
    pushed, posted = receiver.requests
    assert len(pushed.body) <= 4096
    assert (len(posted.json["content"]) <= 2000, "more in your inbox" in posted.json["content"]) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/x",
        "https://discord.com.example.org/api/webhooks/1/x",
        "https://hooks.slack.com@example.org/",
        "https://example.org/https://hooks.slack.com/",
        "https://hooks.slack.com/a\nb",
    ],
)
def test_other_webhook_hosts_are_refused_unasked(url):
    with pytest.raises(Illegal):
        webhook.check_address(url)


def test_a_host_that_is_no_longer_allowed_gets_nothing(wait, receiver, settings, ann):
    hook(ann, receiver)
    settings.EXTRA_WEBHOOK_ORIGINS = []
    save(ann, do="test", transport="webhook")
    wait()
    assert (receiver.requests, status("webhook")) == ([], "failed")


def test_a_429_is_retried_when_it_says(wait, receiver, ann):
    hook(ann, receiver)
    receiver.answers = [(429, {}, b'{"retry_after": 100.5}')]
    save(ann, do="test", transport="webhook")
    wait(seconds=100)
    assert status("webhook") == "retrying"
    wait(seconds=1)
    assert (status("webhook"), len(receiver.requests)) == ("sent", 2)


def test_a_404_removes_the_webhook_and_a_redirect_is_not_followed(wait, receiver, ann):
    hook(ann, receiver)
    receiver.answers = [(307, {"Location": f"{receiver.url}/elsewhere"}, b""), (404, {}, b"")]
    for count in (1, 2):
        save(ann, do="test", transport="webhook")
        wait(hours=1)
        assert (status("webhook"), len(receiver.requests)) == ("failed", count)
    assert Preferences.of(ann).webhook_url == ""


def test_a_push_decrypts_is_signed_and_outlives_a_phone_that_is_off(wait, receiver, ann, bob):
    device = phone(ann, receiver)
    match = start(ann, bob)
    wait()
    [request] = receiver.requests
    shown = device.read(request)
    assert (shown["title"], shown["url"].endswith(match.get_absolute_url())) == (
        "Your move: Outpost with Bob",
        True,
    )
    assert "Your deadline is Mon 4 Jan 13:00 (UTC)" in shown["body"]
    assert Vapid.verify(request.headers["Authorization"])
    assert request.headers["Authorization"].endswith(push.public_key())
    assert (int(request.headers["TTL"]), len(request.headers["Topic"])) == (86400, 32)


def test_each_device_is_retried_or_forgotten_by_itself(wait, receiver, ann):
    for number in range(3):
        phone(ann, receiver, f"/push/{number}")
    receiver.answers = [(410, {}, b""), (503, {}, b""), (201, {}, b"")]
    save(ann, do="test", transport="push")
    wait(minutes=1)
    assert (ann.devices.count(), len(receiver.requests)) == (2, 4)


@pytest.mark.parametrize(
    "subscription",
    [
        None,
        {"endpoint": 5},
        Phone("https://example.org/push").subscription,
        {
            **Phone("https://fcm.googleapis.com/x").subscription,
            "keys": {"p256dh": "A" * 87, "auth": "A" * 22},
        },
    ],
    ids=["null", "no keys", "unknown host", "bad key"],
)
def test_an_unusable_subscription_is_refused(ann, subscription):
    assert save(ann, do="add_device", subscription=json.dumps(subscription)).status_code == 422


def test_a_push_waits_for_the_morning_while_mail_does_not(clock, wait, smtp, receiver, ann, bob):
    sleeps(ann, "UTC")
    phone(ann, receiver)
    clock.set(datetime(2027, 1, 5, 3, tzinfo=UTC))
    start(ann, bob, turn_seconds=DAY)
    wait(hours=3)
    assert (len(smtp.messages), receiver.requests, status("push")) == (1, [], "held")
    wait(hours=1)
    assert len(receiver.requests) == 1


def test_kinds_are_chosen_for_each_transport(wait, smtp, receiver, ann, bob):
    hook(ann, receiver)
    save(ann, do="choices", webhook=["your_move"], email=["finished"])
    start(ann, bob, turn_seconds=DAY)
    wait()
    assert (smtp.messages, "has started" in receiver.requests[0].json["content"]) == ([], False)


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Club <games@example.org>", "", "mailto:games@example.org"),
        ("games@club", "https://play.example.org:8443", "https://play.example.org"),
        ("outpost@localhost", "", "mailto:nobody@example.org"),
        ("outpost@den.local", "https://den.local", "mailto:nobody@example.org"),
    ],
)
def test_pushes_name_a_contact_that_apple_takes_and_reuse_their_token(
    wait, receiver, settings, ann, sender, site, contact
):
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, site
    phone(ann, receiver)
    for _ in range(2):
        save(ann, do="test", transport="push")
        wait(minutes=30)
    [token] = {request.headers["Authorization"] for request in receiver.requests}
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    assert (claims["sub"], len(receiver.requests)) == (contact, 2)
