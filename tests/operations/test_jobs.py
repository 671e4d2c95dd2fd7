"""Which jobs the scheduler sends a tick."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import AccountMail
from coach import reviews
from core.jobs import Job, Timetable
from games.services import heartbeats, operator, play
from notifications import dispatch
from outpost_site.jobs import JOBS, SWEEP, idle_jobs
from tests.support.matches import look, start

CAN_BE_IDLE = {job.name for job in JOBS if job.waiting}


def with_work():
    return CAN_BE_IDLE - idle_jobs()


def run(name):
    """The job must be seen to have work before it runs, and none afterwards."""
    assert name in with_work()
    next(job for job in JOBS if job.name == name).work()
    assert name not in with_work()


def test_on_a_quiet_site_one_query_finds_every_frequent_job_idle(clock, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert idle_jobs() == {job.name for job in JOBS if job.seconds < 60}


def test_a_deadline_is_work_from_the_moment_it_falls(clock, ann, bob):
    start(ann, bob, turn_seconds=60)
    clock.advance(seconds=59.9)
    assert "sweep" not in with_work()
    clock.advance(seconds=0.1)
    run("sweep")


def test_a_bots_turn_is_work(clock, ann):
    start(ann, bots=1)
    run("bots")


def test_an_outage_is_work(clock):
    clock.advance(minutes=1, down=["web"])
    heartbeats.beat("web")
    run("outages")


def test_a_result_its_review_and_its_voiding_are_work(clock, ann, bob):
    match = start(ann, bob, rated=True)
    play.resign(match_id=match.id, user=bob)
    run("ratings")
    reviews.ask(match=look(match, ann), user=ann)
    run("reviews")
    operator.void(match_id=match.id)
    run("ratings")


def test_a_notice_is_work_and_then_its_delivery_for_that_transport_alone(clock, ann, bob):
    ann.emailaddress_set.create(email="ann@example.org", verified=True, primary=True)
    start(ann, bob, turn_seconds=86400)
    run("notices")
    assert with_work() == set()
    clock.advance(seconds=dispatch.GATHER.seconds)
    assert with_work() == {"email"}
    run("email")


def test_account_mail_is_work(clock, client, ann):
    ann.emailaddress_set.create(email="ann@example.org", verified=True, primary=True)
    client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    assert AccountMail.objects.filter(due_at__lte=timezone.now()).exists()
    run("account-mail")


def test_no_job_counts_as_idle_in_a_database_where_the_sweep_does_not_run(clock):
    clock.advance(minutes=1, down=["sweep"])
    assert idle_jobs() == set()


def test_an_idle_sweep_can_lose_several_ticks_before_it_looks_like_an_outage():
    assert 4 * timedelta(seconds=SWEEP.idle_seconds) < heartbeats.SILENCE


def test_ticks_repeat_while_a_job_has_work_and_come_seldom_while_it_has_none():
    timetable = Timetable([Job("job", 1, print, idle_seconds=10)])
    times = [step / 2 for step in range(50)]
    ticks = [now for now in times if timetable.take_due(now, idle=[] if 12.5 <= now < 15 else ["job"])]
    assert ticks == [0, 10, 12.5, 13.5, 14.5, 24.5]
