"""A delivery stores a code and values, and is worded when it is shown."""

import pytest

from core.refusals import NotNow
from notifications import dispatch
from notifications.models import Delivery
from notifications.reasons import Reason
from notifications.transports import SENDERS
from operations import player_data
from tests.support.matches import browser_of, start

REFUSED = "The mail server refused your address (452)."


@pytest.fixture
def refused(wait, smtp, ann, bob):
    smtp.refusals["RCPT"] = "452 4.2.2 Mailbox full"
    start(ann, bob, turn_seconds=86400)
    wait()
    return Delivery.objects.all()


def shown_to(user):
    return browser_of(user).get("/settings/notices/").text


def test_a_row_holds_no_sentence_and_the_page_and_the_download_word_it(refused, ann):
    stored = refused.values_list("reason", "reason_code", "reason_values")
    assert list(stored) == [("", "address_refused", {"status": 452})] * 2
    assert REFUSED in shown_to(ann)
    assert [one["reason"] for one in player_data.all_data(ann)["deliveries"]] == [REFUSED] * 2


def test_a_released_rows_sentence_is_shown_until_its_status_changes(refused, wait, smtp, ann):
    refused.update(reason="The mail server was 100% busy.", reason_code="", reason_values={})
    assert "The mail server was 100% busy." in shown_to(ann)
    smtp.refusals.clear()
    wait(minutes=2)
    assert [(one.status, one.explanation) for one in refused.all()] == [("sent", "")] * 2


def test_every_code_fits_its_column():
    assert max(map(len, Reason.values)) <= Delivery._meta.get_field("reason_code").max_length


@pytest.mark.parametrize("sender", SENDERS, ids=lambda sender: sender.id)
def test_a_test_notice_needs_its_transport_to_be_set_up(bob, sender):
    with pytest.raises(NotNow, match=f"^{sender.label} is not set up yet") as refusal:
        dispatch.send_test(user=bob, transport=sender.id)
    assert refusal.value.code == "transport_not_set_up"
