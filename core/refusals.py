"""Why a request was turned down. Nothing was changed. This needs no Django, so the rules can use it."""

from typing import ClassVar

from core.sentences import Sentence


class Refusal(Exception):
    """A stable code for programs, and one whole sentence with its values for people.

        raise NotNow("All %(seats)s seats are taken.", code="room_full", seats=4)

    The first argument is marked for translation. `str(refusal)` is English, which the API gives, and pages
    use `core.translation.translate`. docs/api.md lists every code.
    """

    status: ClassVar[int]
    # The code of a refusal that names none of its own.
    code: str

    def __init__(self, message: str | Sentence = "", *, code: str = "", **values: object) -> None:
        self.sentence = message if isinstance(message, Sentence) else Sentence(str(message), values)
        self.code = code or self.code
        super().__init__(str(self.sentence))


class NotAllowed(Refusal):
    status, code = 403, "not_allowed"


class NotFound(Refusal):
    status, code = 404, "not_found"


class NotNow(Refusal):
    """It could have been right at another moment: stale, full, already locked in."""

    status, code = 409, "not_now"


class Illegal(Refusal):
    """Input that is malformed or against the rules."""

    status, code = 422, "illegal"


class TooMany(Refusal):
    status, code = 429, "too_many"

    def __init__(
        self, message: str | Sentence, retry_after: int, *, code: str = "", **values: object
    ) -> None:
        super().__init__(message, code=code, **values)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """The site cannot act just now. Sending the same request again is safe."""

    status, code = 503, "unavailable"


def database_down() -> Unavailable:
    return Unavailable("The database is not answering. Try again in a moment.", code="database_down")
