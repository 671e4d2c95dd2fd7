"""Setting a tournament up and organising it, through the pages."""

from datetime import UTC, datetime, timedelta

import pytest

from clubs.models import Tournament
from tests.support.clubs import new_club
from tests.support.matches import browser_of
from tests.support.tournaments import acts, begin, entrant, play_out, points, run, set_up, table_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock"), pytest.mark.once]

NEW = "/tournaments/new/?sent=key"


def form(user, **changes):
    """The form's own first values, with these changed."""
    shown = browser_of(user).get(NEW).context["form"]
    fields = [*shown, *shown.options["outpost"]]
    first = {field.html_name: field.value() for field in fields if field.value() not in (None, False)}
    return first | {"name": "Winter League"} | changes


def act(user, tournament, name, /, *, sure=False, **fields):
    data = {f"{name}-{field}": value for field, value in fields.items()} | {"do": name}
    address = f"{tournament.get_absolute_url()}organise/"
    return browser_of(user).post(address, data | ({"sure": "yes"} if sure else {}), follow=True)


def test_a_name_is_enough_and_a_form_sent_twice_makes_the_one_that_it_showed(ann):
    shown, fields = browser_of(ann).get(NEW).context["draft"], form(ann)
    first, second = (browser_of(ann).post(NEW, fields) for _ in range(2))
    made = Tournament.objects.get()
    assert first.url == second.url == made.get_absolute_url()
    assert (made.stage_count, made.ends_by) == (shown.stage_count, shown.ends_by)


def test_the_start_and_the_deadlines_are_in_the_organisers_zone(ann):
    ann.time_zone = "Europe/Paris"
    ann.save()
    club = new_club(ann)
    fields = form(ann, starts_at="2027-01-11T18:00", schedule="6 pm", schedule_days="weekdays", club=club.pk)
    browser_of(ann).post(NEW, fields)
    made = Tournament.objects.get()
    assert (made.starts_at, made.club) == (datetime(2027, 1, 11, 17, tzinfo=UTC), club)
    assert made.terms.schedule.zone == "Europe/Paris"


def test_the_dates_are_worked_out_before_anything_is_made(ann):
    fields = form(
        ann, name="", format="round_robin", seats=4, most_players=6, stage_seconds="1 week", outlook=""
    )
    for headers in ({}, {"HX-Request": "true"}):
        html = browser_of(ann).post(NEW, fields, headers=headers).text
        assert "5 stages of up to 7 days" in html
        assert "Monday 15 February 2027" in html
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"starts_at": "2026-01-01T10:00"}, "That start has already passed."),
        ({"starts_at": "0001-01-01T00:00"}, "That start has already passed."),
        ({"starts_at": "9999-12-31T23:59"}, "at most a year away"),
        ({"stages": "9" * 30}, "The number of stages must be from 1 to 20."),
        ({"most_players": "3", "final": 8}, "can go through to a final"),
        ({"stage_seconds": "soon"}, "Give a number and a unit"),
        ({"club": "1"}, "is not a valid UUID"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(ann, changes, cause):
    html = browser_of(ann).post(NEW, form(ann, **changes)).text
    assert cause in html
    assert 'value="Winter League"' in html
    assert not Tournament.objects.exists()


def test_an_invitation_reports_each_name_that_it_could_not_invite(ann, bob, cat):
    tournament = set_up(ann, cat)
    html = act(ann, tournament, "invite", names="@bob, Cat\nnobody").text
    for sentence in ("1 player was invited.", "No player was found for: nobody.", "invited already: Cat."):
        assert sentence in html
    assert "You are invited" in browser_of(bob).get("/").text


@pytest.mark.parametrize(
    ("name", "fields", "logged"),
    [
        ("start", {}, "started_early"),
        ("withdraw", {"number": 1}, "withdrew"),
        ("cancel", {"reason": "Snow"}, "cancelled"),
    ],
)
def test_a_final_act_asks_first_and_is_for_organisers_only(ann, bob, cat, name, fields, logged):
    tournament = set_up(ann, bob, cat)
    assert act(bob, tournament, name, sure=True, **fields).status_code == 403
    asked = act(ann, tournament, name, **fields).text
    assert 'name="sure"' in asked
    assert all(f'name="{name}-{field}" value="{value}"' in asked for field, value in fields.items())
    assert logged not in acts(tournament)
    act(ann, tournament, name, sure=True, **fields)
    assert logged in acts(tournament)


def test_an_extension_that_is_sent_twice_counts_once(ann, bob):
    tournament = begin(ann, ann, bob)
    end = tournament.stages.get().ends_at
    for _ in range(2):
        html = act(ann, tournament, "extend", length="2 days", delays_so_far=0).text
    assert tournament.stages.get().ends_at == end + timedelta(days=2)
    assert 'value="2 days"' in html
    assert 'name="extend-delays_so_far" value="1"' in html


def test_an_organiser_pauses_resumes_announces_and_admits(ann, bob, cat):
    tournament = begin(ann, ann, bob, stages=3)
    assert (
        "The clocks are paused until" in act(ann, tournament, "pause", length="1 week", delays_so_far=0).text
    )
    assert "The clocks are paused until" not in act(ann, tournament, "resume").text
    assert "Bring a phone" in act(ann, tournament, "announce", text="Bring a phone").text
    assert "No player is called" in act(ann, tournament, "admit", name="nobody").text
    act(ann, tournament, "admit", name="cat")
    assert acts(tournament)[-4:] == ["paused", "resumed", "announced", "admitted"]


def test_a_correction_asks_first_and_a_finished_tournament_runs_again(ann, bob):
    tournament = play_out(begin(ann, ann, bob, stages=1))
    table = table_of(tournament, ann)
    address = f"{tournament.get_absolute_url()}tables/{table.pk}/correct/"
    assert address in browser_of(ann).get(tournament.get_absolute_url()).text
    winner = entrant(tournament, bob).number
    places = {f"correct-place{at}": 1 if one == winner else 2 for at, one in enumerate(table.players)}
    assert "Give first place at this table to Bob?" in browser_of(ann).post(address, places).text
    assert points(tournament) == {"Ann": 1, "Bob": 0}
    assert "Bob wins" in browser_of(ann).post(address, places | {"sure": "yes"}, follow=True).text
    assert "2nd" in browser_of(ann).get(address).text
    again = act(ann, tournament, "again", name=" Spring league ")
    assert run(tournament).successor.name == "Spring league"
    assert "This is the new tournament." in again.text
    assert again.redirect_chain[-1][0] == run(tournament).successor.get_absolute_url()


def test_an_organiser_learns_that_a_clubs_tournament_invites_only_members(ann, bob):
    answer = act(ann, set_up(ann, club=new_club(ann)), "invite", names="Bob")
    assert "Only the club’s members can be invited." in answer.text
