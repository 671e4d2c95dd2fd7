"""The buttons of a puzzle's page. Planning needs no account, and the first try or hint makes a guest."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from accounts import guests, resume
from accounts.http import asker, reader
from core import limits
from core.http import go_to, is_from_script, wants_no_drawing
from core.refusals import Refusal
from core.translation import translate
from games.web.boards import BOARDS
from puzzles import attempts, progress, serving
from puzzles.models import Puzzle
from puzzles.setters import SETTERS
from puzzles.web import kept_plan, page, staging
from puzzles.web.wording import WORDINGS

View = Callable[..., HttpResponse]


def button(action: View) -> View:
    """Finds the puzzle for the action, and shows the reason for a refusal over the board as it was."""

    @wraps(action)
    def view(request: HttpRequest, game: str, which: str) -> HttpResponse:
        puzzle = serving.by_slug(game, which)
        is_resumed = reader(request) and request.session.get(resume.KEY, {}).get("path") == request.path
        if request.method != "POST" and not is_resumed:  # A refused form leaves its address in the browser.
            return redirect(puzzle)
        try:
            return action(request, puzzle=puzzle)
        except Refusal as refusal:
            if wants_no_drawing(request):
                reason = {"detail": translate(refusal), "code": refusal.code}
                return JsonResponse(reason, status=refusal.status)
            return page.draw_planning(request, puzzle, kept_plan.read(request, puzzle), refusal)

    return view


@button
def draft(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    limits.MOVES.spend(asker(request, reader(request)))
    plan = puzzle.rules.actions.load(_read(request, puzzle, as_draft=True))
    SETTERS[puzzle.game].preview(puzzle.rules, puzzle.problem.state, plan)
    if wants_no_drawing(request):
        response = HttpResponse(status=204)
    elif is_from_script(request):
        response = page.draw_planning(request, puzzle, plan)
    else:
        response = redirect(_board_url(request, puzzle))
    return kept_plan.keep(response, puzzle, plan)


@button
def again(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    return kept_plan.keep(redirect(_board_url(request, puzzle)), puzzle, ())


@button
@guests.open_to_visitors
def move(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    actions = _read(request, puzzle, as_draft=False)
    with guests.playing(request) as user:
        verdict = attempts.answer(user=user, puzzle=puzzle, actions=actions)
    has_solved_it = progress.attempt_at(puzzle, user).is_solved and verdict.is_right
    is_plan_kept = WORDINGS[puzzle.game].keeps_a_missed_plan and not verdict.is_right
    response = go_to(request, puzzle.get_absolute_url() + ("" if has_solved_it else "?show=try"))
    return kept_plan.keep(response, puzzle, puzzle.rules.actions.load(actions) if is_plan_kept else ())


@button
@guests.open_to_visitors
def hint(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    with guests.playing(request) as user:
        attempts.take_hint(user=user, puzzle=puzzle)
    return redirect(puzzle)


@button
@guests.open_to_visitors
def give_up(request: HttpRequest, puzzle: Puzzle) -> HttpResponse:
    with guests.playing(request) as user:
        attempts.give_up(user=user, puzzle=puzzle)
    return kept_plan.keep(redirect(puzzle), puzzle, ())


def _read(request: HttpRequest, puzzle: Puzzle, *, as_draft: bool) -> Any:
    return BOARDS[puzzle.game].read(staging.as_match(puzzle, None), request.POST, as_draft=as_draft)


def _board_url(request: HttpRequest, puzzle: Puzzle) -> str:
    """A finished puzzle's plain address shows its result."""
    is_finished = progress.attempt_at(puzzle, reader(request)).is_finished
    return puzzle.get_absolute_url() + ("?show=board" if is_finished else "")
