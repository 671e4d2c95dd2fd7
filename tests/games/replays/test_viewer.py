import re

import pytest

from accounts.models import User
from games.rules import GAMES
from games.services import uploads
from tests.support.matches import allocate, browser_of, duel, finish, fresh, play, play_on, start

pytestmark = [pytest.mark.slow, pytest.mark.once]


def replay(match, user=None, **query):
    return browser_of(user).get(f"{match.get_absolute_url()}replay/", query).text


@pytest.mark.parametrize("eyes", ["all", "1", "0", "public", "7"])
def test_step_0_of_a_running_duel_shows_no_more_than_the_asker_may_see(ann, bob, cat, eyes):
    match, first, second = duel(ann, bob)
    state = fresh(match).state
    secrets = [match.seed, *state["deck"], *state["players"][1]["hand"]]
    own = state["players"][0]["hand"]
    for user, hidden in ((first, secrets), (cat, secrets + own), (None, secrets + own)):
        page = replay(match, user, step=0, eyes=eyes).lower()
        assert [secret for secret in hidden if secret in page] == []
    play.resign(match_id=match.id, user=second)
    assert all(secret in replay(match, step=0, eyes="all").lower() for secret in secrets)


def test_the_switch_shows_what_a_seat_knew_or_everything(ann, bob):
    match = start(ann, bob)
    allocate(match, ann, 37, 21, 42)
    assert "37, 21, 42" not in replay(match, bob, step=1, eyes="all")
    play.resign(match_id=match.id, user=bob)
    eyes = {"all": True, "public": False} | {seat.number: seat.user == ann for seat in match.seats.all()}
    assert {key: "Ann locked in: 37, 21, 42" in replay(match, step=1, eyes=key) for key in eyes} == eyes


def test_a_replay_marks_bot_accounts_and_guests_as_the_board_does(ann, bob, cat):
    match = start(ann, bob, cat)
    User.objects.filter(pk=bob.pk).update(kind=User.Kind.BOT)
    User.objects.filter(pk=cat.pk).update(kind=User.Kind.GUEST)
    for page in (browser_of(None).get(match.get_absolute_url()).text, replay(match)):
        marks = re.findall(r'>(\w+)</a> <small class="kind">(\w+)<', page)
        assert sorted(marks) == [("Bob", "Bot"), ("Cat", "Guest")]


@pytest.mark.parametrize("game", GAMES)
def test_every_step_is_narrated_and_offers_no_move(ann, bob, game):
    match = play_on(start(ann, bob, game=game, seed="steady"))
    for step in range(0, match.steps + 1, 3):
        page = replay(match, ann, step=step, eyes=step % 2)
        assert (f"Step {step} of {match.steps}<" in page, "data-in-place" in page) == (True, False)


def test_a_shared_link_has_a_title_and_a_preview(ann, bob):
    page = replay(finish(ann, bob))
    assert 'property="og:title" content="Outpost replay: ' in page
    assert 'content="Won by Ann in round 1. The match ended by resignation."' in page


def test_the_list_filters_by_game_player_result_and_date(clock, client, ann, bob, cat):
    one = finish(ann, bob)
    clock.advance(days=2)
    two, three = finish(bob, ann, game="outpost18"), play_on(start(bob, cat))

    def listed(**query):
        page = client.get("/replays/", query).text
        return {match for match in (one, two, three) if match.code in page}

    assert listed(game="outpost18") == listed(player=" ann", result="lost") == {two}
    assert listed(player="Ann", result="won") == listed(until="2027-01-05") == {one}
    assert listed(since="2027-01-06", result="played_out") == {three}
    assert "No player has that name" in client.get("/replays/", {"player": "Zed"}).text


def test_the_chart_names_no_round_before_one_is_over(ann, bob):
    page = browser_of(ann).get(f"{start(ann, bob).get_absolute_url()}replay/").text
    assert (">Start</text>" in page, "Round 0" in page) == (True, False)


def heading(page):
    return re.search(r"<h1>(.*?)</h1>", page)[1]


def jumps(page):
    return {name: int(step) for name, step in re.findall(r'id="go-([a-z-]+)"[^>]*\?step=(\d+)', page)}


@pytest.mark.parametrize(("game", "name"), [("outpost", "Round"), ("outpost18", "Turn")])
def test_the_heading_names_the_round_of_the_move_that_a_step_shows(ann, bob, game, name):
    match = play_on(start(ann, bob, game=game, seed="steady"), moves=6)
    rounds = [1, *match.moves.values_list("round", flat=True)]
    assert [heading(replay(match, step=step)) for step in range(7)] == [f"{name} {n}" for n in rounds]


def test_the_step_that_fights_a_round_shows_nothing_of_the_next_one(ann, bob):
    match = play_on(start(ann, bob, seed="steady"), moves=3)
    fought, planning = replay(match, step=2), replay(match, step=3)
    assert ('data-round="1"' in fought, ">Planning<" in fought) == (True, False)
    assert ('data-round="1"' in planning, ">Planning<" in planning) == (False, True)


def test_a_replay_steps_by_round_as_well_as_by_move(ann, bob, cat):
    match = play_on(start(ann, bob, cat, seed="steady"), moves=7)
    by_round = [jumps(replay(match, step=step)) for step in range(8)]
    assert [each["next-round"] for each in by_round] == [3, 3, 3, 6, 6, 6, 7, 7]
    assert [each["previous-round"] for each in by_round] == [0, 0, 0, 0, 3, 3, 3, 6]
    assert [by_round[4][name] for name in ("first", "previous", "next", "last")] == [0, 3, 5, 7]


def test_a_replay_marks_changes_of_lead_and_departures_and_a_file_has_the_same_marks(ann, bob, cat):
    match = start(ann, bob, cat, options={"round_limit": 3}, seed="steady")
    for user, soldiers in ((ann, 10), (bob, 30), (cat, 20)):
        allocate(match, user, soldiers)
    play.resign(match_id=match.id, user=cat)
    for user, soldiers in ((ann, 60), (bob, 59), (ann, 0), (bob, 0)):
        allocate(match, user, soldiers)
    page = replay(match)
    marks = re.findall(r'data-step="(\d+)"[^>]*>(.*?)</a>', page)
    assert ("4", "Cat dropped out in round 2.") in marks
    assert page.count('class="decisive"') == page.count("diamond decisive") == 1
    upload = uploads.keep(user=ann, data=browser_of(ann).get(f"{match.get_absolute_url()}export/").content)
    from_file = browser_of(ann).get(f"/replays/{upload.id}/").text
    assert re.findall(r'data-step="(\d+)"', from_file) == [step for step, _ in marks]


def test_the_list_does_not_count_a_round_that_a_resignation_cut_short(client, ann, bob):
    resigned, played_out = start(ann, bob), start(ann, bob, options={"round_limit": 3})
    for match in (resigned, *[played_out] * 3):
        allocate(match, ann, 9)
        allocate(match, bob, 5)
    play.resign(match_id=resigned.id, user=bob)
    assert re.findall(r"(\d+) rounds? ·", client.get("/replays/").text) == ["1", "3"]
