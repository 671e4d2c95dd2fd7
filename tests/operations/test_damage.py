"""Each kind of damage against every page and job."""

import re
from itertools import cycle

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from accounts.models import User
from coach import reviews
from coach.models import Review
from games.models import Match, Outage, Status
from games.refusals import Damaged
from games.services import audit, away, bots, heartbeats, operator, play, talk
from games.terms import DAY
from leaderboards import ledger
from notifications import dispatch
from notifications.models import Preferences
from operations import player_data
from tests.support import damage
from tests.support.matches import Api, allocate, browser_of, fresh, open_room, play_on, start

pytestmark = pytest.mark.slow

RUNNING = damage.PLAIN | damage.PLAIN_WHILE_RUNNING | damage.DEEP
# A kind of damage that can strike at any time meets either a running or a finished match, in turns.
AT_ANY_TIME = list(zip(damage.PLAIN | damage.DEEP, cycle((False, False, True, True, True))))
MOMENTS = [
    *AT_ANY_TIME,
    *((name, False) for name in damage.PLAIN_WHILE_RUNNING),
    *((name, True) for name in damage.ONCE_FINISHED),
]
# The two games take turns too, and the two databases share the cases, two at a time.
CASES = [
    pytest.param(name, is_finished, game, id=f"{name}, {'finished' if is_finished else 'running'}, {game}")
    for number, ((name, is_finished), game) in enumerate(zip(MOMENTS, cycle(("outpost", "outpost18"))))
    if number // 2 % 2 == settings.ON_POSTGRES
]
DOWNLOAD = "/settings/data/download/"
ADMIN = "/admin/games/match/"


@pytest.fixture
def staff(db):
    return browser_of(User.objects.create_superuser("Olga"))


def damaged_match(ann, bob, name, *, is_finished=False, game="outpost"):
    match = play_on(start(ann, bob, game=game, rated=True, turn_seconds=DAY, reserve_seconds=0), moves=4)
    talk.say(match_id=match.id, user=bob, text=f"Good luck, @{ann}")  # So that her inbox has a notice.
    if is_finished:
        play.resign(match_id=match.id, user=bob)
    (RUNNING | damage.ONCE_FINISHED)[name](fresh(match))
    return match


def visit_everything(match, user):
    """No page may fail, and the test client raises if one does."""
    browser, api, url = browser_of(user), Api(user), match.get_absolute_url()
    calendar = f"/calendar/{Preferences.of(user).calendar_key}.ics"
    for path in ("/", "/inbox/", "/play/", "/replays/", f"/players/{user}/", calendar, DOWNLOAD):
        assert browser.get(path).status_code == 200, path
    for part in ("rounds/1/", "replay/", "replay/?step=99", "export/", "review/", ""):
        assert browser.get(url + part).status_code < 500, part
    assert api.get("/matches").status_code == 200
    for route in ("", "/moves", "/replay", "/chat"):
        assert api.get(f"/matches/{match.id}{route}").status_code < 500, route


def run_every_job(clock):
    clock.advance(minutes=1, down=["web"])
    clock.recover()
    clock.sweep_after(days=2)
    for job in (bots.play_due_turns, ledger.count_new_results, dispatch.check_notices):
        job()
    assert not heartbeats.is_time_owed()
    assert heartbeats.why_nothing_is_settled() == ""


def assert_shown_as_damaged(match, user, staff):
    browser = browser_of(user)
    assert f"Match {match.code} cannot be loaded" in browser.get("/").text
    assert "A damaged match" in browser.get("/inbox/").text
    page = browser.get(match.get_absolute_url())
    assert (page.status_code, "This match is damaged" in page.text) == (409, True)
    assert [row["code"] for row in browser.get(DOWNLOAD).json()["damaged_matches"]] == [match.code]
    answer = Api(user).get(f"/matches/{match.id}")
    assert (answer.status_code, "damaged" in answer.json()["detail"]) == (409, True)
    assert [row["code"] for row in Api(user).get("/matches").json()["damaged"]] == [match.code]
    listed = staff.get(ADMIN, {"damage": "damaged"})
    assert (list(listed.context["cl"].result_list), "Damaged: " in listed.text) == ([match], True)


