"""Each game's board. Its templates are in templates/games/<game>/."""

from games.web.boards.base import Board
from games.web.boards.outpost.board import OutpostBoard
from games.web.boards.outpost18.board import Outpost18Board

BOARDS: dict[str, Board] = {board.game: board for board in (OutpostBoard(), Outpost18Board())}
