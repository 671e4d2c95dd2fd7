import re
from dataclasses import replace

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User
from games.rules.outpost.values import allocate
from puzzles import progress
from puzzles.models import Attempt, Puzzle
from puzzles.setters import stored
from puzzles.setters.base import Goal
from puzzles.web.wording import WORDINGS
from tests.support.accounts import sign_up
from tests.support.matches import Api, browser_of, start
from tests.support.puzzles import GAMES, WRONG, press, solve, todays

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.once]


def without_tokens(page):
    return re.sub(r'csrfmiddlewaretoken" value="\w+', "", page.text)


@pytest.mark.parametrize("game", GAMES)
def test_looking_and_planning_make_no_guest_and_no_session(client, game):
    for path in (
        "/puzzles/",
        f"/puzzles/{game}/",
        f"/puzzles/{game}/hard/",
        f"/puzzles/{game}/2027-01-04/hint/",
    ):
        assert client.get(path, follow=True).status_code == 200
    puzzle = todays(game)
    first = puzzle.data["solution"][:1]
    assert (
        puzzle.rules.actions.dump(press(client, puzzle, "draft", first).context["match"].decision.draft)
        == first
    )
    assert press(client, puzzle, "again").context["match"].decision.draft == ()
    assert (User.objects.count(), Session.objects.count(), Attempt.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_miss_a_hint_and_the_answer_with_plain_forms(client, game):
    puzzle = todays(game)
    hint = WORDINGS[game].hint(puzzle.problem)
    missed = press(client, puzzle, "move", WRONG[game]).text
    assert ("Not quite" in missed, hint in missed) == (True, False)
    assert hint in press(client, puzzle, "hint").text
    solved = press(client, puzzle, "move", puzzle.data["solution"]).text
    assert "Solved in 2 tries, with the hint." in solved
    assert f'{puzzle.get_absolute_url()}?result=2-1-1"' in solved
    assert "🟥🟩 💡 🔥1" in solved
    assert press(client, puzzle, "again").context["showing"] == "board"
    assert "Not quite" in press(client, puzzle, "move", WRONG[game]).text
    assert "Solved in 2 tries" in client.get(puzzle.get_absolute_url()).text


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_is_sent_depends_on_the_solution_the_hint_or_a_hidden_card(ann, game):
    puzzle, browser, api = todays(game), browser_of(ann), Api(ann)
    url = puzzle.get_absolute_url()
    press(browser, puzzle, "move", WRONG[game])

    def everything():
        paths = ["/", "/puzzles/", url, *(f"{url}?show={part}" for part in ("try", "solution", "answer"))]
        return [*(without_tokens(browser.get(path)) for path in paths), api.get(url.rstrip("/")).text]

    before, other = everything(), stored.starters(game)[-1].data
    data = {**puzzle.data, "solution": other["solution"], "hint": other["hint"], "guesses": 0}
    if game == "outpost18":
        state, rival = data["state"], data["state"]["players"][1]
        hidden, held = rival["hand"] + state["deck"], len(rival["hand"])
        hidden = hidden[1:] + hidden[:1]
        rival["hand"], state["deck"] = hidden[:held], hidden[held:]
    Puzzle.objects.filter(pk=puzzle.pk).update(data=data)
    assert everything() == before


@pytest.mark.parametrize("game", GAMES)
def test_giving_up_plays_the_solution_on_the_board(client, game):
    page = press(client, todays(game), "give-up")
    assert (page.context["showing"], page.context["is_right"]) == ("solution", True)
    assert ('class="reveal"' if game == "outpost" else 'id="playback"') in page.text
    assert "?result=" not in page.text


@pytest.mark.parametrize(
    ("goal", "orders", "outcome"),
    [
        (Goal("most", 84), (4, 4, 1, 1), "That makes 84 soldiers, and no orders make more."),
        (Goal("most", 84), (4, 0, 0, 0), "That makes 27 soldiers, and the goal is 84."),
        (Goal("lead"), (4, 0, 1, 0), "That leaves you 47 soldiers, and your rival 27."),
        (Goal("lead", 80), (4, 4, 1, 1), "That puts you 80 soldiers ahead, and no orders do better."),
        (Goal("lead", 80), (4, 0, 1, 0), "That puts you 20 soldiers ahead, and the goal is 80."),
        (Goal("lead", 80), (0, 0, 0, 0), "That leaves you 10 soldiers, and your rival 50."),
    ],
)
def test_an_outcome_is_told_against_its_goal(goal, orders, outcome):
    puzzle = todays()
    state = replace(
        puzzle.problem.state, armies=(10, 10), regions=("plus20",) * 4, orders=(None, (3, 3, 0, 0))
    )
    puzzle.problem = replace(puzzle.problem, state=state, goal=goal)
    assert WORDINGS["outpost"].outcome(puzzle.problem, puzzle.judge([allocate(orders)])) == outcome


def test_the_rivals_orders_are_face_up_for_screen_readers_too(client):
    puzzle = todays()
    labels = re.findall(
        r'aria-label="Soldiers to .*?, against (\d+)"', client.get(puzzle.get_absolute_url()).text
    )
    assert list(map(int, labels)) == puzzle.data["state"]["orders"][1]


@pytest.mark.parametrize(("typed", "cause"), [("999", "too many"), ("1,5", "not a whole number")])
def test_refused_orders_stay_as_typed_and_make_no_guest(client, typed, cause):
    page = press(client, todays(), "move", decision="puzzle", soldiers=[typed, " 7", "", "0"])
    assert (page.status_code, cause in page.text, f'value="{typed}"' in page.text) == (422, True, True)
    assert not User.objects.exists()


def test_a_plan_belongs_to_one_puzzle(client):
    press(client, todays(), "draft", todays().data["solution"])
    assert client.get("/puzzles/outpost18/", follow=True).context["match"].decision.draft == ()


def test_with_guests_off_an_answer_waits_for_the_sign_up(client, settings):
    settings.GUESTS = False
    puzzle = todays()
    assert "you will be asked to sign up" in client.get(puzzle.get_absolute_url()).text
    asked = press(client, puzzle, "move", puzzle.data["solution"])
    assert not User.objects.exists()
    assert "Solved!" in sign_up(client, "Newcomer", asked.redirect_chain[-1][0]).text
    assert progress.attempt_at(puzzle, User.objects.get()).tries == 1


def test_a_shared_link_previews_the_result_and_opens_a_fresh_board(ann):
    solve(ann, puzzle := todays())
    url = puzzle.get_absolute_url()
    page = Client().get(f"{url}?result=3-0-12")
    assert 'content="🟥🟥🟩 🔥12 Solved in 3 tries, with no hint.' in page.text
    assert f'{url}preview.png?result=3-0-12"' in page.text
    assert (page.context["showing"], "Ann" in page.text) == ("board", False)
    assert Client().get(f"{url}preview.png?result=3-0-12").content.startswith(b"\x89PNG")
    assert Client().get(f"{url}?result=<b>").context["shared"] is None


def test_home_offers_the_puzzles_when_it_is_nobodys_move(ann, bob):
    link = todays().get_absolute_url()
    assert all(link in browser_of(ann).get(path).text for path in ("/", "/learn/", "/play/"))
    start(ann, bob)
    assert link not in browser_of(ann).get("/").text


def test_a_puzzles_page_takes_few_queries(client, django_assert_num_queries):
    url = todays().get_absolute_url()
    with django_assert_num_queries(2):
        client.get(url)
