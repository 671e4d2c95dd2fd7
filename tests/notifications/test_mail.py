from datetime import UTC, datetime

import pytest
from django.test import Client

from games.services import talk
from games.terms import DAY
from notifications.models import Delivery
from tests.support.mail import text
from tests.support.matches import allocate, browser_of, sleeps, start

pytestmark = pytest.mark.once


def test_page_and_mail_give_the_same_instant_with_the_zone_named(clock, wait, smtp, ann, bob):
    sleeps(bob, "Europe/Paris")
    ann.time_zone = "America/New_York"
    ann.save()
    clock.set(datetime(2027, 3, 27, 1, 30, tzinfo=UTC))
    match = start(ann, bob, turn_seconds=DAY)
    wait()
    [mail] = smtp.messages
    page = browser_of(ann).get(match.get_absolute_url()).text
    for shown in (page, text(mail), text(mail, "html")):
        assert "Sat 27 Mar 21:30 (America/New York)" in shown
        assert match.get_absolute_url() in shown
    assert "Sun 28 Mar 08:00 (Europe/Paris)" in browser_of(bob).get(match.get_absolute_url()).text


def test_a_rivals_numbers_are_in_no_mail(wait, smtp, ann, bob):
    match = start(ann, bob, turn_seconds=DAY)
    allocate(match, bob, 37, 21, 42)
    wait()
    other = start(ann, bob, turn_seconds=DAY)
    allocate(other, bob, 1)
    wait()
    first, second = (
        text(mail).replace(one.code, "") for mail, one in zip(smtp.messages, (match, other), strict=True)
    )
    assert first == second


def test_chat_stays_text_in_mail(wait, smtp, ann, bob):
    match = start(ann, bob)
    talk.say(match_id=match.id, user=bob, text="@Ann <b>hi</b>\nBcc: x@example.org")
    wait()
    [mail] = smtp.messages
    assert ("&lt;b&gt;hi" in text(mail, "html"), "<b>hi</b>" in text(mail), mail["Bcc"]) == (True, True, None)


def test_an_unverified_address_gets_nothing_and_the_log_says_why(wait, smtp, ann, bob):
    ann.emailaddress_set.update(verified=False)
    start(ann, bob, turn_seconds=DAY)
    wait()
    assert smtp.messages == []
    assert "address is not verified" in browser_of(ann).get("/settings/notices/").text


def test_one_click_unsubscribes_and_a_get_only_asks(wait, smtp, ann, bob):
    def mails_after_a_new_match():
        start(ann, bob, turn_seconds=DAY)
        wait()
        return len(smtp.messages)

    mails_after_a_new_match()
    assert smtp.messages[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, program = smtp.messages[0]["List-Unsubscribe"].strip("<> "), Client(enforce_csrf_checks=True)
    program.get(link)
    assert mails_after_a_new_match() == 2
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert mails_after_a_new_match() == 2


def test_mail_is_retried_with_back_off_until_the_server_returns(wait, smtp, ann, bob, caplog):
    smtp.stop()
    start(ann, bob, turn_seconds=DAY)
    attempts = []
    for _ in range(8):
        wait(seconds=15)
        attempts.append(Delivery.objects.first().attempts)
    assert attempts == [1, 2, 2, 3, 3, 3, 3, 4]
    assert "Connection refused" in caplog.text
    smtp.start()
    wait(minutes=2)
    assert (len(smtp.messages), {delivery.status for delivery in Delivery.objects.all()}) == (1, {"sent"})


def test_with_no_mail_server_the_site_says_so(wait, ann):
    browser = browser_of(ann)
    browser.post("/settings/notices/", {"do": "test", "transport": "email"})
    wait()
    page = browser.get("/settings/notices/").text
    assert ("This site has no mail server" in page, "To the console only" in page) == (True, True)


@pytest.mark.parametrize(
    ("step", "answer", "is_final", "reason"),
    [
        ("RCPT", "550 5.1.1 <relay@example.org>: User unknown", True, "refused your address (550)"),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", True, "refused your address (550)"),
        ("RCPT", "452 4.2.2 Mailbox full", False, "refused your address (452)"),
        ("RCPT", "554 5.7.1 <ann@example.org>: Relay access denied", False, "not at fault"),
        ("RCPT", "454 4.7.1 Relay access denied", False, "not at fault"),
        ("RCPT", "550 relay not permitted", False, "not at fault"),
        ("RCPT", "530 Must issue a STARTTLS command first", False, "not at fault"),
        ("MAIL", "553 That address is not yours", False, "not at fault"),
        ("DATA", "554 5.7.1 This looks like spam", True, "refused the message (554)"),
        ("DATA", "451 4.3.0 Try again later", False, "refused the message (451)"),
    ],
)
def test_only_a_refusal_that_cannot_be_mended_is_final(wait, smtp, ann, bob, step, answer, is_final, reason):
    smtp.refusals[step] = answer
    start(ann, bob, turn_seconds=DAY)
    wait()
    assert reason in browser_of(ann).get("/settings/notices/").text
    smtp.refusals.clear()
    wait(minutes=2)
    assert len(smtp.messages) == (0 if is_final else 1)
