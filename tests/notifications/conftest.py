import pytest

from games.services import deadlines
from notifications import delivery, dispatch
from notifications.transports import SENDERS


@pytest.fixture
def wait(clock):
    """Every job runs, the time passes, and every job runs again. By default that sends what was gathering."""

    def run_jobs():
        deadlines.sweep()
        dispatch.check_notices()
        for sender in SENDERS:
            delivery.send_due(sender)

    def wait(**length):
        run_jobs()
        clock.advance(**length or {"seconds": dispatch.GATHER.seconds})
        run_jobs()

    return wait


@pytest.fixture
def ann(ann):
    ann.email = "ann@example.org"
    ann.save()
    ann.emailaddress_set.create(email=ann.email, verified=True, primary=True)
    return ann
