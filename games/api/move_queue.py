"""The moves that this process's sockets have received and not yet played."""

import asyncio
from uuid import UUID

from core import metrics
from core.background import in_thread
from core.refusals import Refusal
from games.services import shared_moves
from games.services.shared_moves import NotPlayed, Outcome, SentMove

MOST_TOGETHER = 50
# A move whose match is busy is tried again after a pause that doubles. Meanwhile it holds no thread.
FIRST_PAUSE_SECONDS = 0.002
LONGEST_PAUSE_SECONDS = 0.05

Waiting = tuple[SentMove, "asyncio.Future[Outcome]"]


class MoveQueue:
    """Plays one transaction at a time. The moves that arrive during one share the next.

    No move waits for company: one that finds the queue idle is played at once.
    """

    def __init__(self) -> None:
        self._waiting: list[Waiting] = []
        self._playing: asyncio.Task[None] | None = None

    async def lock_in(self, move: SentMove) -> bool:
        """As `play.lock_in`: it returns after the commit, and False means that it was already played."""
        with metrics.MOVE_SECONDS.time():
            pause = FIRST_PAUSE_SECONDS
            while (outcome := await self._try(move)) is NotPlayed.MATCH_IS_BUSY:
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            if isinstance(outcome, Refusal):
                raise outcome
            if outcome is NotPlayed.MUST_GO_ALONE:
                return await in_thread(shared_moves.play_alone, move)
            return outcome

    def _try(self, move: SentMove) -> "asyncio.Future[Outcome]":
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((move, answer))
        if not self._playing or self._playing.done():
            self._playing = asyncio.create_task(self._play_all())
        return answer

    async def _play_all(self) -> None:
        while self._waiting:
            moves, answers = zip(*self._take_one_of_each_match(), strict=True)
            try:
                outcomes = await in_thread(shared_moves.play_together, moves)
            except Exception:  # Each move meets the failure again alone, where its own socket reports it.
                outcomes = [NotPlayed.MUST_GO_ALONE] * len(moves)
            for answer, outcome in zip(answers, outcomes, strict=True):
                if not answer.cancelled():  # Its socket may have closed.
                    answer.set_result(outcome)

    def _take_one_of_each_match(self) -> list[Waiting]:
        """The oldest moves. A second move in the same match keeps its place for the next transaction."""
        taken: dict[UUID, Waiting] = {}
        left: list[Waiting] = []
        for move, answer in self._waiting:
            if move.match_id in taken or len(taken) == MOST_TOGETHER:
                left.append((move, answer))
            else:
                taken[move.match_id] = (move, answer)
        self._waiting = left
        return list(taken.values())


QUEUE = MoveQueue()
