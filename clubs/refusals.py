"""The refusals that the tournaments' services, pages and routes share."""

from core.refusals import NotFound


def no_such_tournament() -> NotFound:
    return NotFound("There is no such tournament.", code="no_such_tournament")


def no_such_entrant() -> NotFound:
    return NotFound("There is no such entrant.", code="no_such_entrant")


def no_such_table() -> NotFound:
    return NotFound("There is no such table.", code="no_such_table")
