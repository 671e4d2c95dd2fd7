from games.models.heartbeat import Heartbeat
from games.models.log import CardState, Move, Round
from games.models.match import Match, Status
from games.models.seat import Invitation, Seat

__all__ = ["CardState", "Heartbeat", "Invitation", "Match", "Move", "Round", "Seat", "Status"]
