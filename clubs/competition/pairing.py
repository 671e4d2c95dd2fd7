"""The next stage of any tournament."""

from collections.abc import Collection

from . import knockout, round_robin, swiss
from .ranking import league_standings
from .stages import final_is_one_table, league_stages
from .values import Competition, Format, Player, Table


def is_complete(competition: Competition) -> bool:
    """Whether no stage follows the latest: it was the last, or fewer than two players are left."""
    if knockout.bracket(competition):
        # It goes on by walkovers however many have left, so that someone who stayed can win it.
        return not knockout.advance(competition, ())
    if len(competition.active) < 2:
        return True
    if competition.stage < league_stages(competition.plan, len(competition.entrants)):
        return False
    return not _final_is_next(competition) or len(finalists(competition)) < 2


def next_stage(competition: Competition, absent: Collection[Player] = ()) -> list[Table]:
    """The tables of the stage after the latest, whose own tables and replays must all be over.

    `absent` are those who did not check in. Swiss leaves them out of this stage, and elsewhere they lose
    by walkover. The list is empty when the tournament is complete, or a Swiss has fewer than two present.
    """
    if is_complete(competition):
        return []
    plan, stage = competition.plan, competition.stage + 1
    if stage <= league_stages(plan, len(competition.entrants)):
        pair = swiss.pair if plan.format == Format.SWISS else round_robin.pair
        return pair(competition, stage, absent)
    if not _final_is_next(competition):
        return knockout.advance(competition, absent)
    if plan.format == Format.KNOCKOUT:
        return knockout.draw(competition.active, stage, absent)
    seeded = finalists(competition, absent)
    if final_is_one_table(plan, len(seeded)):
        return [Table(stage, 1, tuple(seeded))]
    return knockout.draw(seeded, stage, ()) if len(seeded) > 1 else []


def finalists(competition: Competition, absent: Collection[Player] = ()) -> list[Player]:
    """Who would go through as things stand, best first. A shared last place goes to the better seed.

    The place of someone who has withdrawn or is absent goes to the next in the standings.
    """
    if competition.plan.format == Format.KNOCKOUT:
        return competition.active
    rows = league_standings(competition)
    available = [row.player for row in rows if not row.withdrawn and row.player not in absent]
    return available[: competition.plan.final]


def _final_is_next(competition: Competition) -> bool:
    return competition.stage == league_stages(competition.plan, len(competition.entrants))