@pytest.mark.parametrize(("name", "is_finished", "game"), CASES)
def test_a_damaged_match_is_shown_breaks_nothing_and_can_be_voided(
    clock, ann, bob, cat, staff, capsys, name, is_finished, game
):
    match = damaged_match(ann, bob, name, is_finished=is_finished, game=game)
    sound = start(ann, cat)
    assert "Damaged: " in staff.get(f"{ADMIN}{match.id}/change/").text
    if name in damage.PLAIN | damage.PLAIN_WHILE_RUNNING:
        assert_shown_as_damaged(match, ann, staff)
    visit_everything(match, ann)

    with pytest.raises(CommandError, match="1 of 2 matches differ"):
        call_command("refold")
    assert match.code in capsys.readouterr().out
    assert_shown_as_damaged(match, ann, staff)
    moves = match.moves.count()
    run_every_job(clock)
    assert (match.moves.count(), bob.misses.count(), fresh(sound).round) == (moves, 0, 2)

    operator.void(match_id=match.id)
    run_every_job(clock)
    visit_everything(match, ann)
    assert "voided this match" in browser_of(ann).get(match.get_absolute_url()).text
    assert call_command("refold") == "All 1 matches agree with their logs."


@pytest.mark.parametrize("name", list(RUNNING)[settings.ON_POSTGRES :: 2])
def test_damage_that_nobody_has_found_yet_stops_no_job_ban_or_deletion(clock, ann, bob, cat, dan, name):
    swept, left_alone = damaged_match(cat, dan, name), damaged_match(ann, bob, name)
    Review.objects.create(match=swept)
    reviews.write_due_reviews()
    away.go(user=bob, length=away.ALLOWANCE)
    assert Api(ann).post(f"/matches/{left_alone.id}/chat", {"text": "Hello"}).status_code < 500
    operator.ban(user=bob)
    player_data.delete_account(ann)
    run_every_job(clock)
    assert list(User.objects.filter(is_active=True).order_by("username")) == [cat, dan]


@pytest.mark.parametrize("name", damage.PLAIN | damage.PLAIN_WHILE_RUNNING)
def test_nobody_misses_a_deadline_in_a_match_that_will_not_load(clock, ann, bob, name):
    match = damaged_match(ann, bob, name)
    clock.sweep_after(days=2)
    assert (match.moves.count(), ann.misses.count(), fresh(match).is_damaged) == (4, 0, True)


def test_a_page_that_fails_marks_its_match_for_every_list(ann, bob, staff):
    match = damaged_match(ann, bob, "bad round scores")
    browser_of(bob).get(match.get_absolute_url())
    assert_shown_as_damaged(match, ann, staff)


def test_a_damaged_match_is_not_counted_among_the_moves_that_are_due(ann, bob):
    sound, damaged = start(ann, bob), start(ann, bob)

    def counts():
        page = browser_of(ann).get(sound.get_absolute_url()).text
        return re.findall(r"(?:Your move|Next match) · (\d)", page)

    assert counts() == ["2", "1"]
    damage.add_a_move(damaged)
    audit.inspect(damaged.id)
    assert counts() == ["1"]


def test_a_move_that_the_database_refuses_for_damage_is_no_outage(clock, ann, bob):
    match = damaged_match(ann, bob, "a move too many")
    with pytest.raises(Damaged):
        allocate(match, ann, 1)
    clock.recover()
    assert (fresh(match).is_damaged, Outage.objects.count()) == (True, 0)


def test_public_lists_show_a_damaged_match(client, ann, bob):
    running, finished = (damaged_match(ann, bob, "empty state", is_finished=over) for over in (False, True))
    for path, match in (("/play/", running), ("/replays/", finished), ("/players/Ann/", finished)):
        assert f"Match {match.code} cannot be loaded" in client.get(path).text


def test_the_download_keeps_ones_own_moves_in_a_damaged_match_and_nobody_elses(ann, bob):
    match = damaged_match(ann, bob, "empty state")
    [row] = player_data.all_data(ann)["damaged_matches"]
    assert [move["entry"]["seat"] for move in row["your_moves"]] == [match.seats.get(user=ann).number] * 2


@pytest.mark.parametrize("name", ["unknown game", "bad options", "every seat missing"])
def test_a_damaged_room_is_shown_and_expires(clock, ann, staff, name):
    room = open_room(ann)
    RUNNING[name](room)
    assert f"Match {room.code} cannot be loaded" in browser_of(ann).get("/").text
    assert "Damaged: " in staff.get(ADMIN).text
    visit_everything(room, ann)
    clock.sweep_after(days=1)
    assert fresh(room).status == Status.CANCELLED


def test_a_match_cancelled_after_its_start_but_not_voided_differs_from_its_log(ann, bob):
    match = start(ann, bob)
    Match.objects.update(status=Status.CANCELLED)
    assert "the log does not fold to its stored status" in audit.differences(fresh(match))
    operator.void(match_id=match.id)
    assert audit.differences(fresh(match)) == []


def test_a_mended_match_plays_on_once_it_is_checked(ann, bob, staff):
    match = damaged_match(ann, bob, "empty state")
    audit.inspect(match.id)
    Match.objects.update(state=match.state)
    assert "Mended." in staff.get(ADMIN).text
    staff.post(ADMIN, {"action": "check_logs", "_selected_action": [match.id]})
    assert allocate(match, ann, 1)
