"""The refusals for a request whose account is missing or banned."""

from core.refusals import NotAllowed


def signed_out() -> NotAllowed:
    return NotAllowed("Sign in to see this.", code="signed_out")


def banned() -> NotAllowed:
    return NotAllowed("You can no longer play here.", code="banned")
