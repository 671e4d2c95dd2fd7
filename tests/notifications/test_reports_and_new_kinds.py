import pytest
from django.test import Client

from accounts.models import User
from moderation import notices
from moderation.models import Report
from notifications import dispatch
from notifications.kinds import KINDS
from notifications.models import Preferences
from notifications.transports import inbox
from tests.support.accounts import verified_player
from tests.support.matches import browser_of


@pytest.fixture
def report(clock, ann, bob):
    User.objects.filter(pk=verified_player("Keeper").pk).update(is_staff=True, is_superuser=True)
    browser_of(ann).post("/reports/", {"player": "bob", "text": "Rude"})
    return Report.objects.get()


def test_the_operator_is_told_of_a_report_until_it_is_answered(wait, smtp, report, ann):
    keeper = User.objects.named("Keeper")
    wait()
    assert [(mail["To"], mail["Subject"]) for mail in smtp.messages] == [
        (keeper.email, "New report: Moderation")
    ]
    assert (inbox.unread(keeper).count(), inbox.unread(ann).count()) == (1, 0)
    browser_of(keeper).post(f"/admin/moderation/report/{report.pk}/change/", {"answer": "Thank you."})
    wait()
    assert (inbox.unread(keeper).count(), smtp.messages[-1]["To"]) == (0, ann.email)


def test_a_report_outlives_both_accounts(report, ann, bob):
    ann.delete()
    bob.delete()
    admin, path = browser_of(User.objects.named("Keeper")), f"/admin/moderation/report/{report.pk}/change/"
    assert ("Bob" in admin.get(path).text, "Ann" in admin.get(path).text) == (True, False)
    assert admin.post(path, {"answer": "Noted."}).status_code == 302


def by_the_link(user):
    Client().post(f"/unsubscribe/{Preferences.of(user).unsubscribe_key}/")


def by_unticking_all(user):
    browser_of(user).post("/settings/notices/", {"do": "choices", "inbox": list(KINDS)})


@pytest.mark.parametrize("unsubscribe", [by_the_link, by_unticking_all])
def test_unsubscribing_covers_a_kind_added_later(wait, smtp, report, ann, monkeypatch, unsubscribe):
    with monkeypatch.context() as earlier:
        earlier.delitem(KINDS, "answer")
        unsubscribe(ann)
    dispatch.notify(notices.ANSWER, report)
    wait()
    assert (smtp.to(ann), inbox.unread(ann).count()) == ([], 1)


def test_ticking_a_box_subscribes_again_and_overrides_a_default(ann):
    by_the_link(ann)
    assert not Preferences.of(ann).wants("push", "answer")
    browser_of(ann).post("/settings/notices/", {"do": "choices", "email": ["finished"], "push": ["answer"]})
    wants = Preferences.of(ann).wants
    assert (wants("email", "finished"), wants("email", "started"), wants("push", "answer")) == (
        True,
        False,
        True,
    )


def test_the_settings_list_the_kinds_about_matches_before_all_others(ann):
    names = [kind.name for kind, _ in browser_of(ann).get("/settings/notices/").context["rows"]]
    assert names[0] == "invitation"
    assert names.index("mention") < min(map(names.index, ("club_organiser", "tournament_check_in", "answer")))
