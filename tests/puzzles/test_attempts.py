from datetime import UTC, datetime

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from core import limits
from core.refusals import Illegal, NotAllowed, TooMany
from games.services import operator
from operations import guest_endings, player_data
from puzzles import attempts, progress, serving
from puzzles.models import Attempt
from tests.support.accounts import PASSWORD, sign_up, verified_player
from tests.support.matches import Api, browser_of
from tests.support.puzzles import GAMES, WRONG, miss, press, solve, streak, todays

pytestmark = pytest.mark.usefixtures("clock")


def record(user, puzzle):
    attempt = progress.attempt_at(puzzle, user)
    return attempt.status, attempt.tries, attempt.used_hint


def guest_who_solved(puzzle):
    browser = Client()
    press(browser, puzzle, "move", puzzle.data["solution"])
    return browser, get_user(browser)


def test_a_repeat_and_an_illegal_answer_are_no_tries_and_a_result_is_final(ann):
    puzzle = todays()
    miss(ann, puzzle)
    miss(ann, puzzle)
    with pytest.raises(Illegal):
        attempts.answer(user=ann, puzzle=puzzle, actions=[{"type": "allocate", "soldiers": [999, 0, 0, 0]}])
    solve(ann, puzzle)
    attempts.give_up(user=ann, puzzle=puzzle)
    attempts.take_hint(user=ann, puzzle=puzzle)
    miss(ann, puzzle)
    assert record(ann, puzzle) == ("solved", 2, False)


def test_an_answer_after_giving_up_counts_for_nothing(ann):
    attempts.give_up(user=ann, puzzle=todays())
    solve(ann, todays())
    assert (record(ann, todays()), streak(ann)) == (("gave_up", 0, False), (0, 0))


def test_either_game_keeps_a_streak_and_a_missed_day_ends_it(clock, ann):
    solve(ann, todays("outpost"))
    solve(ann, todays("outpost18"))
    clock.advance(days=1)
    assert streak(ann) == (1, 1)
    solve(ann, todays("outpost18"))
    clock.advance(days=2)
    solve(ann, serving.by_slug("outpost", "2027-01-06"))
    solve(ann, serving.find("outpost", "easy", ann))
    assert streak(ann) == (0, 2)
    solve(ann, todays())
    assert streak(ann) == (1, 2)


@pytest.mark.parametrize(("hour", "minute", "alive", "after"), [(1, 59, 1, (2, 2)), (2, 0, 0, (0, 1))])
def test_midnight_spoils_no_attempt(clock, ann, hour, minute, alive, after):
    solve(ann, todays())
    clock.set(datetime(2027, 1, 5, 23, 58, tzinfo=UTC))
    begun, browser = todays(), browser_of(ann)
    clock.set(datetime(2027, 1, 6, hour, minute, tzinfo=UTC))
    assert streak(ann)[0] == alive
    assert "Solved!" in press(browser, begun, "move", begun.data["solution"]).text
    assert streak(ann) == after


def test_a_guest_keeps_their_streak_on_signing_up():
    browser, guest = guest_who_solved(todays())
    assert guest.is_guest
    sign_up(browser, "Keeper")
    assert streak(User.objects.named("Keeper")) == (1, 1)


def test_signing_in_joins_two_streaks_and_keeps_the_better_of_two_attempts(clock):
    account = verified_player()
    solve(account, todays())
    clock.advance(days=1)
    miss(account, todays())
    solve(account, hard := serving.find("outpost", "hard", None))
    browser, _ = guest_who_solved(todays())
    press(browser, hard, "give-up")
    browser.post("/accounts/login/", {"login": account.username, "password": PASSWORD})
    assert streak(account) == (2, 2)
    assert list(Attempt.objects.values_list("user", "status")) == [(account.pk, "solved")] * 3


def test_attempts_are_downloaded_and_go_with_their_player(clock, ann):
    miss(ann, todays())
    guest_who_solved(todays())
    [row] = browser_of(ann).get("/settings/data/download/").json()["puzzles"]
    assert (row["day"], row["tries"], row["last_try"], row["answer"]) == (
        "2027-01-04",
        1,
        WRONG["outpost"],
        None,
    )
    player_data.delete_account(ann)
    assert Attempt.objects.count() == 1
    clock.advance(days=31)
    guest_endings.clear_idle_guests()
    assert not Attempt.objects.exists()


def test_a_banned_player_neither_plays_nor_counts_nor_becomes_a_guest():
    browser, guest = guest_who_solved(todays())
    assert progress.solvers(todays()) == 1
    operator.ban(user=guest)
    assert progress.solvers(todays()) == 0
    assert press(browser, todays("outpost18"), "hint").status_code == 403
    with pytest.raises(NotAllowed):
        attempts.take_hint(user=guest, puzzle=todays("outpost18"))
    assert (User.objects.count(), Attempt.objects.count()) == (1, 1)


def test_tries_are_limited(ann, settings):
    settings.RATE_LIMITS = True
    limits.PUZZLE_TRIES.count(ann.pk, limits.PUZZLE_TRIES.most)
    with pytest.raises(TooMany):
        solve(ann, todays())


def test_the_admin_lists_puzzles_and_attempts_with_no_answer(ann):
    solve(ann, puzzle := todays("outpost18"))
    browser = browser_of(User.objects.create_superuser("Root"))
    for path in (
        "puzzle/",
        f"puzzle/{puzzle.pk}/change/",
        "attempt/",
        f"attempt/{Attempt.objects.get().pk}/change/",
    ):
        page = browser.get(f"/admin/puzzles/{path}")
        assert (page.status_code, puzzle.data["solution"][0]["card"] in page.text) == (200, False)
    assert browser.get("/admin/puzzles/puzzle/?data__solution__0__card=x").status_code == 400


@pytest.mark.parametrize("game", GAMES)
def test_the_api_gives_the_hint_and_the_solution_only_when_they_are_earned(ann, bob, game):
    api, puzzle = Api(ann), todays(game)
    path, solution = f"/puzzles/{game}/2027-01-04", puzzle.data["solution"]
    read = Api().get(f"/puzzles/{game}/today").json()
    assert (read["id"], read["hint"], read["solution"]) == ("2027-01-04", None, None)
    missed = api.post(f"{path}/answers", {"actions": WRONG[game]}).json()
    assert (missed["is_right"], missed["puzzle"]) == (False, {**read, "tries": 1})
    assert not {"drew", "shuffled", "opened"} & {event["type"] for event in missed["events"]}
    assert api.post(f"{path}/hint").json() == {**read, "tries": 1, "hint": puzzle.data["hint"]}
    solved = api.post(f"{path}/answers", {"actions": solution}).json()
    assert (solved["is_right"], solved["puzzle"]["solution"]) == (True, solution)
    assert api.get("/puzzles/streak").json() == {"current": 1, "best": 1}
    assert Api(bob).get(path).json() == read
    assert Api(bob).post(f"{path}/give-up").json() == {**read, "status": "gave_up", "solution": solution}


def test_the_api_refuses_by_name(ann):
    def code(path, actions, api=None):
        return (api or Api(ann)).post(f"/puzzles/{path}/answers", {"actions": actions}).json()["code"]

    assert code("outpost/today", []) == code("chess/2027-01-04", []) == "no_such_puzzle"
    assert code("outpost/2027-01-04", []) == "incomplete_move"
    assert code("outpost/2027-01-04", [7]) == code("outpost18/2027-01-04", WRONG["outpost"]) == "malformed"
    assert code("outpost/2027-01-04", [], Api()) == "no_token"
    assert not Attempt.objects.exists()
