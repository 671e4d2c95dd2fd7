"""Each game's tables of figures, made from the counts of `games.rules.habits`."""

from games.statistics.base import Statistics
from games.statistics.outpost import OutpostStatistics
from games.statistics.outpost18 import Outpost18Statistics

STATISTICS: dict[str, Statistics] = {"outpost": OutpostStatistics(), "outpost18": Outpost18Statistics()}
