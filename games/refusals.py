"""The released names of `core.refusals`, and the refusals that only a match can give."""

from core.refusals import Illegal, NotAllowed, NotFound, NotNow, Refusal, TooMany, database_down
from core.sentences import sentence

__all__ = [
    "DATABASE_DOWN",
    "REFUSALS",
    "STATUSES",
    "Damaged",
    "Illegal",
    "NotAllowed",
    "NotFound",
    "NotNow",
    "TooMany",
    "status_of",
]


class Damaged(NotNow, Illegal):
    """A match's stored rows make no sense. It is `Illegal` too, which is how the rules refuse such rows."""

    def __init__(self, cause: str = "") -> None:
        NotNow.__init__(
            self,
            sentence("This match is damaged and cannot be loaded. Whoever runs this site can void it."),
            code="match_damaged",
        )
        # This is for the operator's eyes only.
        self.cause = cause


DATABASE_DOWN = str(database_down())
REFUSALS = (NotAllowed, NotFound, NotNow, Illegal, TooMany)
STATUSES: dict[type[Exception], int] = {kind: kind.status for kind in REFUSALS}


def status_of(refusal: Refusal) -> int:
    return refusal.status


def no_such_match() -> NotFound:
    return NotFound("There is no such match.", code="no_such_match")


def nothing_to_show() -> NotFound:
    return NotFound("There is nothing to show here.", code="nothing_to_show")


def player_banned(name: str) -> NotAllowed:
    return NotAllowed("%(name)s can no longer play here.", code="player_banned", name=name)


def sign_in_to_play() -> NotAllowed:
    return NotAllowed("Sign in or send a token to play.", code="signed_out")
