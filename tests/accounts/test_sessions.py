"""What a visitor with no account can leave in the database."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.resume import LONGEST_FORM
from tests.support.accounts import sign_up


def kept_for():
    return Session.objects.get().expire_date - timezone.now()


def test_a_visitors_session_lasts_a_week_and_a_players_a_year(clock):
    browser = Client()
    entrance = browser.post("/play/challenge/", {"name": "Ann"}).url
    assert kept_for() == timedelta(days=7)
    sign_up(browser, "Sam", entrance)
    assert kept_for() == timedelta(days=365)
    assert browser.cookies["sessionid"]["max-age"] == 365 * 24 * 3600


@pytest.mark.parametrize(("length", "status", "rows"), [(30, 302, 1), (LONGEST_FORM, 422, 0)])
def test_only_a_form_of_a_real_size_is_kept(db, length, status, rows):
    answer = Client().post("/play/challenge/", {"name": "x" * length})
    assert (answer.status_code, Session.objects.count()) == (status, rows)
