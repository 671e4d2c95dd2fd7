from clubs.models.clubs import ChannelPost, Club, Membership
from clubs.models.tournaments import (
    Entrant,
    LogEntry,
    Nudge,
    Stage,
    Table,
    Tournament,
    TournamentInvitation,
    competition_of,
)

__all__ = [
    "ChannelPost",
    "Club",
    "Entrant",
    "LogEntry",
    "Membership",
    "Nudge",
    "Stage",
    "Table",
    "Tournament",
    "TournamentInvitation",
    "competition_of",
]
