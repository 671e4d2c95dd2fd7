"""Outpost 18's bots and coach. docs/bots-outpost18.md explains how they fit together."""

from games.bots.base import Brains
from games.bots.outpost18.captain import captain
from games.bots.outpost18.coach import assess
from games.bots.outpost18.estimates import chances
from games.bots.outpost18.general import general
from games.bots.outpost18.recruit import recruit
from games.bots.outpost18.wording import word

BRAINS = Brains(
    levels={"recruit": recruit, "captain": captain, "general": general},
    chances=chances,
    assess=assess,
    word=word,
)
