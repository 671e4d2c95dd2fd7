"""Why a request was turned down. Each message is written for the player, and nothing was changed."""

from django.utils.translation import gettext

from games.rules.errors import Illegal


class NotFound(Exception):
    pass


class NotAllowed(Exception):
    pass


class NotNow(Exception):
    """It could have been right at another moment: stale, full, already locked in."""


class Damaged(NotNow, Illegal):
    """A match's stored rows make no sense. It is `Illegal` too, which is how the rules refuse such rows."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(
            gettext("This match is damaged and cannot be loaded. Whoever runs this site can void it.")
        )
        # For the operator's eyes only.
        self.cause = cause


class TooMany(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


# Sending the same move again is safe, so this is all that a caller needs to know.
DATABASE_DOWN = "The database is not answering. Try again in a moment."

STATUSES: dict[type[Exception], int] = {
    NotAllowed: 403,
    NotFound: 404,
    NotNow: 409,
    Damaged: 409,
    Illegal: 422,
    TooMany: 429,
}
REFUSALS = tuple(STATUSES)


def status_of(refusal: Exception) -> int:
    return STATUSES[type(refusal)]
