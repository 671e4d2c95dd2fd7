"""One request deletes a row, such as an account, just as another links a new row to it.

No lock keeps the two apart, so the database turns down whichever commits second.
"""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.db import IntegrityError

from core.errors import first_line
from core.refusals import NotNow

logger = logging.getLogger(__name__)

P = ParamSpec("P")
POSTGRES_CODE, SQLITE_NAME = "23503", "SQLITE_CONSTRAINT_FOREIGNKEY"
RETRIES = 3


def is_broken_link(error: BaseException) -> bool:
    cause = error.__cause__
    return isinstance(error, IntegrityError) and (
        getattr(cause, "sqlstate", "") == POSTGRES_CODE
        or getattr(cause, "sqlite_errorname", "") == SQLITE_NAME
    )


def refusal_for(error: BaseException) -> NotNow:
    """For the request that came second with its link. A bug could look the same, so it is logged."""
    logger.warning("A request linked to a row that is gone: %s", first_line(error))
    return NotNow(
        "A player or a match that this needs was deleted a moment ago. Try again.", code="just_deleted"
    )


def again_if_newly_linked(delete: Callable[P, None]) -> Callable[P, None]:
    """For a function that deletes in a transaction of its own. Its next try finds the new link too."""

    @wraps(delete)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> None:
        for _ in range(RETRIES):
            try:
                return delete(*args, **kwargs)
            except IntegrityError as error:
                if not is_broken_link(error):
                    raise
        return delete(*args, **kwargs)

    return wrapper
