"""Pairing and standings as pure functions. Nothing here knows Django, matches or the time.

A `Competition` is the plan, the entrants and every `Table` so far. To run one, store the tables of
`next_stage` and start a match at each that is not already over. Record each result as places. Start any
`replays` that are owed, and when all is over ask for the next stage, until `is_complete`.
"""

from .knockout import Decided, Tie, bracket, replays
from .pairing import finalists, is_complete, next_stage
from .ranking import Part, Separated, Standing, league_standings, standings
from .stages import knockout_stages, late_entry_open, league_stages, stage_count
from .swiss_tables import table_sizes
from .values import Competition, Format, Plan, Player, Table

__all__ = [
    "Competition",
    "Decided",
    "Format",
    "Part",
    "Plan",
    "Player",
    "Separated",
    "Standing",
    "Table",
    "Tie",
    "bracket",
    "finalists",
    "is_complete",
    "knockout_stages",
    "late_entry_open",
    "league_stages",
    "league_standings",
    "next_stage",
    "replays",
    "stage_count",
    "standings",
    "table_sizes",
]
