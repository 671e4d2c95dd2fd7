"""Each game's setter, which finds puzzles in bots' play and judges answers. None of this needs Django."""

from puzzles.setters.base import Setter
from puzzles.setters.outpost.setter import OutpostSetter
from puzzles.setters.outpost18.setter import Outpost18Setter

SETTERS: dict[str, Setter] = {setter.game: setter for setter in (OutpostSetter(), Outpost18Setter())}
