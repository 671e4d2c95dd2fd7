"""How many stages a tournament has. Its league, which is Swiss or a round robin, comes before any final."""

from .values import Competition, Format, Plan, Table

USUAL_STAGES = 3  # A Swiss with fewer says little, so only a very small field of duels gets fewer.


def league_stages(plan: Plan, players: int) -> int:
    """The stages before the final. A knockout has none."""
    players = max(players, 2)
    if plan.format == Format.KNOCKOUT:
        return 0
    if plan.format == Format.ROUND_ROBIN:
        return 1 if plan.all_at_once else players - 1 + players % 2
    if plan.stages is not None:
        return plan.stages
    enough = max(_stages_to_leave_one(players, plan.seats), USUAL_STAGES)
    return min(enough, players - 1 + players % 2) if plan.seats == 2 else enough


def final_is_one_table(plan: Plan, finalists: int) -> bool:
    """A final of three or more sits at one table if it fits. Any other final is a knockout of duels."""
    return 2 < finalists <= plan.seats


def knockout_stages(plan: Plan, players: int) -> int:
    """The stages in which a drawn tie is replayed. Each of them may take twice as long as another stage."""
    field = _field_after_league(plan, players)
    return 0 if final_is_one_table(plan, field) else _stages_to_leave_one(field, 2)


def stage_count(plan: Plan, players: int) -> int:
    """All the stages for a field of this size, with those of the final."""
    one_table = final_is_one_table(plan, _field_after_league(plan, players))
    return league_stages(plan, players) + (1 if one_table else knockout_stages(plan, players))


def late_entry_open(plan: Plan, players: int, stage: int) -> bool:
    """Whether someone may still enter during `stage`: they then miss at most half of a Swiss."""
    return plan.format == Format.SWISS and 2 * stage <= league_stages(plan, players)


def league_tables(competition: Competition) -> list[Table]:
    last = league_stages(competition.plan, len(competition.entrants))
    return [table for table in _in_order(competition) if table.stage <= last]


def final_tables(competition: Competition) -> list[Table]:
    """The tables after the league, which in a knockout are all of them."""
    last = league_stages(competition.plan, len(competition.entrants))
    return [table for table in _in_order(competition) if table.stage > last]


def _in_order(competition: Competition) -> list[Table]:
    return sorted(competition.tables, key=lambda table: (table.stage, table.number, table.replay))


def _field_after_league(plan: Plan, players: int) -> int:
    players = max(players, 2)
    return players if plan.format == Format.KNOCKOUT else min(plan.final, players)


def _stages_to_leave_one(players: int, seats: int) -> int:
    """How many stages it takes until only one player can have won at every table."""
    stages = 0
    while seats**stages < players:
        stages += 1
    return stages
