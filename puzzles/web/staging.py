"""A puzzle dressed as a match, so that its game's real board can draw it and read its forms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import QueryDict
from django.utils import timezone

from accounts.models import User
from core.sentences import sentence
from games.models import Status
from games.reading.history import SeenMove
from games.reading.values import Decision, SeenMatch, SeenSeat
from games.rules.base import Viewer
from games.terms import Terms
from games.web.boards.base import Scene
from puzzles.models import Puzzle
from puzzles.setters import SETTERS
from puzzles.setters.base import RIVAL, YOU, Verdict

# A puzzle has only one decision, so its token never changes.
TOKEN = "puzzle"


def as_match(puzzle: Puzzle, reader: User | None) -> SeenMatch:
    return SeenMatch(
        id=UUID(int=puzzle.pk),
        code=puzzle.slug,
        rules=puzzle.rules,
        terms=Terms(game=puzzle.game),
        status=Status.RUNNING,
        seats=(
            SeenSeat(YOU, reader.username if reader else sentence("You"), is_you=True),
            SeenSeat(RIVAL, sentence("Rival"), is_you=False),
        ),
        round=puzzle.rules.round(puzzle.problem.state),
        viewer=Viewer(YOU),
        view=puzzle.view,
        seed_hash="",
        seed=None,
        created_at=puzzle.created_at,
        ended_at=None,
    )


def planning(puzzle: Puzzle, reader: User | None, plan: Sequence[Any], typed: QueryDict | None) -> Scene:
    preview = SETTERS[puzzle.game].preview(puzzle.rules, puzzle.problem.state, plan)
    decision = Decision(TOKEN, tuple(plan), preview, deadline_reasons=(), is_untouched=not plan)
    return Scene(replace(as_match(puzzle, reader), decision=decision), rounds=(), moves=(), typed=typed)


def played_out(puzzle: Puzzle, reader: User | None, verdict: Verdict) -> Scene:
    """An answer is shown as a replay shows one move."""
    match = replace(as_match(puzzle, reader), view=verdict.view, steps=1)
    if verdict.result:
        match = replace(match, result=verdict.result, ended_at=timezone.now())
    move = SeenMove(1, match.round, "move", (YOU,), verdict.events)
    return Scene(match, rounds=(), moves=[move] if verdict.events else [], is_replay=True)
