"""Each limit holds on the path that players really take."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.token_views import MOST_TOKENS
from core import limits
from moderation.models import Report
from tests.support.matches import Api, browser_of, open_room


def test_invitations_are_limited(clock, ann, bob):
    api, room = Api(ann), open_room(ann)
    for _ in range(limits.INVITATIONS.most):
        limits.INVITATIONS.spend(ann.pk)
    answer = api.post(f"/matches/{room.id}/invitations", {"name": "Bob"})
    assert (answer.status_code, bob.invitations.count()) == (429, 0)
    clock.advance(seconds=int(answer["Retry-After"]))
    assert api.post(f"/matches/{open_room(ann).id}/invitations", {"name": "Bob"}).status_code == 200


def test_reports_are_limited(clock, ann, bob):
    browser, most = browser_of(ann), limits.REPORTS.most
    answers = [browser.post("/reports/", {"player": "Bob", "text": "Rude"}) for _ in range(most + 1)]
    assert (answers[-1].status_code, Report.objects.count()) == (429, most)


def test_tokens_are_limited(ann):
    browser = browser_of(ann)
    answers = [browser.post("/settings/tokens/", {"label": "Bot"}) for _ in range(MOST_TOKENS + 1)]
    assert ("Revoke one first" in answers[-1].text, ann.tokens.count()) == (True, MOST_TOKENS)


@pytest.mark.parametrize(
    ("rate", "path", "form"),
    [
        (limits.NEW_ROOMS, "/play/bot/outpost/", {}),
        (limits.NEW_ROOMS, "/learn/outpost/lesson/", {}),
        (limits.TESTS, "/settings/notices/", {"do": "test", "transport": "inbox"}),
        (limits.UPLOADS, "/replays/upload/", {"file": SimpleUploadedFile("match.json", b"{}")}),
    ],
)
def test_a_spent_rate_refuses_its_page(clock, ann, rate, path, form):
    for _ in range(rate.most):
        rate.spend(ann.pk)
    assert browser_of(ann).post(path, form).status_code == 429
