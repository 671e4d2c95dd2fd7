"""The page of all puzzles, a puzzle's own page, and its picture for chat programs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.http import asker, reader
from core import limits
from games.web.previews import picture
from games.web.previews.serving import respond
from puzzles import days, progress, serving
from puzzles.setters.base import DIFFICULTIES
from puzzles.web import cards, names, page
from puzzles.web.sharing import Result
from puzzles.web.wording import WORDINGS


def index(request: HttpRequest) -> HttpResponse:
    calendar, solved = progress.calendar(reader(request)), progress.solved_counts(reader(request))
    games = [
        {
            "card": card,
            "days": [(day, calendar.status(card.wording.game, day)) for day in calendar.week],
            "supply": [(name, solved[card.wording.game, name]) for name in DIFFICULTIES],
        }
        for card in cards.todays(calendar)
    ]
    context = {"calendar": calendar, "games": games, "next_at": days.end_of(calendar.today)}
    return render(request, "puzzles/index.html", context)


def todays(request: HttpRequest, game: str) -> HttpResponse:
    return redirect(serving.find(game, "today", reader(request)))


def show(request: HttpRequest, game: str, which: str) -> HttpResponse:
    """A puzzle is played only at its own address, which still means it after midnight."""
    puzzle = serving.find(game, which, reader(request))
    return page.draw(request, puzzle) if which == puzzle.slug else redirect(puzzle)


def show_picture(request: HttpRequest, game: str, which: str) -> HttpResponse:
    limits.PICTURES.spend(asker(request, None))
    puzzle, result = serving.by_slug(game, which), Result.from_link(request.GET.get("result", ""))

    def word_card() -> picture.Card:
        detail = result.in_words if result else WORDINGS[game].goal(puzzle.problem)
        tries = (*(False for _ in result.misses), True) if result else ()
        return picture.Card(game, names.name_of(puzzle), detail, figures=(), tries=tries)

    return respond(request, word_card, kept_seconds=int(days.DAY.total_seconds()))
