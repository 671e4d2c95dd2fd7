import pytest

from tests.support.mail import MailServer
from tests.support.receiver import Receiver
from tests.support.servers import wait_for
from tests.support.site import Site

pytestmark = pytest.mark.once

SEND_TESTS = """
from accounts.models import User
from notifications import dispatch
from notifications.models import Preferences
user = User.objects.create_user("Ann")
user.emailaddress_set.create(email="ann@example.org", verified=True)
Preferences.objects.create(user=user, webhook_url="{url}/api/webhooks/1/s3cret")
dispatch.send_test(user=user, transport="webhook")
dispatch.send_test(user=user, transport="email")
"""
END_THE_LEASE = "UPDATE notifications_delivery SET due_at = now() WHERE transport = 'webhook' RETURNING id"
WEBHOOK_STATUS = "SELECT status FROM notifications_delivery WHERE transport = 'webhook'"


def test_a_hung_webhook_delays_no_mail_and_survives_a_killed_worker(tmp_path, production_database, request):
    smtp = MailServer()
    smtp.start()
    request.addfinalizer(smtp.stop)
    with Receiver() as receiver:
        variables = {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "OUTPOST_WEBHOOK_HOSTS": receiver.url}
        with Site(tmp_path, production_database, **variables) as site:
            receiver.may_answer.clear()
            site.shell(SEND_TESTS.format(url=receiver.url))
            wait_for(lambda: receiver.requests and smtp.messages, "the mail, while the webhook hangs")
            site.worker.kill()
            assert site.query(END_THE_LEASE)
            site.worker.start()
            # Not answered sooner: the worker's second process outlives the kill by a moment.
            wait_for(lambda: len(receiver.requests) > 1, "the second try")
            receiver.may_answer.set()
            wait_for(lambda: site.query(WEBHOOK_STATUS) == [("sent",)], "the delivery's record")
            assert site.url in smtp.messages[0]["List-Unsubscribe"]
            assert "s3cret" not in site.logs()
