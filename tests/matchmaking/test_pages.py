"""Finding a match through the pages."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.services import practice
from matchmaking.models import Ticket
from tests.games.web.test_live_regions import Tab
from tests.support.accounts import PASSWORD, sign_up, verified_player
from tests.support.matches import allocate, browser_of
from tests.support.queue import ask, latest, wait

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.once]
QUICK = {"game": "outpost", "pace": "quick"}


def test_a_visitor_queues_as_a_guest_and_a_waiting_player_accepts_them(ann):
    anns, visitors = browser_of(ann), Client()
    waiting_page = anns.post("/queue/", QUICK).url
    assert "Nobody else is waiting" in anns.get(waiting_page).text
    assert visitors.get("/queue/").status_code == 302
    assert visitors.post("/queue/", QUICK | {"seats": "many"}).status_code == 422
    assert User.objects.count() == 1

    guests_page = visitors.post("/queue/", QUICK).url
    assert "1 wants only a rated match." in visitors.get(guests_page).text
    assert visitors.get(waiting_page).status_code == 404
    assert "1 is a guest or wants an unrated match." in anns.get(waiting_page).text
    match_page = anns.post(f"{waiting_page}accept-unrated/").url
    assert visitors.get(guests_page).url == match_page == ann.tickets.get().match.get_absolute_url()
    assert "too late to cancel" in visitors.post(f"{guests_page}cancel/", follow=True).text


def test_a_guest_who_signs_in_keeps_their_place_and_is_not_queued_twice(client):
    account = verified_player()
    own = ask(account, pace="steady")
    quick, steady = (client.post("/queue/", QUICK | {"pace": pace}).url for pace in ("quick", "steady"))
    client.post("/accounts/login/", {"login": account.username, "password": PASSWORD})
    assert User.objects.get() == account
    assert "Stop looking" in client.get(quick).text
    assert "This search has ended" in client.get(steady).text
    assert latest(own).is_waiting


def test_where_there_are_no_guests_the_press_is_kept_through_signing_up(settings, client):
    settings.GUESTS = False
    page = sign_up(client, "Newcomer", client.post("/queue/", QUICK).url)
    assert "Looking for a match" in page.text
    assert Ticket.objects.get().rated


def test_the_counts_are_of_others_who_could_be_paired_now(clock, ann, bob, cat, dan):
    User.objects.filter(pk=cat.pk).update(kind="bot")
    ask(ann), ask(cat), ask(bob, seats=4), ask(dan, seats=4)
    assert "1 waiting" not in browser_of(ann).get("/play/").text
    assert "2 waiting" in Client().get("/play/").text
    visitors = Tab(None, "/play/")
    assert "find" not in visitors.news()
    wait(clock, ann, bob, cat, seconds=31)
    drawn = visitors.news()["find"]
    assert (drawn.count("1 waiting"), drawn.count("2 waiting")) == (2, 0)


def test_without_scripts_the_refreshing_page_keeps_the_place_and_says_when_it_is_lost(clock, ann):
    anns, ticket = browser_of(ann), ask(ann)
    for _ in range(3):
        wait(clock, seconds=25)
        assert 'http-equiv="refresh"' in anns.get(ticket.get_absolute_url()).text
    wait(clock, minutes=1)
    page = anns.get(ticket.get_absolute_url()).text
    assert "You were away from the site" in page
    assert 'http-equiv="refresh"' not in page


def test_any_page_tells_of_the_match_until_the_player_has_moved(ann, bob):
    tab = Tab(ann, practice.play_a_bot(user=ann, game="outpost").get_absolute_url())
    assert "searching" not in tab.news()
    ticket = ask(ann)
    assert ticket.get_absolute_url() in tab.news()["searching"]
    match = ask(bob).match
    assert match.get_absolute_url() in tab.news()["searching"]
    assert "is ready" not in Tab(ann, match.get_absolute_url()).news()["searching"]
    allocate(match, bob)
    assert "searching" not in tab.news()
    allocate(match, ann)
    assert "is ready" not in tab.news()["searching"]


def test_a_player_who_is_held_back_is_told_why(ann, bob):
    ask(ann), ask(bob)
    ticket = ask(ann, pace="steady")
    Ticket.objects.filter(pk=ticket.pk).update(ready_at=timezone.now() + timedelta(minutes=2))
    page = browser_of(ann).get(ticket.get_absolute_url()).text
    assert "so you wait longer" in page
    assert "once your live match is over" in page


@pytest.mark.parametrize(
    ("action", "after"), [("cancel", ("cancelled", True)), ("forgive", ("waiting", False))]
)
def test_an_operator_cancels_a_ticket_or_forgives_a_no_show(ann, action, after):
    ticket = ask(ann)
    Ticket.objects.update(is_no_show=True)
    staff = browser_of(User.objects.create_superuser("Root"))
    form = {"action": action, "_selected_action": ticket.pk}
    assert "Ann" in staff.post("/admin/matchmaking/ticket/", form, follow=True).text
    assert (latest(ticket).status, latest(ticket).is_no_show) == after
