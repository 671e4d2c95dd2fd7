"""The plan that a player is still making. A cookie keeps it, so planning needs no account and no row."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from puzzles.models import Puzzle

COOKIE = "puzzle_plan"
KEPT_FOR = timedelta(days=2)


def read(request: HttpRequest, puzzle: Puzzle) -> tuple[Any, ...]:
    """Only a plan that the rules allowed was ever signed."""
    try:
        actions = signing.loads(request.COOKIES.get(COOKIE, ""), salt=puzzle.fingerprint)
    except signing.BadSignature:
        return ()
    return puzzle.rules.actions.load(actions)


def keep(response: HttpResponse, puzzle: Puzzle, plan: Sequence[Any]) -> HttpResponse:
    """Each puzzle's address has a cookie of its own. An empty plan clears it."""
    response.set_cookie(
        COOKIE,
        signing.dumps(puzzle.rules.actions.dump(tuple(plan)), salt=puzzle.fingerprint, compress=True),
        max_age=KEPT_FOR if plan else 0,
        path=puzzle.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
