"""Outpost's bots and its coach."""

from games.bots.base import Brains
from games.bots.outpost.captain import captain
from games.bots.outpost.chances import chances
from games.bots.outpost.coach import assess
from games.bots.outpost.general import general
from games.bots.outpost.reasons import word
from games.bots.outpost.recruit import gentle_recruit, recruit

BRAINS = Brains(
    levels={"recruit": recruit, "captain": captain, "general": general},
    chances=chances,
    assess=assess,
    word=word,
    lesson_levels={"recruit": gentle_recruit},
)
