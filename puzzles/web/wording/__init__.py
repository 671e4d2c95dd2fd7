"""What the pages say of each game's puzzles."""

from puzzles.web.wording.base import Wording
from puzzles.web.wording.outpost import OutpostWording
from puzzles.web.wording.outpost18 import Outpost18Wording

WORDINGS: dict[str, Wording] = {wording.game: wording for wording in (OutpostWording(), Outpost18Wording())}
