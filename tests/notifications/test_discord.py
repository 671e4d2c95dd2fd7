import pytest

from tests.notifications.test_webhook_and_push import hook, save, status


@pytest.mark.parametrize("version", ["", "v6/", "v10/"])
def test_discord_is_asked_in_version_10_and_a_thread_is_kept(wait, receiver, ann, version):
    hook(ann, receiver, f"/api/{version}webhooks/1/s3cret?thread_id=7")
    save(ann, do="test", transport="webhook")
    wait()
    assert [request.path for request in receiver.requests] == [
        "/api/v10/webhooks/1/s3cret?thread_id=7&wait=true"
    ]


@pytest.mark.parametrize(
    ("header", "body"),
    [("100500", b'{"retry_after": 100.5}'), ("101", b"[]"), ("Mon, 04 Jan 2027 12:01:41 GMT", b"Slow down")],
)
def test_the_wait_comes_from_the_body_and_else_from_the_header(wait, receiver, ann, header, body):
    hook(ann, receiver)
    receiver.answers = [(429, {"Retry-After": header}, body)]
    save(ann, do="test", transport="webhook")
    wait(seconds=100)
    assert status("webhook") == "retrying"
    wait(seconds=1)
    assert status("webhook") == "sent"


def test_a_forum_channel_without_a_thread_says_what_to_add(wait, receiver, ann):
    hook(ann, receiver)
    receiver.answers = [(400, {}, b'{"message": "It needs a thread", "code": 220001}')]
    save(ann, do="test", transport="webhook")
    wait()
    assert (status("webhook"), "Add ?thread_id=" in hook(ann, receiver).text) == ("failed", True)
