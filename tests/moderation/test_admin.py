from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import SignupLink, User
from games.models import ChatMessage, Status
from games.services import talk
from leaderboards import ledger
from moderation.admin import site
from moderation.models import Report
from tests.support.matches import Api, allocate, browser_of, duel, finish, fresh, seat, start


def act(admin, action, row, **answer):
    path = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
    return admin.post(path, {"action": action, "_selected_action": row.pk, **answer}, follow=True).text


def test_no_admin_page_shows_or_filters_by_a_live_secret(admin, ann, bob):
    match, _, _ = duel(ann, bob)
    talk.say(match_id=match.id, user=ann, text="Hello")
    pages = [admin.get("/admin/")]
    for model in site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        pages += [admin.get(path), *(admin.get(f"{path}{row.pk}/change/") for row in model.objects.all())]
    assert {page.status_code for page in pages} == {200}
    shown = "".join(page.text for page in pages)
    assert [secret for secret in (match.seed, *match.state["deck"]) if secret in shown] == []
    for query in (
        "games/match/?seed__startswith=a",
        "games/match/?state__icontains=x",
        "games/chatmessage/?match__seed=a",
    ):
        assert admin.get(f"/admin/{query}").status_code == 400


def test_a_ban_ends_sessions_tokens_matches_and_the_place_on_the_board(admin, ann, bob):
    finish(ann, bob)
    match, browser, api = start(ann, bob), browser_of(ann), Api(ann)

    def listed():
        ledger.count_new_results()
        return [row["name"] for row in Api().get("/leaderboards/outpost?provisional=true").json()["items"]]

    assert ("Ban these players?" in act(admin, "ban", ann), fresh(match).status) == (True, Status.RUNNING)
    act(admin, "ban", ann, sure="yes")
    assert (browser.get("/inbox/").status_code, api.get("/matches").status_code) == (302, 401)
    assert (fresh(match).ending, listed()) == ("forfeit", ["Bob"])
    act(admin, "unban", ann)
    assert (api.get("/matches").status_code, listed()) == (200, ["Ann", "Bob"])


def test_players_banned_in_one_action_do_not_beat_each_other_and_staff_are_spared(admin, ann, bob):
    match = start(ann, bob)
    form = {"action": "ban", "_selected_action": [user.pk for user in User.objects.all()], "sure": "yes"}
    assert "Staff cannot be banned" in admin.post("/admin/accounts/user/", form, follow=True).text
    assert [user.username for user in User.objects.filter(is_active=True)] == ["Operator"]
    assert fresh(match).status == Status.ABANDONED


def test_a_deadline_is_extended_for_this_round_only_and_a_match_is_voided(clock, admin, ann, bob):
    match = start(ann, bob)
    deadline = seat(match, ann).deadline_at
    act(admin, "extend_a_day", match)
    clock.sweep_after(hours=2)
    assert seat(match, ann).deadline_at == deadline + timedelta(days=1)
    allocate(match, ann, 1)
    allocate(match, bob, 1)
    assert seat(match, ann).deadline_at == deadline + timedelta(hours=2)
    assert ("cannot be undone" in act(admin, "void", match), fresh(match).status) == (True, Status.RUNNING)
    act(admin, "void", match, sure="yes")
    assert fresh(match).status == Status.CANCELLED
    assert "No clock is running" in act(admin, "extend_an_hour", match)


def test_a_message_is_reported_removed_and_the_report_answered(admin, ann, bob, cat):
    talk.say(match_id=start(ann, bob).id, user=bob, text="Something rude")
    message, browser = ChatMessage.objects.get(), browser_of(ann)
    assert "Something rude" not in browser_of(cat).get("/reports/", {"message": message.pk}).text
    browser.post(f"/reports/?message={message.pk}", {"player": "bob", "text": "Uncalled for"})
    act(admin, "remove", message)
    report = Report.objects.get()
    assert (report.quoted, ChatMessage.objects.count()) == ("Bob: Something rude", 0)
    admin.post(f"/admin/moderation/report/{report.pk}/change/", {"answer": "Removed, thank you."})
    assert "has answered" in browser.get("/inbox/").text
    assert "Removed, thank you." in browser.get("/reports/").text


def test_sign_up_by_invitation_takes_a_link_with_a_use_left(db, settings):
    settings.SIGNUP = "invitation"
    key = SignupLink.objects.create(note="Ann").key
    for name, link in (("Stranger", "wrong"), ("Ann", key), ("Late", key)):
        client = Client()
        client.get(f"/invitation/{link}/")
        client.post("/accounts/signup/", {"username": name, "password1": "plum-orchard-9"})
    assert [user.username for user in User.objects.all()] == ["Ann"]


def test_metrics_need_their_token_and_show_the_backlog(clock, client, settings, ann, bob):
    assert client.get("/metrics").status_code == 404
    settings.METRICS_TOKEN = "s3cret"
    allocate(start(ann, bob), ann, 1)
    clock.advance(hours=1, seconds=7)
    assert client.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 401
    shown = client.get("/metrics", headers={"Authorization": "Bearer s3cret"}).text
    for line in (
        "sweep_lag_seconds 7.0",
        "oldest_undelivered_notice_seconds 3607.0",
        "sockets",
        "move_seconds_count",
    ):
        assert f"outpost_{line}" in shown


@pytest.mark.once
def test_the_first_page_leads_to_every_list(admin_client):
    page = admin_client.get("/admin/").text
    lists = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in site._registry]
    assert [address for address in lists if f'href="{address}' not in page] == []
