"""Each game's events and moves in words, in the reader's language."""

from games.narration.base import Narrator
from games.narration.outpost import OutpostNarrator
from games.narration.outpost18 import Outpost18Narrator

NARRATORS: dict[str, Narrator] = {"outpost": OutpostNarrator(), "outpost18": Outpost18Narrator()}
