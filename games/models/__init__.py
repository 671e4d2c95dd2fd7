from games.models.log import CardState, Move, Round
from games.models.match import Match, Source, Status
from games.models.seat import Invitation, Seat
from games.models.talk import ChatMessage, Note
from games.models.time import Absence, Heartbeat, Miss, Outage
from games.models.upload import Upload

__all__ = [
    "Absence",
    "CardState",
    "ChatMessage",
    "Heartbeat",
    "Invitation",
    "Match",
    "Miss",
    "Move",
    "Note",
    "Outage",
    "Round",
    "Seat",
    "Source",
    "Status",
    "Upload",
]
