"""A puzzle's one page: the board to plan on, or an answer played out on it."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.http import reader
from core.http import is_from_script
from core.refusals import Refusal
from core.translation import translate
from core.urls import url_of
from games.web.boards import BOARDS
from games.web.boards.base import Scene
from puzzles import days, progress, serving
from puzzles.models import Attempt, Puzzle
from puzzles.web import kept_plan, names, staging
from puzzles.web.sharing import Result
from puzzles.web.wording import WORDINGS

ACTIONS = ("draft", "move", "hint", "give_up", "again")


def draw(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    """`?show=` asks for the last try, and on a finished puzzle also for the solution or the board."""
    attempt, asked = progress.attempt_at(puzzle, reader(request)), request.GET.get("show")
    if asked == "try" and attempt.last_try is not None:
        return _draw_answer(request, puzzle, attempt, "try", attempt.last_try)
    if not attempt.is_finished or asked == "board":
        return draw_planning(request, puzzle, kept_plan.read(request, puzzle))
    if attempt.is_solved and asked != "solution":
        return _draw_answer(request, puzzle, attempt, "answer", attempt.answer)
    return _draw_answer(request, puzzle, attempt, "solution", puzzle.data["solution"])


def draw_planning(
    request: HttpRequest, puzzle: Puzzle, plan: Sequence[Any], refusal: Refusal | None = None
) -> HttpResponse:
    user, wording = reader(request), WORDINGS[puzzle.game]
    attempt = progress.attempt_at(puzzle, user)
    context = {"showing": "board", "problem": translate(refusal) if refusal else ""}
    if attempt.used_hint and not attempt.is_finished:
        context |= {"hint": wording.hint(puzzle.problem), "hinted": wording.hinted_control(puzzle.problem)}
    scene = staging.planning(puzzle, user, plan, typed=request.POST if refusal else None)
    return _render(request, puzzle, attempt, scene, context, status=refusal.status if refusal else 200)


def _draw_answer(
    request: HttpRequest, puzzle: Puzzle, attempt: Attempt, showing: str, actions: Any
) -> HttpResponse:
    wording, verdict = WORDINGS[puzzle.game], puzzle.judge(puzzle.rules.actions.load(actions))
    scene = staging.played_out(puzzle, reader(request), verdict)
    context = {
        "showing": showing,
        "is_right": verdict.is_right,
        "outcome": wording.outcome(puzzle.problem, verdict),
        "steps": wording.steps(puzzle.problem, verdict, scene.match.seats),
        "solvers": progress.solvers(puzzle) if attempt.is_finished else 0,
    }
    return _render(request, puzzle, attempt, scene, context)


def _render(
    request: HttpRequest,
    puzzle: Puzzle,
    attempt: Attempt,
    scene: Scene,
    own: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """The templates get words and addresses, and never the puzzle itself, which holds its solution."""
    board, wording, calendar = BOARDS[puzzle.game], WORDINGS[puzzle.game], progress.calendar(reader(request))
    context = {
        **own,
        "match": scene.match,
        "board": board.draw(scene),
        "board_template": board.template("board"),
        "frame": "puzzles/_frame.html",
        "url": puzzle.get_absolute_url(),
        "action_urls": {action: url_of(f"puzzle_{action}", puzzle.game, puzzle.slug) for action in ACTIONS},
        "picture_url": url_of("puzzle_picture", puzzle.game, puzzle.slug),
        "name": names.name_of(puzzle),
        "difficulty": puzzle.difficulty,
        "wording": wording,
        "goal": wording.goal(puzzle.problem),
        "tries": attempt.tries,
        "used_hint": attempt.used_hint,
        "is_finished": attempt.is_finished,
        "result": Result.of(attempt, calendar) if attempt.is_solved else None,
        "shared": Result.from_link(request.GET.get("result", "")),
        "calendar": calendar,
        **_place_in_the_calendar(puzzle, calendar),
    }
    template = "puzzles/_puzzle.html" if is_from_script(request) else "puzzles/puzzle.html"
    return render(request, template, context, status=status)


def _place_in_the_calendar(puzzle: Puzzle, calendar: progress.Calendar) -> dict[str, Any]:
    if puzzle.day is None:
        return {}
    is_today = puzzle.day == calendar.today
    still_open = [game for game in WORDINGS if calendar.status(game, puzzle.day) == Attempt.Status.OPEN]
    return {
        "day": puzzle.day,
        "is_today": is_today,
        "game_still_open": still_open[0] if still_open else None,
        "is_in_time": days.is_in_time(puzzle.day, timezone.now()),
        "day_before": puzzle.day - days.DAY if puzzle.day > serving.first_day() else None,
        "day_after": None if is_today else puzzle.day + days.DAY,
    }
