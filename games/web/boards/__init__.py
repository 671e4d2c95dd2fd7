"""Each game's board and its page of rules. Their templates are in templates/games/<game>/."""

from collections.abc import Callable
from typing import Any

from games.reading.values import SeenMatch
from games.web.boards.base import Board
from games.web.boards.outpost import pictures as outpost_pictures
from games.web.boards.outpost import rules_page as outpost_rules
from games.web.boards.outpost.board import OutpostBoard
from games.web.boards.outpost18 import pictures as outpost18_pictures
from games.web.boards.outpost18 import rules_page as outpost18_rules
from games.web.boards.outpost18.board import Outpost18Board

BOARDS: dict[str, Board] = {board.game: board for board in (OutpostBoard(), Outpost18Board())}

# Each gives the context of its game's rules.html.
RULES_PAGES: dict[str, Callable[[], dict[str, Any]]] = {
    "outpost": outpost_rules.context,
    "outpost18": outpost18_rules.context,
}

# From a position, a seat, its actions and better ones, each gives the context of its game's _decision.html.
DECISION_PICTURES: dict[str, Callable[[SeenMatch, int, Any, Any], dict[str, Any]]] = {
    "outpost": outpost_pictures.decision,
    "outpost18": outpost18_pictures.decision,
}
