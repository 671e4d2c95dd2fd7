"""A club's webhook, against a receiver on loopback."""

import pytest

from clubs import channel, channel_delivery, organising, still_to_move
from clubs.channel import Topic, Words
from clubs.models import ChannelPost
from operations import player_data
from outpost_site import jobs
from tests.support.clubs import club_match, new_club
from tests.support.matches import Api, allocate, browser_of, start

DISCORD, SLACK = "/api/webhooks/1/s3cret", "/services/s3cret"


@pytest.fixture
def club(clock, receiver, ann, bob, cat):
    return hooked(
        new_club(ann, bob, cat, private=True, name="@everyone <!here> *Guard*"), ann, receiver.url + SLACK
    )


@pytest.fixture
def lines(monkeypatch):
    """A topic whose subject is its number of lines."""
    topic = Topic(
        "lines", "Lines", lambda count: Words(count, [f"Line_{n:030}" for n in range(int(count))], "/")
    )
    monkeypatch.setitem(channel.TOPICS, topic.name, topic)
    return topic


def hooked(club, organiser, url):
    organising.set_webhook(club=club, organiser=organiser, url=url)
    club.refresh_from_db()
    return club


def settings_page(user, club, **form):
    browser, path = browser_of(user), f"/clubs/{club.pk}/settings/"
    return browser.post(path, form, follow=True) if form else browser.get(path)


def test_the_test_button_posts_the_name_as_text_with_no_mention(club, receiver, ann):
    for path in (SLACK, DISCORD):
        settings_page(ann, club, do="webhook", webhook=f" {receiver.url}{path} ")
        assert "Waiting" in settings_page(ann, club, do="test").text
        channel_delivery.send_due()
    slack, discord = (request.json for request in receiver.requests)
    assert (slack["text"].splitlines()[0], slack["mrkdwn"]) == ("@everyone &lt;!here&gt; *Guard*", False)
    assert discord["content"].startswith(r"**\@everyone \<!here\> \*Guard\***")
    assert discord["allowed_mentions"] == {"parse": []}
    assert settings_page(ann, club).text.count(">Sent<") == 2


def test_the_address_is_shown_to_nobody_and_only_known_hosts_are_taken(club, ann, bob):
    shown = [settings_page(user, club).text + Api(user).get(f"/clubs/{club.pk}").text for user in (ann, bob)]
    assert "s3cret" not in f"{shown} {player_data.all_data(ann)}"
    refused = Api(ann).put(f"/clubs/{club.pk}/webhook", {"url": "https://example.invalid/api/webhooks/1/x"})
    assert refused.json()["code"] == "bad_webhook_address"


def test_a_host_that_is_no_longer_allowed_is_not_posted_to(club, receiver, ann, settings):
    settings_page(ann, club, do="test")
    settings.EXTRA_WEBHOOK_ORIGINS = []
    channel_delivery.send_due()
    assert (receiver.requests, ChannelPost.objects.get().reason_code) == ([], "webhook_removed")


def test_posts_keep_their_order_through_a_retry_and_a_long_one_is_cut(clock, club, receiver, lines):
    hooked(club, club.memberships.get(is_organiser=True).user, receiver.url + DISCORD)
    receiver.answers = [(429, {}, b'{"retry_after": 100}')]
    for count in ("1", "300"):
        channel.post(club, lines, count)
    assert "channels" not in jobs.idle_jobs()
    for seconds, sent in ((0, 1), (99, 1), (1, 3)):
        clock.advance(seconds=seconds)
        channel_delivery.send_due()
        assert len(receiver.requests) == sent
    texts = [request.json["content"] for request in receiver.requests]
    assert [text.splitlines()[0] for text in texts] == ["**1**", "**1**", "**300**"]
    assert 1900 < len(texts[2]) <= 2000
    assert f"…and {300 - texts[2].count('Line')} more on the page.\n<http" in texts[2]
    assert "channels" in jobs.idle_jobs()


def test_a_webhook_that_is_gone_is_removed_and_the_organiser_sees_why(club, receiver, ann, lines):
    receiver.answers = [(404, {}, b"")]
    channel.post(club, lines, "1"), channel.post(club, lines, "2")
    channel_delivery.send_due()
    club.refresh_from_db()
    assert (club.webhook_url, len(receiver.requests)) == ("", 1)
    assert "no longer exists" in settings_page(ann, club).text


def test_the_channel_hears_once_who_is_still_to_move(clock, club, receiver, ann, bob, cat, dan):
    def posted_after(**length):
        receiver.requests.clear()
        clock.advance(**length)
        still_to_move.post_due(), still_to_move.post_due()
        channel_delivery.send_due()
        return [request.json["text"].splitlines()[1:-1] for request in receiver.requests]

    allocate(club_match(club, ann, bob), ann, 1)
    start(ann, dan, turn_seconds=86400)
    clock.advance(minutes=30)
    allocate(club_match(club, ann, cat), ann, 1)
    clock.advance(hours=1)
    later = club_match(club, ann, cat)
    assert posted_after(hours=20, minutes=29) == []
    club_match(club, ann, bob, turn_seconds=3600)
    assert posted_after(minutes=1) == [["Bob has 2 hours left.", "Cat has 2 hours 30 minutes left."]]
    assert posted_after(minutes=45) == []
    allocate(later, cat, 1)
    assert posted_after(minutes=45) == [["Ann has 2 hours left."]]


def test_a_reminder_is_dropped_if_everyone_moves_before_it_is_sent(clock, club, receiver, ann, bob):
    match = club_match(club, ann, bob)
    clock.advance(hours=22)
    still_to_move.post_due()
    assert ChannelPost.objects.count() == 1
    allocate(match, ann, 1), allocate(match, bob, 1)
    channel_delivery.send_due()
    assert (receiver.requests, ChannelPost.objects.count()) == ([], 0)


def test_a_post_does_not_wait_for_a_clock_that_was_put_back(clock, club, receiver, lines):
    clock.step(hours=1)
    clock.recover()
    channel.post(club, lines, "1")
    clock.step(hours=-1)
    clock.recover()
    channel_delivery.send_due()
    assert len(receiver.requests) == 1
