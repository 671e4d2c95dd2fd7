"""The routes under /api/v1/puzzles."""

from dataclasses import asdict
from datetime import date
from typing import Any

from ninja import Router
from pydantic import BaseModel, Field

from accounts.api_auth import PUBLIC, PlayerRequest, ReaderRequest, reader
from accounts.models import User
from core.api import Body
from puzzles import attempts, progress, serving
from puzzles.models import Attempt, Puzzle
from puzzles.setters.base import DIFFICULTIES, Goal, Hint

router = Router(tags=["puzzles"])


class PuzzleOut(BaseModel):
    id: str = Field(examples=["2027-01-04", "hard-3"])
    game: str
    rules_version: int
    day: date | None
    difficulty: str = Field(examples=list(DIFFICULTIES))
    goal: Goal
    view: dict[str, Any]
    status: str = Field(examples=Attempt.Status.values)
    tries: int
    hint: Hint | None
    solution: list[dict[str, Any]] | None

    @classmethod
    def of(cls, puzzle: Puzzle, user: User | None) -> "PuzzleOut":
        attempt, problem = progress.attempt_at(puzzle, user), puzzle.problem
        return cls(
            id=puzzle.slug,
            game=puzzle.game,
            rules_version=puzzle.rules_version,
            day=puzzle.day,
            difficulty=puzzle.difficulty,
            goal=problem.goal,
            view=puzzle.rules.views.dump(puzzle.view),
            status=attempt.status,
            tries=attempt.tries,
            hint=problem.hint if attempt.used_hint else None,
            solution=puzzle.rules.actions.dump(problem.solution) if attempt.is_finished else None,
        )


class AnswerIn(Body):
    actions: list[Any]


class VerdictOut(BaseModel):
    is_right: bool
    events: list[dict[str, Any]]
    puzzle: PuzzleOut


class PuzzleStreakOut(BaseModel):
    current: int
    best: int


@router.get("/streak", response=PuzzleStreakOut)
def read_puzzle_streak(request: PlayerRequest) -> PuzzleStreakOut:
    """The days in a row on which you solved a daily puzzle."""
    return PuzzleStreakOut(**asdict(progress.calendar(request.auth).streak))


@router.get("/{game}/{which}", response=PuzzleOut, **PUBLIC)
def read_puzzle(request: ReaderRequest, game: str, which: str) -> PuzzleOut:
    """A puzzle by its id, or `today`, or `easy`, `medium` or `hard` for your next one of that difficulty."""
    return PuzzleOut.of(serving.find(game, which, reader(request)), reader(request))


@router.post("/{game}/{which}/answers", response=VerdictOut)
def answer_puzzle(request: PlayerRequest, game: str, which: str, body: AnswerIn) -> VerdictOut:
    """Have the rules judge an answer to the puzzle with this id."""
    puzzle = serving.by_slug(game, which)
    verdict = attempts.answer(user=request.auth, puzzle=puzzle, actions=body.actions)
    events = puzzle.rules.events.dump(verdict.events)
    return VerdictOut(is_right=verdict.is_right, events=events, puzzle=PuzzleOut.of(puzzle, request.auth))


@router.post("/{game}/{which}/hint", response=PuzzleOut)
def take_puzzle_hint(request: PlayerRequest, game: str, which: str) -> PuzzleOut:
    """Take the hint of the puzzle with this id."""
    puzzle = serving.by_slug(game, which)
    attempts.take_hint(user=request.auth, puzzle=puzzle)
    return PuzzleOut.of(puzzle, request.auth)


@router.post("/{game}/{which}/give-up", response=PuzzleOut)
def give_up_puzzle(request: PlayerRequest, game: str, which: str) -> PuzzleOut:
    """See the solution of the puzzle with this id. It can then no longer count as solved."""
    puzzle = serving.by_slug(game, which)
    attempts.give_up(user=request.auth, puzzle=puzzle)
    return PuzzleOut.of(puzzle, request.auth)
